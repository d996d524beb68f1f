// A ban looks ahead if it asks whether a side `cannot move`, or about `occurrences`. Those two then
// speak of the position that the whole move leads to, where such bans are set aside. It is judged
// last, on a move that the rules would otherwise offer.
#pragma once

#include <vector>

#include "abax/grammar/rules/rules.hpp"

namespace abax {

constexpr unsigned uses_lookahead = uses_stuck | uses_history;

inline bool looks_ahead(const Rules& rules, const Effect& effect) {
  return effect.kind == Effect::Kind::reject &&
         rules.expressions.reads(effect.guard, uses_lookahead);
}

// The first ban that looks ahead at any of `uses`, or null.
inline const Effect* lookahead_ban(const Rules& rules, unsigned uses = uses_lookahead) {
  for (const Stage& stage : rules.stages) {
    for (const Effect* effect : stage.all_effects()) {
      if (looks_ahead(rules, *effect) && rules.expressions.reads(effect->guard, uses))
        return effect;
    }
  }
  return nullptr;
}

}  // namespace abax
