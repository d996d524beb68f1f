// Turns a condition on one end of a move into the set of cells where it holds.
#pragma once

#include <optional>

#include "abax/compiler/analysis/algebra.hpp"

namespace abax::compiler {

// `end` is `Op::from` or `Op::to`, and the condition does not read the other. There is no such set
// where the condition sets two things that both move with that end against each other.
std::optional<Expr> preimage(Algebra& algebra, Expr condition, Op end);
// This can do that too, if one of the two is a fixed number of steps from the end. Its sets are
// dearer, so it suits conditions that would reject many draws.
std::optional<Expr> thorough_preimage(Algebra& algebra, Expr condition, Op end);

}  // namespace abax::compiler
