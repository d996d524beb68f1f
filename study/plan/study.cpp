#include "abax/study/plan/study.hpp"

#include <fmt/format.h>

#include <algorithm>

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
  std::vector<std::string> parts{source.file.text};
  for (const Condition& cell : cells)
    parts.push_back(fmt::format("{} {} {}", cell.key, cell.games, cell.skill_games));
  return digest_of(parts);
}

std::string Study::play_key() const {
  Key key;
  key.put(source.file.text);
  for (const Condition& cell : cells)
    key.put(cell.play_key, cell.spec.inputs(), cell.games, cell.skill_games);
  return key.key();
}

std::string Study::titled(const std::string& words) const {
  return source.quick ? words + " (quick run)" : words;
}

CellNumbers Study::played() const {
  CellNumbers numbers;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i].games > 0) numbers.push_back(i);
  }
  return numbers;
}

std::string Study::trait(std::size_t cell, const std::string& name) const {
  if (name == "agent") return cells[cell].players();
  const auto& traits = variants[cells[cell].variant].traits;
  const auto found = traits.find(name);
  return found == traits.end() ? "" : found->second;
}

std::map<std::size_t, std::string> Study::labels(const CellNumbers& among,
                                                 const std::vector<std::string>& ignored,
                                                 bool in_words) const {
  std::map<std::pair<std::string, std::string>, std::size_t> sharing;
  for (const std::size_t cell : among) {
    for (const auto& part : variants[cells[cell].variant].parts) ++sharing[{part.axis, part.value}];
  }
  std::map<std::size_t, std::string> named;
  for (const std::size_t cell : among) {
    const Variant& variant = variants[cells[cell].variant];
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
