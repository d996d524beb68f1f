// `tabulate`
#include <fmt/ranges.h>

#include <cmath>

#include "abax/api/fields.hpp"
#include "abax/api/summary.hpp"
#include "abax/api/text.hpp"
#include "abax/base/text_input.hpp"
#include "abax/explain/figures/survival.hpp"
#include "abax/lab/result_columns.hpp"

namespace abax::api {
namespace {

std::string field_text(const Json& value) {
  return value.is_null() ? "" : value.is_string() ? value.get<std::string>() : line_of(value);
}

// A row as text, and by its columns as the numbers, truths and words that it was made from.
struct TypedRow {
  TextTable::Fields fields;
  Json values = Json::object();
};

void add_figures(TextTable::Fields& row, const Json& summary, const std::string& key) {
  if (!summary.at("intervals").contains(key)) return add_estimate(row, key, {NAN, NAN, NAN});
  const Json& ends = summary["intervals"][key];
  const bool is_count = !key.starts_with("mean_") && !key.starts_with("median_");
  add_estimate(row, key,
               {summary.at(key).get<double>() / (is_count ? summary["games"].get<double>() : 1),
                ends.at(0).get<double>(), ends.at(1).is_null() ? infinity : ends[1].get<double>()});
}

// The columns of a study's results.csv, as far as a summary has them, and then the summary's own.
std::vector<TypedRow> rows_of(const std::vector<Json>& summaries) {
  const Row reasons = keys_in(summaries, "/endings"), options = keys_in(summaries, "/options");
  const auto any_has = [&](const char* key) {
    return std::ranges::any_of(summaries, [&](const Json& any) { return any.contains(key); });
  };
  NamedCounts shown;
  Row figures, extras;
  for (const char* key : count_columns) {
    if (any_has(key)) shown[figures.emplace_back(key)] = 0;
  }
  figures.insert(figures.end(),
                 {"mean_plies", "median_plies", "mean_turns", "median_turns", "mean_captures"});
  for (const char* key : {"distinct_games", "max_plies", "lengths_cut_off", "seed", "engine",
                          "openings", "errors", "warnings", "warning"}) {
    if (any_has(key)) extras.emplace_back(key);
  }
  std::vector<TypedRow> rows;
  for (const Json& summary : summaries) {
    const auto count = [](const Json& of, const std::string& key) {
      return of.value(key, std::uint64_t{0});
    };
    const Json& agents = summary.at("agents");
    const Json first = agents.empty() ? Json::object() : agents.at(0);
    Row opponents;
    std::uint64_t their_wins = 0, their_nodes = 0;
    for (std::size_t i = 1; i < agents.size(); ++i) {
      opponents.push_back(agents[i].value("spec", ""));
      their_wins += count(agents[i], "wins");
      their_nodes += count(agents[i], "nodes");
    }
    auto& [row, values] = rows.emplace_back();
    row = {{"game", field_text(summary.at("game"))},
           {"variant", title_of(summary)},
           {"agent", first.value("spec", "")},
           {"opponent", fmt::to_string(fmt::join(opponents, " vs "))}};
    NamedCounts counts = shown;
    for (auto& [key, games] : counts) games = count(summary, key);
    add_result_counts(row, count(summary, "games"), counts, shown,
                      opponents.empty()
                          ? std::nullopt
                          : std::optional(std::array{count(first, "wins"), their_wins}));
    for (const std::string& reason : reasons)
      add_ending_count(row, reason, count(summary["endings"], reason));
    for (const std::string& key : figures) add_figures(row, summary, key);
    Json given;
    for (const std::string& key : extras) given[key] = summary.value(key, Json());
    given["agent_nodes"] = first.value("nodes", Json());
    given["opponent_nodes"] = opponents.empty() ? Json() : Json(their_nodes);
    for (const auto& [key, value] : given.items()) row.emplace_back(key, field_text(value));
    TextTable::Fields chosen;
    for (const std::string& option : options)
      chosen.emplace_back(option, field_text(summary["options"].value(option, Json())));
    const std::size_t first_option =
        std::ranges::find(row, "games", &TextTable::Field::column) - row.begin();
    insert_options(row, chosen, summary.at("sides").size());
    for (std::size_t i = 0; i < options.size(); ++i)
      given[row[first_option + i].column] = summary["options"].value(options[i], Json());
    for (const auto& [column, text, estimate, value] : row) {
      values[column] = given.contains(column) ? given[column]
                       : std::holds_alternative<std::uint64_t>(value)
                           ? Json(std::get<std::uint64_t>(value))
                       : std::holds_alternative<double>(value) ? Json(std::get<double>(value))
                       : text.empty()                          ? Json()
                                                               : Json(text);
    }
  }
  return rows;
}

std::string csv_of(const std::vector<TypedRow>& rows) {
  TextTable table;
  for (const TypedRow& row : rows) table.add(row.fields);
  return table.csv();
}

std::size_t place_in(std::vector<std::string>& names, const std::string& name) {
  const std::size_t place = std::ranges::find(names, name) - names.begin();
  if (place == names.size()) names.push_back(name);
  return place;
}

// A panel for each agent, and a curve for each game.
chart::Survival survival_of(const std::vector<Json>& summaries) {
  chart::Survival figure{"How long the games last", {}, {""}, {}, {}};
  for (const Json& summary : summaries) {
    if (!summary.contains("lengths")) continue;
    const Json& lengths = summary["lengths"];
    chart::Survival::Curve& curve = figure.curves.emplace_back();
    curve.row = place_in(figure.rows, agents_text(summary));
    curve.series = place_in(figure.series, title_of(summary));
    lengths.at("counts").get_to(curve.ended);
    summary.at("games").get_to(curve.games);
    lengths.at("unit").get_to(curve.sampling.unit);
    lengths.at("sequential").get_to(curve.sampling.sequential);
    // The unfinished games are the longest.
    auto& [last, ended_then] = curve.ended.at(curve.ended.size() - 1);
    const auto unfinished = summary.at("unfinished").get<std::uint64_t>();
    std::uint64_t counted = 0;
    for (const auto& [plies, games] : curve.ended) counted += games;
    if (counted != curve.games || unfinished > ended_then || curve.sampling.unit == 0)
      throw Error("`lengths` is damaged");
    curve.last = last;
    ended_then -= unfinished;
  }
  return figure;
}

struct TabulateCommand {
  Input file;
  bool csv = false, svg = false;

