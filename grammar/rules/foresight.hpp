// `require the most`: of the moves on offer, only those are legal that begin a rest of the turn
// with the greatest total score. The search for it stops at a throw, a result or the hand-over,
// and takes every position that it meets to be new.
#pragma once

#include "abax/grammar/rules/rules.hpp"

namespace abax {

constexpr int deepest_foresight = 64, widest_foresight = 250'000;
constexpr std::int64_t highest_score = 1'000'000'000,
                       no_ceiling = deepest_foresight * highest_score;

// The first effect that scores, or null.
inline const Effect* scoring_effect(const Rules& rules) {
  for (const Stage& stage : rules.stages) {
    for (const Effect* effect : stage.all_effects()) {
      if (effect->kind == Effect::Kind::score) return effect;
    }
  }
  return nullptr;
}

inline Error too_far_to_see(const Rules& rules) {
  return Error(
      rules.clauses[scoring_effect(rules)->clause].at,
      "`require the most` looks at most 64 moves ahead, and at 250,000 positions, and this "
      "turn needs more; end the turn sooner, or add `up to` and the best that is possible");
}

}  // namespace abax
