// The first player's chance of winning a game with dice, by value iteration.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "abax/lab/solver/exploration.hpp"

namespace abax::solver {

// The first player makes that chance as large as it can be, and the second as small.
class Chances {
 public:
  // `game` must outlive it, and have no repetition rule.
  Chances(const Game& game, const State& root, const SolveRequest& request);

  Solution solution() const;
  // In any position that play from the root can reach, where a player is to choose.
  Move best_move(const State& state) const;

 private:
  using Chance = Solution::Chance;
  // The moves after one throw, or all the moves of a position where none is due. So the position
  // just after a throw needs no number.
  struct Choice {
    std::uint32_t moves = 0;
    std::uint32_t weight : 30 = 0;
    std::uint32_t by_first : 1 = 0;
    std::uint32_t opens_position : 1 = 0;
  };

  void explore();
  void add_choice(const State& state, std::uint32_t weight, bool opens_position);
  void check();
  // Returns whether the values have settled.
  bool sweep();
  // Returns whether that many steps were enough.
  bool settle_exactly(std::uint64_t work);
  Chance chance_at(Id id) const;
  Chance chance_of(const State& state) const;

  const Game& game_;
  const Engine& engine_;
  State root_, next_;
  Moves moves_;
  Exploration found_;
  std::deque<Choice> choices_;
  std::deque<Id> edges_;
  std::vector<Chance> chances_;  // by position
};

}  // namespace abax::solver
