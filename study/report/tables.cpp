#include "abax/study/report/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "abax/base/text.hpp"
#include "abax/lab/result_columns.hpp"

namespace abax::study {
namespace {

using Row = TextTable::Row;

void add_once(std::vector<std::string>& list, const std::string& item) {
  if (std::ranges::count(list, item) == 0) list.push_back(item);
}

const char* stage_of(const RankedVariant& ranked) {
  const bool fails = ranked.count(Standing::fails) > 0;
  if (!ranked.confirmed) return fails ? "dropped" : "screened";
  return fails ? "failed afresh" : ranked.count(Standing::open) > 0 ? "not confirmed" : "confirmed";
}

}  // namespace

TextTable results_table(const Study& study, const Findings& findings) {
  std::vector<std::string> options, reasons;
  for (const auto& [cell, found] : findings.cells) {
    const Variant& variant = study.variants[study.cells[cell].variant];
    for (const auto& [name, value] : variant.options) add_once(options, name);
    for (const std::string& reason : variant.reasons) add_once(reasons, reason);
    for (const auto& [reason, games] : found.endings) add_once(reasons, reason);
  }
  const bool started =
      std::ranges::any_of(study.variants, [](const Variant& it) { return !it.start.empty(); });
  const auto labels = study.labels(study.played());
  TextTable table;
  for (const auto& [number, found] : findings.cells) {
    const Condition& cell = study.cells[number];
    const PlaySpec& spec = cell.spec;
    const Variant& variant = study.variants[cell.variant];
    const bool paired = cell.agents.size() == 2;
    TextTable::Fields values, row{{"game", variant.game},
                                  {"variant", labels.at(number)},
                                  {"agent", cell.agents[0]},
                                  {"opponent", paired ? cell.agents[1] : ""}};
    add_result_counts(row, found.results, paired ? std::optional(found.wins) : std::nullopt);
    for (const std::string& reason : reasons)
      add_ending_count(row, reason, found.endings.contains(reason) ? found.endings.at(reason) : 0);
    for (const Measure& measure : findings.measures)
      add_estimate(row, measure.name, findings.estimate(number, measure.name));
    row.insert(row.end(), {{"detailed_games", found.detailed},
                           {"skill_games", cell.skill_games},
                           {"max_plies", spec.max_plies},
                           {"extra_ending", variant.ending},
                           {"agent_spec", spec.agents[0]},
                           {"opponent_spec", paired ? spec.agents[1] : ""},
                           {"cell_seed", spec.seed}});
    if (started) row.emplace_back("start", variant.start);
    if (study.search) row.emplace_back("stage", cell.confirms ? "confirmation" : "screening");
    row.emplace_back("lengths_cut_off", found.lengths_cut_off() ? "true" : "false");
    for (const std::string& option : options)
      values.emplace_back(option, spec.options.contains(option) ? spec.options.at(option) : "");
    insert_options(row, values);
    table.add(std::move(row));
  }
  return table;
}

TextTable measures_table(const Study& study, const Findings& findings,
                         const std::vector<std::string>& measures) {
  TextTable table{{"Rules", "Agent", "Games"}, {}, 2};
  const CellNumbers cells = study.played();
  const auto labels = study.labels(cells);
  for (const std::size_t cell : cells) {
    table.rows.push_back({labels.at(cell), study.cells[cell].players(),
                          std::to_string(findings.cells.at(cell).games)});
  }
  for (const std::string& name : measures) {
    const auto lacks = [&](std::size_t cell) {
      return std::isnan(findings.estimate(cell, name).value);
    };
    if (std::ranges::all_of(cells, lacks)) continue;
    const Measure measure = find_measure(study, name).value();
    table.heading.push_back(measure.label);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const Estimate estimate = findings.estimate(cells[i], name);
      const bool at_least = measure.grows && std::isinf(estimate.high) &&
                            findings.cells.at(cells[i]).lengths_cut_off();
      table.add(i, estimate, (at_least ? "≥" : "") + measure.text_of(estimate));
    }
  }
  return table;
}

