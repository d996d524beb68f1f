#pragma once

#include "abax/grammar/elaborate/elaborator.hpp"

namespace abax {

// The throws of a `throw` line in rising order, or none if the options switch it off.
// Notes their faces in the rules.
std::vector<Throw> build_throws(Rules& rules, Elaborator& words, const Syntax& line);
// Those of them that `first only if` allows in the game's first turn.
std::vector<Throw> build_first_throws(Rules& rules, Elaborator& words, const Syntax& line);

}  // namespace abax
