// Tells whether two sets of rules play alike, however they are worded. All three are blind to
// comments, evidence, prose, paths, most names, drawing, and the numbering of expressions.
#pragma once

#include <string>

#include "abax/grammar/rules/rules.hpp"

namespace abax {

// Covers the board, pieces, state, start, stages and the names of results. It leaves out the
// evaluations that agents asked for, and any state that only they read.
// Records and weights hold these values, so they never change for rules that could be written
// before. It is no key, since it leaves out things that some answers read.
std::string rules_digest(const Rules& rules);

// Equal where engines, agents and measures find the same, with the rules' evaluations.
std::string rules_key(const Rules& rules);

// Equal where the same training gives the same weights, whatever evaluations the rules hold.
std::string training_key(const Rules& rules);

}  // namespace abax
