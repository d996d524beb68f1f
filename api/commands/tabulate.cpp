// `tabulate`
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

// The columns of a study's results.csv, as far as a summary has them, and then the summary's own.
std::string csv_of(const std::vector<Json>& summaries) {
  const Row reasons = keys_in(summaries, "/endings"), options = keys_in(summaries, "/options");
  TextTable table;
  for (const Json& summary : summaries) {
    const auto count = [](const Json& of, const char* key) {
      return of.value(key, std::uint64_t{0});
    };
    const auto seat = [&](std::size_t i) {
      return i < summary.at("agents").size() ? summary["agents"].at(i) : Json::object();
    };
    TextTable::Fields row{{"game", field_text(summary.at("game"))},
                          {"variant", title_of(summary)},
                          {"agent", seat(0).value("spec", "")},
                          {"opponent", seat(1).value("spec", "")}},
        chosen;
    const std::array wins{count(seat(0), "wins"), count(seat(1), "wins")};
    add_result_counts(row,
                      {count(summary, "first_wins"), count(summary, "second_wins"),
                       count(summary, "draws"), count(summary, "unfinished")},
                      seat(1).empty() ? std::nullopt : std::optional(wins));
    for (const std::string& reason : reasons)
      add_ending_count(row, reason, count(summary["endings"], reason.c_str()));
    for (const auto& [key, ends] : summary.at("intervals").items()) {
      const Json& value = summary.at(key);
      const bool is_count = !key.starts_with("mean_") && !key.starts_with("median_");
      add_estimate(
          row, key,
          {value.get<double>() / (is_count ? summary["games"].get<double>() : 1),
           ends.at(0).get<double>(), ends.at(1).is_null() ? infinity : ends[1].get<double>()});
    }
    for (const char* key : {"max_plies", "lengths_cut_off", "seed", "engine", "openings", "errors",
                            "warnings", "warning"}) {
      if (std::ranges::any_of(summaries, [&](const Json& any) { return any.contains(key); }))
        row.emplace_back(key, field_text(summary.value(key, Json())));
    }
    row.emplace_back("agent_nodes", field_text(seat(0).value("nodes", Json())));
    row.emplace_back("opponent_nodes", field_text(seat(1).value("nodes", Json())));
    for (const std::string& option : options)
      chosen.emplace_back(option, field_text(summary["options"].value(option, Json())));
    insert_options(row, chosen);
    table.add(row);
  }
  return table.csv();
}

std::size_t place_in(std::vector<std::string>& names, const std::string& name) {
  const std::size_t place = std::ranges::find(names, name) - names.begin();
  if (place == names.size()) names.push_back(name);
  return place;
}

std::string players_of(const Json& summary) {
  const Json& agents = summary.at("agents");
  if (agents.empty()) return "Recorded games";
  return fmt::format("{} against {}", agents.at(0).at("spec").get<std::string>(),
                     agents.size() == 1 ? "itself" : agents.at(1).at("spec").get<std::string>());
}

// A panel for each agent, and a curve for each game.
chart::Survival survival_of(const std::vector<Json>& summaries) {
  chart::Survival figure{"How long the games last", {}, {""}, {}, {}};
  for (const Json& summary : summaries) {
    if (!summary.contains("lengths")) continue;
    const Json& lengths = summary["lengths"];
    chart::Survival::Curve& curve = figure.curves.emplace_back();
    curve.row = place_in(figure.rows, players_of(summary));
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

// A table for each agent, with a column for each game.
Json tables_of(const std::vector<Json>& summaries) {
  std::vector<std::string> players;
  for (const Json& summary : summaries) place_in(players, players_of(summary));
  Json tables = Json::array();
  for (const std::string& playing : players) {
    std::vector<Json> own;
    Json columns = Json::array();
    for (const Json& summary : summaries) {
      if (players_of(summary) != playing) continue;
      own.push_back(summary);
      columns.push_back({{"title", title_of(summary)}, {"games", summary.at("games")}});
      if (summary.contains("lengths")) columns.back()["lengths"] = summary["lengths"].at("counts");
    }
    tables.push_back({{"players", playing}, {"columns", columns}, {"rows", results_table(own)}});
  }
  return tables;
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
        results_table(one);
        csv_of(one);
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
    if (front.json) {
      return front.answer({{"csv", csv_of(summaries)},
                           {"tables", tables_of(summaries)},
                           {"svg", drawing},
                           {"caption", survival_caption(figure)}});
    }
    if (svg && drawing.empty())
      throw Error("the figure needs matches that were run with --lengths");
    front.print(csv ? csv_of(summaries) : svg ? drawing : comparison_text(summaries));
  }
};

}  // namespace

void prepare_tabulate(Fields& fields) { prepare<TabulateCommand>(fields); }

}  // namespace abax::api
