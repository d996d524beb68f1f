// Values that can be averaged over throws.
#pragma once

#include <cstdint>
#include <memory>

#include "abax/agents/evaluator.hpp"

namespace abax {

// A win must not be worth much more than the best evaluation, or the slightest chance of one would
// swamp a mean. Learnt scores become expected results. For an expression, a win is worth twice the
// most that it gives in some random games, and it is held below that.
class Expectation {
 public:
  static constexpr std::int64_t steps = 1024;  // to one of an evaluation, so means keep fractions

  Expectation(const Engine* engine, std::shared_ptr<StaticEvaluator> evaluator)
      : engine_(engine), evaluator_(std::move(evaluator)) {}

  // As `StaticEvaluator::prepare`.
  bool prepare(const Interruption& interruption);

  std::int64_t win() const { return win_; }
  // To the mover.
  std::int64_t of(const State& state);
  std::int64_t of(Outcome outcome, Player side) const;
  // As a `Decision` gives it.
  std::int64_t reported(std::int64_t value) const;

 private:
  std::int64_t largest_in_random_games();

  const Engine* engine_;
  std::shared_ptr<StaticEvaluator> evaluator_;
  const learn::Model* model_ = nullptr;
  std::int64_t win_ = 0;
};

// `value_of` is given each throw's move.
template <class ValueOf>
std::int64_t mean_over(Throws throws, const ValueOf& value_of) {
  std::int64_t sum = 0;
  for (const Throw& one : throws) sum += one.weight * value_of(one.move);
  return sum / falls_of(throws);
}

}  // namespace abax
