#pragma once

#include <string>

#include "abax/grammar/rules.hpp"

namespace abax::web {

// The text of the game's own file, with the chosen options as its defaults. Each example is told
// the old defaults, so it still passes. A value keeps its evidence, and takes none from another.
std::string with_new_defaults(const Rules& rules);

}  // namespace abax::web
