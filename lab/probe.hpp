// A few random games, the same every time, to bring out faults in the rules.
#pragma once

#include <functional>
#include <optional>

#include "abax/lab/game.hpp"

namespace abax {

// Shows `goes_on` each position, with its moves and the one to be made there, if there is one.
// Throws an `Error` at a turn without end.
void probe(const Game& game,
           const std::function<bool(const State&, const Moves&, std::optional<Move>)>& goes_on);

// Only that last search. It costs nothing where no turn can go round.
void look_for_endless_turns(const Game& game);

// The rule that allows a legal move or throw.
const Clause& clause_of(const Rules& rules, const State& state, Move move);

}  // namespace abax
