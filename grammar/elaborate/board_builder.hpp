#pragma once

#include "abax/grammar/rules/rules.hpp"

namespace abax {

// Sets `rules.board`, and starts `rules.expressions` on it. The options must be chosen.
void build_board(Rules& rules);

}  // namespace abax
