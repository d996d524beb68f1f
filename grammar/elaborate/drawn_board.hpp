#pragma once

#include "abax/grammar/rules/rules.hpp"

namespace abax {

// The board of a `board drawn` statement, under the chosen options.
Board drawn_board(Rules& rules, const Syntax& statement);

}  // namespace abax
