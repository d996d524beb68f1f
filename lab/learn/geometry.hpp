// What a learner is told about a game: windows from its board, and what random play shows.
#pragma once

#include "abax/agents/learn/geometry.hpp"
#include "abax/engine/engine.hpp"
#include "abax/grammar/rules/rules.hpp"

namespace abax::learn {

// Its planes are those of `rules`, but all else is the same whatever evaluations they hold.
Geometry geometry_of(const Rules& rules);

// `engine` runs `rules`.
Survey survey_of(const Rules& rules, const Engine& engine);

// How many times longer a move takes for its floods, and for bans that look ahead. Mostly 1.
std::uint64_t dearness_of(const Rules& rules);
// Whether training is charged for those at all, as it was not up to release 0.2.0.
bool is_dear(const Rules& rules);

}  // namespace abax::learn
