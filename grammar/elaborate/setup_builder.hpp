#pragma once

#include "abax/grammar/elaborate/builders.hpp"

namespace abax {

// Checks the requirements on the options, and sets `rules.start`.
void build_setup(Rules& rules, Elaborator& words, EffectBuilder& effects);

}  // namespace abax
