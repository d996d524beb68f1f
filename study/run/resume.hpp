// Whether a game that was cut short could have been won by trying harder.
#pragma once

#include <string>

#include "abax/study/run/observations.hpp"

namespace abax::study {

constexpr std::uint32_t most_resumed_plies = 1000;

// Plays on from `last`, with more search for the leader, who also avoids repeating a board. If the
// game still does not end, the solver is asked. An empty `position` is the game's own start.
Resumed resume(const Game& game, const PlaySpec& spec, const std::string& position,
               const PlayedGame& played, const State& last, Player leader,
               const Interruption& interruption);

}  // namespace abax::study
