#include "abax/lab/solve.hpp"

#include <algorithm>

#include "abax/grammar/load/description.hpp"
#include "abax/grammar/rules/lookahead.hpp"
#include "abax/lab/solver/chances.hpp"
#include "abax/lab/solver/retrograde.hpp"

namespace abax {
namespace {

// A forced win never repeats a position, so a rule that only draws on repetition changes no value.
// Dice may bring a position back against both players' will.
bool history_is_harmless(const Rules& rules) {
  if (!rules.repetition) return true;
  if (rules.has_dice() || lookahead_ban(rules, uses_history) != nullptr) return false;
  const Expressions& core = rules.expressions;
  const auto is_mover = [&](Expr e) { return core[e].op == Op::mover; };
  return rules.repetition->layout && std::ranges::any_of(rules.repetition->values, is_mover) &&
         rules.variables.empty() && rules.stages.size() == 1 && rules.followups_of(0).empty() &&
         std::ranges::all_of(rules.stages[0].endings, [&](const Ending& ending) {
           return !core.reads(ending.condition, uses_history) || core[ending.winner].low > 1;
         });
}

}  // namespace

Solution solve(const Game& game, const State& state, const SolveRequest& request) {
  if (!history_is_harmless(game.rules())) {
    const Rules& rules = game.rules();
    const auto& endings = rules.stages[rules.phases - 1].endings;
    const auto culprit = std::ranges::find_if(endings, [&](const Ending& ending) {
      return rules.expressions.reads(ending.condition, uses_history);
    });
    const Effect* ban = lookahead_ban(rules, uses_history);
    throw Error(
        ban != nullptr             ? rules.clauses[ban->clause].at
        : culprit != endings.end() ? rules.clauses[culprit->clause].at
                                   : rules.description->at,
        "under this repetition rule a position's value depends on the moves before it, which the "
        "solver cannot follow; switch the rule off or `drop` it, and endless play counts as a "
        "draw");
  }
  if (!game.rules().has_dice()) return solver::solve_by_retrograde_analysis(game, state, request);
  return solver::Chances(game, state, request).solution();
}

}  // namespace abax
