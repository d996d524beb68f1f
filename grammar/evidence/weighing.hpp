#pragma once

#include "abax/grammar/rules/rules.hpp"

namespace abax {

// Turns each clause's tag into its evidence in this game: borrowed unless vouched for, and no
// stronger than the weakest change beneath it.
void weigh_evidence(Rules& rules);

}  // namespace abax
