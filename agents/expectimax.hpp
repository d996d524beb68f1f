// Iterative deepening for games with dice: the best of a player's moves, and the mean of the
// throws.
#pragma once

#include <cstdint>
#include <memory>

#include "abax/agents/evaluator.hpp"

namespace abax {

struct ExpectimaxSettings {
  int depth;  // a throw costs none
  std::uint64_t nodes;
  double seconds;
  std::shared_ptr<StaticEvaluator> evaluator;
  int quiescence = 0;        // further plies of captures, with the dice already thrown
  bool whole_turns = false;  // all the moves of one throw cost one of `depth`
  std::size_t memory = std::size_t{1} << 20;  // of the transposition table, in bytes
};

std::unique_ptr<Agent> make_expectimax(const Engine* engine, const ExpectimaxSettings& settings);

}  // namespace abax
