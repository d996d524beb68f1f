// Wins and losses in a game without dice, worked back from its endings.
#pragma once

#include "abax/lab/solve.hpp"

namespace abax::solver {

// Any repetition rule must only draw. Nothing, if it might spoil the win that is found.
std::optional<Solution> solve_by_retrograde_analysis(const Game& game, const State& root,
                                                     const SolveRequest& request);

}  // namespace abax::solver
