// No piece vanishes at a full pile: either none can fill, or a move that would overfill one is
// banned.
#pragma once

#include "abax/grammar/rules/rules.hpp"

namespace abax {

// The highest that a pile can grow from this position, if no rule makes new pieces.
std::int64_t highest_pile(const Rules& rules, const Position& position);

// Sets `piles_can_fill`, and adds its bans.
void ban_overfilling(Rules& rules);

}  // namespace abax
