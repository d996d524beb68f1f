// A sowing written from its first pit to its last, as in `e1-d2`.
#pragma once

#include <optional>

#include "abax/lab/game.hpp"
#include "abax/records/notation/spelling.hpp"

namespace abax {

// The legal move that takes up the pile on `first`, and spreads it along a track as far as `last`.
std::optional<Move> sowing_between(const Game& game, const State& state, const Moves& legal,
                                   const Stop& first, const Stop& last);

}  // namespace abax
