// Results as JSON.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "abax/lab/match.hpp"
#include "abax/lab/solve.hpp"

namespace abax {

using Json = nlohmann::ordered_json;

// On one line. Bytes that are not UTF-8 become replacement characters.
std::string line_of(const Json& json);

// A number, `true`, `false` or a word.
Json option_value_json(const std::string& text);
Json settings_json(const Settings& settings);
// Throws an `Error` unless each value is a whole number, a truth or a word.
Settings settings_from(const Json& options);

// `[low, high]`, with null for an end that is unbounded.
Json interval_json(const Estimate& estimate);
// Sets `result` and `reason`, to null while the game goes on.
void add_outcome(Json& json, const Rules& rules, Outcome outcome);

// `name` is what the user called the game.
Json summary_json(const std::string& name, const Game& game, const MatchPlan& plan,
                  const Tally& tally);
Json solution_json(const Game& game, const Solution& solution);

}  // namespace abax
