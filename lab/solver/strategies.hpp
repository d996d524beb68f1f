// Exact chances by strategy iteration, for games that go round too often for values to settle.
#pragma once

#include <optional>
#include <vector>

#include "abax/lab/solver/exploration.hpp"

namespace abax::solver {

// The moves after one throw, or all the moves of a position where none is due.
struct Fork {
  std::uint32_t weight = 0;
  bool by_first = false;
  std::vector<Id> targets;
};
using Forks = std::vector<std::vector<Fork>>;  // by position

// For each position, the chance with which a side can force its aim: for the first player a win,
// and for the second any other ending. Nothing, if that takes more than `work` steps.
std::optional<std::vector<double>> chances_of_aim(const Forks& forks, Player side,
                                                  std::uint64_t work);

}  // namespace abax::solver
