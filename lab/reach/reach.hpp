// Can an arrangement of pieces arise in play, and in how few moves?
#pragma once

#include <optional>
#include <string>

#include "abax/lab/solve.hpp"

namespace abax {

struct ReachRequest {
  std::uint64_t megabytes = default_solver_megabytes;
  Interruption interruption = {};
};

struct Reach {
  std::optional<bool> reachable;  // nothing if the search could not tell
  Moves line;
  std::size_t at_least = 0;  // no line is shorter
  std::uint64_t positions = 0;
  std::string obstacle;  // why no more was proved

  bool shortest() const { return reachable == true && line.size() == at_least; }
};

// `board` is in the notation of a position's first field.
Reach reach(const Game& game, const State& start, const std::string& board,
            const ReachRequest& request = {});

}  // namespace abax
