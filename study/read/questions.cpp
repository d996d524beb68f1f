#include "abax/study/read/questions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "abax/base/text.hpp"
#include "abax/study/analyse/measures.hpp"
#include "abax/study/read/selection.hpp"

namespace abax::study {
namespace {

std::string checked_measure(const Study& study, const Entry& entry, const CellNumbers& cells) {
  std::string written = lowercase(entry.text());
  const std::string name = written.starts_with("so_far.") ? written.substr(7) : written;
  std::set<std::string> names{"running_at.200", "mean_plies_to.200", "mean_play_plies_to.200",
                              "looping", "luck"};
  for (const Measure& measure : plain_measures()) names.insert(measure.name);
  for (const OwnMeasure& measure : study.measures) names.insert(measure.name);
  std::set<std::string> reasons;
  for (const std::size_t cell : cells) {
    const auto& its_reasons = study.variants[study.cells[cell].variant].reasons;
    reasons.insert(its_reasons.begin(), its_reasons.end());
  }
  for (const std::string& reason : reasons) {
    for (const char* family : {"ending.", "standing.", "wipeout."}) names.insert(family + reason);
  }
  const bool takes_ply = names.contains(name.substr(0, name.find('.')) + ".200");
  if (!names.contains(name) && !(takes_ply && find_measure(name))) {
    entry.refuse(fmt::format("there is no measure `{}` for these cells{}", printable(name),
                             hint_for(name, names)));
  }
  const auto has_luck = [&](std::size_t cell) {
    return find_measure("luck")->applies_to(study.cells[cell]);
  };
  if (name == "luck" && !study.source.quick && std::ranges::none_of(cells, has_luck))
    entry.refuse("none of these cells measures luck: give a pairing, or set `skill = 100`");
  const auto has_skill = [&](std::size_t cell) { return study.cells[cell].skill_games > 0; };
  if (name == "skill" && !study.source.quick && std::ranges::none_of(cells, has_skill)) {
    entry.refuse(
        "none of these cells measures skill: set `skill = 100`, with an agent that searches");
  }
  return written;
}

Range range_of(const Study& study, const Entry& entry, const std::string& measure) {
  const auto number = [&](const Entry& given) {
    if (find_measure(study, measure)->is_share && std::abs(given.number()) > 1) {
      given.refuse(fmt::format("`{}` is a share: write 0.8 for 80%", measure));
    }
    return given.number();
  };
  const Entry *above = entry.find("above"), *below = entry.find("below");
  const Entry *within = entry.find("within"), *of = entry.find("of");
  if ((within != nullptr) == (above != nullptr || below != nullptr)) {
    entry.refuse(
        "say where the measure lies: give `above`, `below` or both, or else a margin `within`");
  }
  if ((of != nullptr) != (within != nullptr && entry.find("against") == nullptr)) {
    entry.refuse("`within` goes with a value `of`, or with cells to compare `against`");
  }
  Range range;
  if (above != nullptr) range.low = number(*above);
  if (below != nullptr) range.high = number(*below);
  if (within != nullptr) {
    const double centre = of != nullptr ? number(*of) : 0;
    range = {centre - number(*within), centre + number(*within)};
  }
  if (range.low >= range.high)
    (within != nullptr ? within : below)->refuse("no value lies in this range");
  return range;
}

Claim claim_of(const Study& study, const Entry& entry) {
  entry.allow({"text", "source", "measure", "where", "against", "above", "below", "within", "of"});
  const CellNumbers cells = selected(study, entry.find("where"));
  Claim claim{entry.get("text").text(),
              entry.text_or("source", ""),
              checked_measure(study, entry.get("measure"), cells),
              {},
              {}};
  claim.range = range_of(study, entry, claim.measure);
  const Entry* against = entry.find("against");
  std::optional<Counterparts> others;
  if (against != nullptr) others.emplace(study, *against);
  for (const std::size_t cell : cells) {
    if (!others) {
      claim.comparisons.push_back({cell, {}});
    } else if (!others->includes(cell)) {
      claim.comparisons.push_back({cell, others->of(cell)});
    }
  }
  if (claim.comparisons.empty()) entry.refuse("this compares cells only with themselves");
  return claim;
}

const std::vector<std::string> figure_kinds{"survival", "intervals", "heat", "effects", "traffic"};

FigurePlan usual_figure(FigurePlan::Kind kind, CellNumbers cells) {
  const std::vector<std::string> titles{"Games still running", "Balance and length",
                                        "Use of the board", "Which option moves each measure most",
                                        "Traffic"};
  const auto index = static_cast<std::size_t>(kind);
  FigurePlan figure{kind, figure_kinds[index], titles[index], std::move(cells)};
  figure.measures = {"first_of_decided", "median_plies", "unfinished"};
  if (kind == FigurePlan::Kind::effects) {
    figure.measures = {"first_of_decided", "draws",         "unfinished",
                       "mean_plies",       "mean_captures", "lead_changes"};
  }
  return figure;
}

FigurePlan figure_of(const Study& study, const Entry& entry) {
  const auto kind = static_cast<FigurePlan::Kind>(entry.get("kind").one_of(figure_kinds));
  std::vector<std::string> keys{"kind", "name", "title", "where"};
  if (kind == FigurePlan::Kind::survival) {
    keys.insert(keys.end(), {"curves", "highlight", "after_opening", "mark"});
  } else if (kind == FigurePlan::Kind::intervals || kind == FigurePlan::Kind::effects) {
    keys.emplace_back("measures");
  }
  entry.allow(keys);
  FigurePlan figure = usual_figure(kind, selected(study, entry.find("where")));
  figure.title = entry.text_or("title", figure.title);
  figure.name =
      lowercase(entry.text_or("name", fmt::format("{}-{}", figure.name, study.figures.size() + 1)));
  if (!is_figure_name(figure.name) || (!study.wear.empty() && figure.name == wear_figure_name) ||
      std::ranges::count(study.figures, figure.name, &FigurePlan::name) != 0) {
    entry.refuse(
        "a figure's `name` names its file: up to 60 letters, digits and hyphens, unlike any "
        "other's");
  }
  if (!entry.each("measures").empty()) figure.measures.clear();
  for (const Entry* measure : entry.each("measures"))
    figure.measures.push_back(checked_measure(study, *measure, figure.cells));
  if (const Entry* curves = entry.find("curves"))
    check_trait(study, figure.curves = lowercase(curves->text()), curves->at);
  if (const Entry* heavy = entry.find("highlight")) {
    figure.highlight = heavy->scalar();
    std::set<std::string> curves;
    for (const std::size_t cell : figure.cells) curves.insert(study.trait(cell, figure.curves));
    if (!curves.contains(figure.highlight))
      heavy->refuse("there is no such curve" + hint_for(figure.highlight, curves));
  }
  if (const Entry* after = entry.find("after_opening")) figure.after_opening = after->truth();
  if (const Entry* mark = entry.find("mark")) figure.mark = mark->whole(1, largest_max_plies);
  std::erase_if(figure.cells, [&](std::size_t cell) { return study.cells[cell].games == 0; });
  return figure;
}

}  // namespace

bool is_figure_name(const std::string& name) {
  return !name.empty() && name.size() <= 60 &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;
}

void read_questions(const Entry& top, Study& study) {
  for (const Entry* claim : top.each("claims")) study.claims.push_back(claim_of(study, *claim));
  for (const Entry* entry : top.each("criteria")) {
    entry->allow({"measure", "above", "below", "within", "of"});
    const std::string measure =
        checked_measure(study, entry->get("measure"), selected(study, nullptr));
    study.criteria.push_back({measure, range_of(study, *entry, measure)});
  }
  const auto sweeps = [](const Entry* rules) { return rules->find("sweep") != nullptr; };
  if (study.criteria.empty() && (study.search || std::ranges::any_of(top.each("rules"), sweeps))) {
    study.criteria = {{"first_of_decided", {0.4, 0.6}},
                      {"draws", {.high = 0.2}},
                      {"unfinished", {.high = 0.05}},
                      {"lead_changes", {.low = 0.5}}};
  }
  for (const Entry* figure : top.each("figures"))
    study.figures.push_back(figure_of(study, *figure));
  for (std::size_t index = 0; index < figure_kinds.size(); ++index) {
    FigurePlan usual = usual_figure(static_cast<FigurePlan::Kind>(index), study.played());
    const auto covers = [&](const FigurePlan& own) {
      return own.kind == usual.kind || own.name == usual.name;
    };
    if (usual.kind == FigurePlan::Kind::traffic) continue;
    if (std::ranges::none_of(study.figures, covers)) study.figures.push_back(std::move(usual));
  }
}

}  // namespace abax::study
