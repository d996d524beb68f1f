#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>

#include "abax/engine/engine.hpp"
#include "abax/engine/random.hpp"

namespace abax {

struct Decision {
  Move move;
  std::uint64_t nodes = 0;  // positions searched, or for Monte Carlo agents iterations
  std::optional<std::int64_t> value = {};  // to the mover, where the agent has one
  int depth = 0;
};

// Limits from outside, on top of an agent's own budget. Clocks and flags are not reproducible.
struct Interruption {
  using Clock = std::chrono::steady_clock;

  std::optional<Clock::time_point> deadline = {};
  const std::atomic<bool>* stop = nullptr;

  bool due() const {
    return (stop != nullptr && stop->load(std::memory_order_relaxed)) ||
           (deadline && Clock::now() >= *deadline);
  }
  // The same, but due within `seconds` at the latest. Zero sets no limit.
  Interruption within(double seconds) const {
    if (seconds <= 0) return *this;
    const auto end = Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                        std::chrono::duration<double>(seconds));
    return {std::min(end, deadline.value_or(end)), stop};
  }
};

// An agent serves one thread. A decision depends only on its arguments, never on earlier ones.
class Agent {
 public:
  virtual ~Agent() = default;

  // `moves` are the state's legal moves, and there is at least one.
  virtual Decision decide(const State& state, const Moves& moves, Random& random,
                          const Interruption& interruption) = 0;
};

// Keeps the best of a stream of candidates, and breaks ties uniformly.
template <class Score>
class BestMove {
 public:
  void offer(Move move, Score score, Random& random) {
    if (ties_ == 0 || score > score_) {
      ties_ = 0;
      score_ = score;
    }
    if (score != score_) return;
    ++ties_;
    if (ties_ == 1 || random.below(ties_) == 0) move_ = move;
  }
  Move move() const { return move_; }
  Score score() const { return score_; }

 private:
  Move move_;
  Score score_{};
  std::size_t ties_ = 0;
};

// The value of a won game, beyond any evaluation.
constexpr std::int64_t win_value = std::int64_t{4} * largest_evaluation;

// 1 if `side` has won, -1 if it has lost, and 0 otherwise.
constexpr int sign_for(Player side, Outcome outcome) {
  if (outcome.result == win_for(side)) return 1;
  return outcome.result == win_for(other(side)) ? -1 : 0;
}

}  // namespace abax
