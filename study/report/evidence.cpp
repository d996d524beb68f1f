// What the rules that a study played rest on.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "abax/explain/prose/evidence_text.hpp"
#include "abax/explain/prose/prose.hpp"
#include "abax/study/report/tables.hpp"

namespace abax::study {
namespace {

using Row = TextTable::Row;

// Calls `visit` with the name and the rules of each variant that was played.
template <class Visit>
void for_each_variant(const Study& study, const Visit& visit) {
  std::set<std::size_t> seen;
  for (const std::size_t number : study.played()) {
    const Condition& cell = study.cells[number];
    if (seen.insert(cell.variant).second)
      visit(study.variants[cell.variant].game, cell.spec.rules());
  }
}

Row row_of(const std::string& game, const Rules& rules, const std::string& name,
           const std::string& says, Evidence evidence, const Location& at) {
  // An extra ending does not make a game its own cousin.
  const Description& description = *rules.description;
  if (description.at.file->path == ending_file && evidence.borrowed_from == description.parent)
    evidence.borrowed_from.clear();
  std::vector<std::string> cited = evidence.sources;
  for (std::size_t i = 0; i < cited.size() && i < evidence.places.size(); ++i) {
    if (!evidence.places[i].empty()) cited[i] += fmt::format(" ({})", evidence.places[i]);
  }
  const std::string file = std::filesystem::path(at.file->path).filename();
  return {game,
          name,
          says,
          standing_text(rules, evidence),
          fmt::to_string(fmt::join(cited, ", ")),
          fmt::to_string(fmt::join(source_kinds_of(rules, evidence), ", ")),
          file == ending_file ? "the study file" : fmt::format("{}:{}", file, at.line())};
}

// Values of an option that have the same evidence share a row, with the sentence of the first.
struct OptionRow {
  std::string says;
  std::vector<std::string> values;
};

}  // namespace

TextTable evidence_table(const Study& study) {
  constexpr std::size_t says = 2;
  TextTable table{
      {"Game", "Rule", "Says", "Evidence", "Sources", "Kind of source", "Written at"}, {}, 7};
  std::set<Row> known;
  std::map<Row, OptionRow> options;
  std::map<std::string, std::size_t> order;
  for_each_variant(study, [&](const std::string& game, const Rules& rules) {
    order.emplace(game, order.size());
    const Prose prose(rules);
    for (std::size_t i = 0; i < rules.clauses.size(); ++i) {
      const Clause& rule = rules.clauses[i];
      if (!rule.listed || !rule.active) continue;
      const Row row = row_of(game, rules, rule.name, prose.of(i), rule.evidence, rule.at);
      if (known.insert(row).second) table.rows.push_back(row);
    }
    for (const Option& option : rules.options) {
      OptionRow& row =
          options[row_of(game, rules, "option " + option.name, "", option.evidence(), option.at)];
      if (row.values.empty()) row.says = prose.of(option);
      if (std::ranges::count(row.values, option.chosen) == 0) row.values.push_back(option.chosen);
    }
  });
  for (const auto& [row, option] : options) {
    table.rows.emplace_back(row)[says] =
        option.values.size() == 1
            ? option.says
            : fmt::format("{} Also played with {}.", option.says,
                          listed({option.values.begin() + 1, option.values.end()}, "and"));
  }
  std::ranges::stable_sort(table.rows, {}, [&](const Row& row) { return order[row[0]]; });
  return table;
}

TextTable sources_table(const Study& study) {
  std::set<Row> rows;
  for_each_variant(study, [&](const std::string&, const Rules& rules) {
    for (const Source& source : cited_sources(rules, Cited::in_force))
      rows.insert({source.key, source_text(source)});
  });
  return {{"Source", "Citation"}, {rows.begin(), rows.end()}, 2};
}

}  // namespace abax::study
