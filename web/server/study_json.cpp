#include "abax/web/server/study_json.hpp"

#include <fmt/format.h>

#include "abax/explain/prose/english.hpp"
#include "abax/study/analyse/answer.hpp"
#include "abax/study/report/page.hpp"

namespace abax::web {
namespace {

using study::Condition;
using study::Measure;

// What the first claim is about, and then the usual ones.
std::vector<Measure> columns_of(const study::Study& study) {
  std::vector<Measure> measures;
  if (!study.claims.empty()) measures.push_back(study.claims[0].measure);
  const auto add = [&](const Measure& usual) {
    const auto gives = [&](const Condition& cell) { return cell.gives(usual); };
    const auto is_it = [&](const Measure& it) {
      return it.kind == usual.kind && it.seat == usual.seat;
    };
    if (std::ranges::any_of(study.cells, gives) && std::ranges::none_of(measures, is_it))
      measures.push_back(usual);
  };
  const bool duels = study.teams_among(study.played()) == 2;
  for (const Measure& plain : study::plain_measures()) {
    if (plain.kind == (duels ? Measure::Kind::first_of_decided : Measure::Kind::wins)) add(plain);
  }
  for (const char* name : {"median_turns", "mean_captures", "draws", "unfinished"})
    add(study::find_measure(name).value());
  return measures;
}

std::string usual_ending(const study::Observations& seen) {
  const auto most =
      std::ranges::max_element(seen.endings, {}, [](const auto& it) { return it.second; });
  if (most == seen.endings.end() || most->second == 0) return "";
  return fmt::format("{}, {:.0f}%", spaced(most->first),
                     100 * static_cast<double>(most->second) / static_cast<double>(seen.games()));
}

// Pairs of variants that differ in name alone, so that only chance can part their results.
Json alike_in(const study::Study& study) {
  const auto labels = study.labels(study.played());
  std::map<std::vector<std::string>, std::string> first_with;
  std::set<std::array<std::string, 2>> pairs;
  for (const auto& [cell, label] : labels) {
    const study::PlaySpec& spec = study.cells[cell].spec;
    std::vector<std::string> terms = spec.agents;
    terms.insert(terms.end(), {study.variant_of(cell).rules, study.variant_of(cell).start,
                               study.variant_of(cell).ending, std::to_string(spec.max_plies)});
    const std::string& first = first_with.emplace(terms, label).first->second;
    if (first != label && !study.search) pairs.insert({first, label});
  }
  return pairs;
}

}  // namespace

Json progress_json(const study::Study& study, const study::Results& results) {
  const std::vector<Measure> measures = columns_of(study);
  const std::vector<std::uint64_t> due = results.rounds(study).games;
  Json columns = Json::array(), rows = Json::array();
  for (const Measure& measure : measures) columns.push_back(measure.label);
  columns.push_back("Usual ending");
  const std::uint64_t left = study::games_in(results.pending(study));
  for (const auto& [number, label] : study.labels(study.played())) {
    Condition cell = study.cells[number];
    const study::Observations seen = results.so_far(cell, due[number]);
    // Whoever watches may stop it when the figures please.
    cell.design.sequential |= seen.games() < due[number];
    Json values = Json::array();
    for (const Measure& measure : measures) {
      const bool known = seen.games() > 0 && cell.gives(measure) &&
                         (measure.basis != Measure::Basis::skill_games || left == 0);
      values.push_back(known ? measure.text_of(estimate_of(measure, seen, cell)) : "");
    }
    values.push_back(usual_ending(seen));
    rows.push_back({{"variant", label},
                    {"players", cell.players()},
                    {"played", seen.games()},
                    {"games", due[number]},
                    {"values", values}});
  }
  const std::uint64_t games = study::games_in(results.due(study));
  return {{"title", study.title}, {"games", games}, {"played", games - left},
          {"columns", columns},   {"rows", rows},   {"alike", alike_in(study)}};
}

Json report_json(const study::Study& study, const study::Results& results) {
  const study::Findings findings = findings_of(study, results);
  const study::CellReader read = reader_of(study, findings, results);
  const study::Answer answer = answer_of(study, findings);
  const study::Figure figure = first_figure(study, findings, read);
  Json json{{"findings", answer.findings},
            {"basis", answer.basis},
            {"warnings", findings.warnings},
            {"svg", figure.svg},
            {"caption", figure.caption}};
  for (const auto& [name, text] : report_files(study, findings, read)) {
    if (name == "report.html") json["html"] = text;
    if (name == "results.csv") json["csv"] = text;
  }
  return json;
}

}  // namespace abax::web