TextTable endings_table(const Study& study, const Findings& findings) {
  TextTable table{
      {"Rules", "Agent", "Ending", "Games", "Share", "Won, loser standing", "Won, loser wiped out"},
      {},
      3};
  const auto labels = study.labels(study.played());
  for (const auto& [cell, found] : findings.cells) {
    for (const auto& [reason, games] : found.endings) {
      table.rows.push_back(
          {labels.at(cell), study.cells[cell].players(), reason, std::to_string(games)});
      for (const char* family : {"ending.", "standing.", "wipeout."}) {
        const Estimate estimate = findings.estimate(cell, family + reason);
        table.add(table.rows.size() - 1, estimate,
                  find_measure(family + reason)->text_of(estimate));
      }
    }
  }
  return table;
}

std::string test_text(const Study& study, const Claim& claim) {
  const Measure measure = find_measure(study, claim.measure).value();
  const bool is_difference = claim.comparisons[0].against.has_value();
  return fmt::format("{}{}: {}", measure.label, is_difference ? ", less the matching cell’s" : "",
                     measure.text_of(claim.range, is_difference));
}

TextTable claims_table(const Study& study, const Findings& findings) {
  TextTable table{{"Claim", "Verdict", "Test", "Why"}, {}, 4};
  for (std::size_t i = 0; i < study.claims.size(); ++i) {
    const Claim& claim = study.claims[i];
    table.rows.push_back({claim.text, name_of(findings.judgements[i].verdict),
                          test_text(study, claim),
                          explanation(study, claim, findings.judgements[i])});
  }
  return table;
}

TextTable comparisons_table(const Study& study, const Claim& claim, const Judgement& judgement) {
  CellNumbers cells;
  for (const auto& pair : claim.comparisons)
    cells.insert(cells.end(), {pair.cell, pair.against.value_or(pair.cell)});
  const auto labels = study.labels(cells);
  const Measure measure = find_measure(study, claim.measure).value();
  TextTable table{{"Rules", "Agent", "Standing", "Games", "Estimate", "Confidence"}, {}, 3};
  for (std::size_t i = 0; i < claim.comparisons.size(); ++i) {
    const auto& [cell, against] = claim.comparisons[i];
    const TestResult& result = judgement.results[i];
    Row row{labels.at(cell), study.cells[cell].players(), name_of(result.standing),
            std::to_string(result.games + result.other_games)};
    if (against && labels.at(*against) != row[0]) row[0] += " against " + labels.at(*against);
    if (against && study.cells[*against].players() != row[1])
      row[1] += " against " + study.cells[*against].players();
    if (const Obstacles& obstacles = result.bounds.obstacles;
        result.could_hold || result.could_fail) {
      row[2] = obstacles.forfeits   ? "hangs on forfeits"
               : obstacles.same_cap ? "cut off by the same cap"
                                    : "hangs on unfinished games";
    }
    if (result.games == 0) row[2] = "not played";
    table.rows.push_back(std::move(row));
    table.add(i, judgement.estimates[i],
              measure.text_of(judgement.estimates[i], against.has_value()));
    table.rows[i].push_back(result.games == 0 ? ""
                                              : fmt::format("{:.5g}%", 100 * result.confidence));
  }
  return table;
}

