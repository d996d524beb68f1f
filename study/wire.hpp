// Work and its results as JSON text, for the store and for workers elsewhere.
#pragma once

#include <string>
#include <vector>

#include "abax/study/run/units.hpp"

namespace abax::study {

// A unit, played.
struct UnitResult {
  std::string cell_key;
  Span span;
  Observations observations;
};

// Self-contained: it holds the rule text, options, agents and seed.
std::string request_json(const Study& study, const Unit& unit);
// Plays a request, and answers with JSON for `result_from`. It reads no file but the cache.
// Given the text of each of `weights_wanted`, it trains nothing.
std::string play_request(const std::string& request, const std::vector<std::string>& weights = {},
                         OutsideCommands commands = OutsideCommands::refused,
                         const Interruption& interruption = {});
// Trains one of the `weights_wanted` for a request, by its place among them, and plays nothing.
std::string train_for_request(const std::string& request, std::size_t place,
                              const Interruption& interruption = {});
// The readers throw an `Error` for text that is damaged.
UnitResult result_from(const std::string& json);

std::string observations_json(const Observations& observations);
Observations observations_from(const std::string& json);
// Without the rule text, which a store keeps once.
std::string spec_json(PlaySpec spec);

}  // namespace abax::study
