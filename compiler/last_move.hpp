// End tests that start from the last move.
#pragma once

#include "abax/compiler/algebra.hpp"

namespace abax::compiler {

// `before` failed on the position before a move to `to`, and `after` is the same test on the next.
// Returns a test that holds whenever `after` does, and is cheaper where one is known: nothing at
// all if the move left the test as it was, and for a new connection only the moved piece's own
// group.
Expr since_last_move(Algebra& algebra, Expr before, Expr after, Expr to);

}  // namespace abax::compiler
