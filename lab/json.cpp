#include "abax/lab/json.hpp"

#include <fmt/format.h>

#include <cmath>

#include "abax/base/text.hpp"
#include "abax/lab/design.hpp"

namespace abax {

std::string line_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json option_value_json(const std::string& text) {
  if (text == "true" || text == "false") return text == "true";
  const auto number = whole_number(text);
  return number ? Json(*number) : Json(text);
}

Json settings_json(const Settings& settings) {
  Json json = Json::object();
  for (const auto& [name, value] : settings) json[name] = option_value_json(value);
  return json;
}

Settings settings_from(const Json& options) {
  if (options.is_null()) return {};
  if (!options.is_object()) throw Error(R"(`options` must be an object, such as {"width": 8})");
  Settings settings;
  for (const auto& [name, value] : options.items()) {
    if (value.is_structured() || value.is_null()) {
      throw Error(
          fmt::format("option `{}` must be a number, true, false or a word", printable(name)));
    }
    // Spreadsheets and data frames write whole numbers as 7.0.
    const bool whole =
        value.is_number_float() && std::trunc(value.get<double>()) == value.get<double>();
    settings[name] = value.is_string() ? value.get<std::string>()
                     : whole           ? fmt::format("{:.0f}", value.get<double>())
                                       : value.dump();
  }
  return settings;
}

Json interval_json(const Estimate& estimate) {
  // Rounded, since the last digits depend on the processor's mathematics library.
  const auto end = [](double x) {
    return std::isfinite(x) ? Json(std::stod(fmt::format("{:.6g}", x))) : Json();
  };
  return Json::array({end(estimate.low), end(estimate.high)});
}

void add_outcome(Json& json, const Rules& rules, Outcome outcome) {
  json["result"] = outcome.over() ? Json(name_of(outcome.result)) : Json();
  json["reason"] = outcome.over() ? Json(reason_name(rules, outcome.reason)) : Json();
}

Json summary_json(const std::string& name, const Game& game, const MatchPlan& plan,
                  const Tally& tally) {
  Json json{{"game", name},
            {"options", settings_json(changed_options(game.rules()))},
            {"games", tally.games()}};
  const MatchEstimates estimates(game.rules(), plan, tally);
  Json intervals;
  for (const auto& [key, result] : {std::pair("first_wins", Result::first),
                                    {"second_wins", Result::second},
                                    {"draws", Result::draw},
                                    {"unfinished", Result::none}}) {
    json[key] = tally.count(result);
    intervals[key] = interval_json(estimates.share(tally.count(result)));
  }
  for (const auto& [key, estimate] : {std::pair("mean_plies", estimates.mean_plies),
                                      {"median_plies", estimates.median_plies},
                                      {"mean_captures", estimates.mean_captures}}) {
    json[key] = estimate.value;
    intervals[key] = interval_json(estimate);
  }
  json["lengths_cut_off"] = estimates.lengths_cut_off;
  json["endings"] = Json::object();
  for (std::size_t i = 0; i < tally.endings.size(); ++i) {
    if (tally.endings[i] > 0) json["endings"][reason_name(game.rules(), i)] = tally.endings[i];
  }
  for (std::size_t i = 0; i < plan.agents.size(); ++i) {
    json["agents"].push_back(
        {{"spec", plan.agents[i].text()}, {"wins", tally.wins[i]}, {"nodes", tally.nodes[i]}});
  }
  json["intervals"] = intervals;
  json["engine"] = game.engine_name();
  json["seed"] = plan.seed;
  json["max_plies"] = plan.max_plies;
  if (!plan.openings.empty()) json["openings"] = plan.openings_played();
  return json;
}

Json solution_json(const Game& game, const Solution& solution) {
  Json json{{"result", name_of(solution.result)},
            {"plies", solution.plies ? Json(*solution.plies) : Json()},
            {"line", Json::array()},
            {"positions", solution.positions},
            {"megabytes", solution.megabytes}};
  for (const Move move : solution.line) json["line"].push_back(game.text_of(move));
  if (solution.chance) {
    if (solution.result == Result::none) json["result"] = nullptr;
    json["value"] = solution.chance->low;
    json["value_low"] = solution.chance->low;
    json["value_high"] = solution.chance->high;
  }
  return json;
}

}  // namespace abax
