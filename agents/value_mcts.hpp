#pragma once

#include <memory>

#include "abax/agents/evaluator.hpp"

namespace abax {

struct ValueMctsSettings {
  std::uint64_t iterations;
  double seconds;
  double exploration;                          // for rewards from 0 to 1
  std::shared_ptr<StaticEvaluator> evaluator;  // of learnt scores
  std::size_t memory;                          // of the tree, in bytes; a full tree ends the search
};

// UCT without playouts. An iteration scores every move of one leaf, and backs up the best. A move
// is judged half by the mean of what came through it and half by minimax over its subtree.
std::unique_ptr<Agent> make_value_mcts(const Engine* engine, const ValueMctsSettings& settings);

}  // namespace abax
