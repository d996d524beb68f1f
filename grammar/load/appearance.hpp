// What `show` says of pieces and state. A game's own word comes first, and the defaults last.
#pragma once

#include <string>

#include "abax/grammar/load/declarations.hpp"

namespace abax {

// Of a piece, `plain`, `lettered`, `crowned` or `barred`. Of state that counts pieces which wait
// beside the board, their place, such as "in hand". Otherwise nothing.
std::string shown_as(const Description& game, const Syntax& declaration);

// Refuses a `show` that is about nothing in the game.
void check_show(const Description& game, const Syntax& statement);

}  // namespace abax