TextTable ranking_table(const Study& study, const Ranking& ranking) {
  TextTable table{{"Rank", "Rules"}, {}, 2};
  if (study.search) table = {{"Rank", "Rules", "Stage"}, {}, 3};
  table.heading.insert(table.heading.end(), {"Criteria met", "Unattested options"});
  std::vector<Measure> measures;
  for (const Criterion& criterion : study.criteria) {
    const Measure& measure = measures.emplace_back(find_measure(study, criterion.measure).value());
    table.heading.push_back(
        fmt::format("{} ({})", measure.label, measure.text_of(criterion.range)));
    table.heading.push_back(fmt::format("Standing {}", measures.size()));
  }
  const auto labels = study.labels(study.played());
  for (const RankedVariant& ranked : ranking) {
    const std::size_t row = table.rows.size();
    table.rows.push_back({std::to_string(row + 1), labels.at(ranked.cells[0])});
    if (study.search) table.rows[row].emplace_back(stage_of(ranked));
    table.rows[row].push_back(
        fmt::format("{} of {}", ranked.count(Standing::holds), measures.size()));
    table.rows[row].push_back(
        std::to_string(study.variants[study.cells[ranked.cells[0]].variant].unattested));
    for (std::size_t i = 0; i < measures.size(); ++i) {
      const TestResult& result = ranked.results[i];
      table.add(row, result.bounds.interval(), measures[i].text_of(result.bounds.interval()));
      table.rows[row].push_back(fmt::format("{} ({}, {})", name_of(result.standing),
                                            study.cells[ranked.worst_cells[i]].players(),
                                            counted(result.games, "game")));
    }
  }
  return table;
}

TextTable agents_rankings_table(const Study& study, const Findings& findings) {
  TextTable all;
  for (const auto& [agent, ranking] : findings.agents_rankings) {
    TextTable own = ranking_table(study, ranking);
    all.heading = own.heading;
    all.heading.insert(all.heading.begin(), "Agent");
    all.text_columns = own.text_columns + 1;
    for (const auto& [place, estimate] : own.estimates)
      all.estimates[{all.rows.size() + place.first, place.second + 1}] = estimate;
    for (Row& row : own.rows) {
      row.insert(row.begin(), agent);
      all.rows.push_back(std::move(row));
    }
  }
  return all;
}

TextTable wear_table(const Study& study, const Findings& findings) {
  TextTable table{{"Rank", "Rules", "Agent", "Against the first", "Games", "Misfit"}, {}, 4};
  const auto labels = study.labels(study.played());
  for (const auto& [cell, misfit, rivals_best] : findings.wear) {
    const std::size_t row = table.rows.size();
    table.rows.push_back({std::to_string(row + 1), labels.at(cell), study.cells[cell].players(),
                          row == 0      ? ""
                          : rivals_best ? "not told apart"
                                        : "worse",
                          std::to_string(findings.cells.at(cell).detailed)});
    table.add(row, misfit,
              fmt::format("{:.3f} ({:.3f}–{:.3f})", misfit.value, misfit.low, misfit.high));
  }
  return table;
}

TextTable traffic_table(const Study& study, const Findings& findings, const Store& store) {
  TextTable table{{"row", "variant", "agent", "kind", "place", "games", "moves", "moves_per_game"}};
  const auto labels = study.labels(study.played());
  std::size_t row = 0, variant = study.variants.size();
  Board board;
  for (const auto& [number, found] : findings.cells) {
    ++row;
    if (table.rows.size() >= most_traffic_rows) break;
    const Condition& cell = study.cells[number];
    const Traffic traffic = store.observations(cell, found.games).traffic;
    if (traffic.empty()) continue;
    if (std::exchange(variant, cell.variant) != cell.variant) board = cell.spec.rules().board;
    for (const Place place : Routes(board).places(traffic)) {
      const std::uint64_t moves = traffic.contains(place.number()) ? traffic.at(place.number()) : 0;
      // A spreadsheet would take 2-9 for a date.
      table.rows.push_back(
          {std::to_string(row), labels.at(number), cell.players(),
           place.is_cell() ? "cell" : "line",
           place.is_cell()
               ? board.name_of(place.from)
               : fmt::format("{} to {}", board.name_of(place.from), board.name_of(place.to)),
           std::to_string(found.detailed), std::to_string(moves),
           plain_number(static_cast<double>(moves) / static_cast<double>(found.detailed))});
    }
  }
  return table;
}

}  // namespace abax::study
