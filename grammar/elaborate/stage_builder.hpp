#pragma once

#include "abax/grammar/elaborate/builders.hpp"

namespace abax {

// Sets `rules.stages` and `rules.reasons` from the phases, follow-ups and results.
void build_stages(Rules& rules, Elaborator& words, EffectBuilder& effects);

}  // namespace abax
