// The count that decided a game, which its last board may not show.
#pragma once

#include <string>

#include "abax/lab/game.hpp"

namespace abax {

// "26 to 22", the greater first, if the result names its winner by comparing two numbers. Else
// empty.
std::string deciding_count(const Game& game, const State& state);

}  // namespace abax
