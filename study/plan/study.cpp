#include "abax/study/plan/study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "abax/base/key.hpp"
#include "abax/base/text.hpp"
#include "abax/grammar/load/catalogue.hpp"

namespace abax::study {
namespace {

namespace fs = std::filesystem;

std::string words_for(const Variant::Part& part) {
  if (part.shown != fmt::format("{}={}", part.axis, part.value)) return part.shown;
  std::string words = part.value == "true"       ? part.axis
                      : part.value == "false"    ? "no " + part.axis
                      : whole_number(part.value) ? fmt::format("{} {}", part.axis, part.value)
                                                 : fmt::format("{} {}", part.value, part.axis);
  std::ranges::replace(words, '_', ' ');
  return words;
}

}  // namespace

std::string Condition::players() const { return fmt::to_string(fmt::join(agents, " vs ")); }

bool Condition::has_stand_in() const { return std::ranges::count(stand_ins, true) > 0; }

std::size_t Condition::trainings() const {
  return std::max<std::size_t>(spec.training_seeds.size(), learnt_rules.empty() ? 0 : 1);
}

bool Condition::gives(const Measure& measure) const {
  switch (measure.kind) {
    case Measure::Kind::wins: return index_of(measure.seat) < design.teams.players();
    case Measure::Kind::lost: return design.teams.count() == 1;
    case Measure::Kind::first_of_decided:
    case Measure::Kind::lead_changes:
    case Measure::Kind::standing:
    case Measure::Kind::wipeout: return design.teams.count() > 1;
    case Measure::Kind::agent_of_decided: return agents.size() > 1;
    case Measure::Kind::luck: return agents.size() == 2 || skill_games > 0;
    default: return true;
  }
}

void Condition::set_design(const Design& shared) {
  design = shared;
  design.max_plies = spec.max_plies;
  design.agents = agents.size();
  design.sequential = first_look > 0 && first_look < full_games;
  if (spec.adjudicator.empty()) return;
  design = design.within_limit();
  design.ranges.caps[adjudicated] = spec.max_plies;
}

std::string Study::key() const {
  Key key;
  key.put(source.file.text);
  for (const Condition& cell : cells)
    key.put(cell.key, cell.spec.inputs(), cell.games, cell.skill_games);
  return key.key();
}

bool is_figure_name(const std::string& name) {
  return !name.empty() && name.size() <= 60 &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;
}

std::string Study::titled(const std::string& words) const {
  return source.quick ? words + " (quick run)" : words;
}

CellNumbers Study::all_cells() const {
  CellNumbers numbers(cells.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

CellNumbers Study::played() const {
  CellNumbers numbers = all_cells();
  std::erase_if(numbers, [&](std::size_t cell) { return cells[cell].games == 0; });
  return numbers;
}

bool Study::has_starts() const {
  return std::ranges::any_of(variants, [](const Variant& it) { return !it.start.empty(); });
}

std::set<int> Study::rungs_among(const CellNumbers& among) const {
  std::set<int> rungs;
  for (const std::size_t cell : among) rungs.insert(cells[cell].rung);
  rungs.erase(0);
  return rungs;
}

std::size_t Study::teams_among(const CellNumbers& among) const {
  std::set<std::size_t> counts;
  for (const std::size_t cell : among) counts.insert(cells[cell].design.teams.count());
  return counts.size() == 1 ? *counts.begin() : 0;
}

std::string Study::trait(std::size_t cell, const std::string& name) const {
  if (name == "agent") return cells[cell].players();
  const auto& traits = variant_of(cell).traits;
  const auto found = traits.find(name);
  if (found != traits.end()) return found->second;
  return name == "rung" && cells[cell].rung > 0 ? std::to_string(cells[cell].rung) : "";
}

std::map<std::size_t, std::string> Study::labels(const CellNumbers& among,
                                                 const std::vector<std::string>& ignored,
                                                 bool in_words) const {
  std::map<std::pair<std::string, std::string>, std::size_t> sharing;
  for (const std::size_t cell : among) {
    for (const auto& part : variant_of(cell).parts) ++sharing[{part.axis, part.value}];
  }
  std::map<std::size_t, std::string> named;
  for (const std::size_t cell : among) {
    const Variant& variant = variant_of(cell);
    std::vector<std::string> words;
    for (const auto& part : variant.parts) {
      if (!part.shown.empty() && sharing[{part.axis, part.value}] < among.size() &&
          std::ranges::count(ignored, part.axis) == 0) {
        words.push_back(in_words ? words_for(part) : part.shown);
      }
    }
    named[cell] = words.empty() ? variant.label : fmt::to_string(fmt::join(words, ", "));
  }
  return named;
}

std::string& StudySource::kept(const std::string& prefix, const std::string& name) {
  if (!folder && !texts.contains(prefix + name))
    throw Error(fmt::format("there is no file `{}` among the study's", printable(name)));
  return texts[prefix + name];
}

StudySource read_study_source(const std::string& reference) {
  fs::path path = reference;
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored) && reference.find_first_of("/.") == std::string::npos) {
    path = shipped_study(lowercase(reference));
    if (!fs::exists(path, ignored)) {
      throw Error(fmt::format("there is no study `{}`; the shipped ones are {}",
                              printable(reference), listed(shipped_studies(), "and")));
    }
  }
  return {read_source(path), {}, path.parent_path()};
}

}  // namespace abax::study
