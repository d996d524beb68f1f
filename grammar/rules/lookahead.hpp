// The two ways in which what is legal can depend on later positions.
#pragma once

#include "abax/grammar/rules/rules.hpp"

namespace abax {

constexpr unsigned uses_lookahead = uses_stuck | uses_history;

// A ban looks ahead if it asks whether a side `cannot move`, or about `occurrences`. Those two then
// speak of the position that the whole move leads to, where such bans are set aside. It is judged
// last, on a move that the rules would otherwise offer.
inline bool looks_ahead(const Rules& rules, const Effect& effect) {
  return effect.kind == Effect::Kind::reject &&
         rules.expressions.reads(effect.guard, uses_lookahead);
}

// The first ban that looks ahead at any of `uses`, or null.
inline const Effect* lookahead_ban(const Rules& rules, unsigned uses = uses_lookahead) {
  for (const Effect* effect : rules.all_effects()) {
    if (looks_ahead(rules, *effect) && rules.expressions.reads(effect->guard, uses)) return effect;
  }
  return nullptr;
}

// `require the most`: of the moves on offer, only those are legal that begin a rest of the turn
// with the greatest total score. The search for it stops at a throw, a result or the hand-over,
// and takes every position that it meets to be new.
constexpr int deepest_turn = 64, widest_turn = 250'000;
constexpr std::int64_t highest_score = 1'000'000'000, no_ceiling = deepest_turn * highest_score;

inline const Effect* scoring_effect(const Rules& rules) {
  return rules.first_effect(Effect::Kind::score);
}

inline Error turn_too_long(const Rules& rules) {
  return Error(
      rules.clauses[scoring_effect(rules)->clause].at,
      "`require the most` looks at most 64 moves ahead, and at 250,000 positions, and this "
      "turn needs more; end the turn sooner, or add `up to` and the best that is possible");
}

}  // namespace abax
