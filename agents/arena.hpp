#pragma once

#include <memory>
#include <optional>
#include <string>

#include "abax/engine/engine.hpp"
#include "abax/grammar/rules/rules.hpp"

namespace abax {

namespace learn {
class WeightsStore;
}

// The game in progress, kept up to date by whoever runs it.
struct Line {
  std::uint64_t game = 0;  // changes with each new game
  std::string start = {};  // a position, or empty for the game's own start
  Moves moves = {};
};

// All that an agent is told about a game, which must outlive it.
struct Arena {
  const Engine* engine = nullptr;
  const Rules* rules = nullptr;
  learn::WeightsStore* weights = nullptr;
  std::shared_ptr<const Line> line = {};  // where the moves so far are known

  bool has_evaluation(const std::string& name) const;
  // Throws an `Error` unless the rules were built with it.
  Evaluation evaluation_named(const std::string& name) const;
  std::optional<Evaluation> evaluation_if_named(const std::string& name) const {
    return name.empty() ? std::nullopt : std::optional(evaluation_named(name));
  }
};

}  // namespace abax
