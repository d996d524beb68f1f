#pragma once

#include <string>

#include "abax/grammar/rules/rules.hpp"

namespace abax::web {

// The text of the game's own file, with a `default` line for each option that is changed, so that
// its evidence stays as it is. Each example is told the old defaults, so it still passes.
std::string with_new_defaults(const Rules& rules);

}  // namespace abax::web
