#include "abax/agents/expectation.hpp"

#include <algorithm>
#include <cstdlib>

#include "abax/agents/learn/model.hpp"

namespace abax {

bool Expectation::prepare(const Interruption& interruption) {
  if (!evaluator_->prepare(interruption)) return false;
  model_ = evaluator_->learnt();
  if (win_ == 0)
    win_ = steps * (model_ != nullptr ? learn::score_unit : 2 * largest_in_random_games() + 2);
  return true;
}

std::int64_t Expectation::largest_in_random_games() {
  constexpr int plies = 4000, longest = 1000;
  std::int64_t largest = 0;
  Random random(1);
  Moves moves;
  State state = engine_->start();
  for (int ply = 0; ply < plies; ++ply) {
    largest = std::max<std::int64_t>(largest, std::abs(evaluator_->value(state)));
    moves = engine_->legal_moves(state);
    if (moves.empty() || (ply + 1) % longest == 0) {
      state = engine_->start();
      continue;
    }
    std::ranges::sort(moves);  // so that every engine plays alike
    engine_->apply(state,
                   moves[0].is_throw() ? sampled_throw(engine_->throws(state), random)
                                       : moves[random.below(moves.size())],
                   state);
  }
  return largest;
}

std::int64_t Expectation::of(const State& state) {
  const int value = evaluator_->value(state);
  if (model_ != nullptr) return win_ / learn::certain * learn::expected_result(value);
  return std::clamp(steps * value, steps - win_, win_ - steps);
}

std::int64_t Expectation::of(Outcome outcome, Player side) const {
  const int score = model_ != nullptr ? model_->score_of(outcome, side, 0) : learn::won;
  if (std::abs(score) < learn::won) return win_ / learn::certain * learn::expected_result(score);
  return win_ * sign_for(side, outcome);
}

std::int64_t Expectation::reported(std::int64_t value) const {
  return value >= win_ ? win_value : value <= -win_ ? -win_value : value / steps;
}

}  // namespace abax
