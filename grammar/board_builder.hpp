#pragma once

#include "abax/grammar/rules.hpp"

namespace abax {

// Sets `rules.board`, and starts `rules.expressions` on it. The options must be chosen.
void build_board(Rules& rules);

// "`pieces` = 40", for a message about values that cannot work.
std::string settings_phrase(const std::set<const Option*>& options);

}  // namespace abax
