#include "abax/explain/moves/count.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "abax/interpreter/referee.hpp"

namespace abax {

std::string deciding_count(const Game& game, const State& state) {
  const Outcome outcome = game.engine().outcome(state);
  if (!outcome.over()) return "";
  const Expressions& core = game.rules().expressions;
  const Scene scene{game.engine().position(state)};
  const Ending* ending = Referee(game.rules()).ending(scene.position, 1).first;
  if (ending == nullptr || ending->reason != outcome.reason) {
    ending = &*std::ranges::find(game.rules().stages[state.turn().phase].endings, outcome.reason,
                                 &Ending::reason);
  }
  const Node& choice = core[ending->winner];
  if (choice.op != Op::choose || core[choice.a].op != Op::less) return "";
  // Either `a > b` or `a - b > 0`.
  const Node* pair = &core[choice.a];
  if (core.is_constant(pair->a) || core.is_constant(pair->b)) {
    const auto [constant, lead] =
        core.is_constant(pair->a) ? std::pair(pair->a, pair->b) : std::pair(pair->b, pair->a);
    if (core[constant].value != 0 || core[lead].op != Op::subtract) return "";
    pair = &core[lead];
  }
  if (core.is_constant(pair->a) || core.is_constant(pair->b) ||
      core.reads(choice.a, uses_stuck | uses_history)) {
    return "";
  }
  Evaluator evaluator(core, scene);
  const std::int64_t one = evaluator.number(pair->a), another = evaluator.number(pair->b);
  return fmt::format("{} to {}", std::max(one, another), std::min(one, another));
}

}  // namespace abax