  void declare(Fields& fields) {
    fields.flag("--json", fields.front.json, "Print only JSON on stdout")
        .input("FILE", file,
               "What `match`, `compare` or `replay --summary` printed with --json; - for standard "
               "input")
        .flag("--csv", csv, "Write a row for each, with the columns of a study's results.csv")
        .excludes("--json")
        .flag("--svg", svg, "Draw the share of games still running, from matches with --lengths")
        .excludes("--json")
        .excludes("--csv");
  }

  std::vector<Json> summaries_in_file() const {
    const auto bytes = file.open();
    TextInput decoded(*bytes, file.name);
    std::istream input(&decoded);
    std::vector<Json> summaries;
    std::size_t number = 1;
    for (std::string line; std::getline(input, line); ++number) {
      if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
      try {
        // Whatever can be made of it is tried here, where its line is known.
        const std::vector<Json> one(1, summaries.emplace_back(shallow_json(line)));
        if (one[0].at("games") <= 0) throw Error("it has no games");
        results_text(one[0]);
        rows_of(one);
        survival_of(one);
      } catch (const std::exception&) {
        throw Error(fmt::format("{}:{}: this is not a summary of games, as this release prints one",
                                file.name, number));
      }
    }
    if (summaries.empty()) throw Error(file.name + " holds no summaries");
    return summaries;
  }

  void run(Front& front) const {
    const std::vector<Json> summaries = summaries_in_file();
    const chart::Survival figure = survival_of(summaries);
    const std::string drawing = figure.curves.empty() ? "" : survival_svg(figure);
    const std::vector<TypedRow> rows = rows_of(summaries);
    if (front.json) {
      Json values = Json::array();
      for (const TypedRow& row : rows) values.push_back(row.values);
      return front.answer({{"csv", csv_of(rows)},
                           {"rows", values},
                           {"svg", drawing},
                           {"caption", survival_caption(figure)}});
    }
    if (svg && drawing.empty())
      throw Error("the figure needs matches that were run with --lengths");
    front.print(csv ? csv_of(rows) : svg ? drawing : comparison_text(summaries));
  }
};

}  // namespace

void prepare_tabulate(Fields& fields) { prepare<TabulateCommand>(fields); }

}  // namespace abax::api
