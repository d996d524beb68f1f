// What a position is worth without search, by an expression or by learnt weights.
#pragma once

#include <memory>

#include "abax/agents/arena.hpp"

namespace abax {

// It serves one thread.
class StaticEvaluator {
 public:
  virtual ~StaticEvaluator() = default;

  // Comes before each search, and may have to train. False if the interruption stopped that.
  virtual bool prepare(const Interruption& /*interruption*/) { return true; }
  // From the mover's side, within ±largest_evaluation.
  virtual int value(const State& state) = 0;
  // The weights that give the values, if any do, once it is prepared.
  virtual const learn::Model* learnt() const { return nullptr; }
};

std::unique_ptr<StaticEvaluator> expression_evaluator(const Engine* engine, Evaluation evaluation);
// Its values are scores, which `learn::expected_result` reads.
std::unique_ptr<StaticEvaluator> learnt_evaluator(const Arena& arena, const Training& training);

}  // namespace abax
