#include "abax/lab/probe.hpp"

#include "abax/engine/play_out.hpp"

namespace abax {

const Clause& clause_of(const Rules& rules, const State& state, Move move) {
  const Stage& stage = rules.stages[state.turn().stage];
  return rules.clauses[move.is_throw() ? stage.throw_clause : stage.moves[move.rule()].clause];
}

void probe(const Game& game,
           const std::function<bool(const State&, const Moves&, std::optional<Move>)>& goes_on) {
  constexpr int plies_probed = 1200, longest_turn = 1000;
  Random random(1);
  Moves moves;
  bool going = true;
  for (int ply = 0; going && ply < plies_probed; ++ply) {
    int in_turn = 0;
    Player mover = Player::nobody;
    const auto visit = [&](const State& state, const Moves& legal, Move move) {
      // A side that always earns another throw never hands over either.
      const bool keeps_turn = state.turn().continued || (move.is_throw() && state.mover() == mover);
      in_turn = keeps_turn ? in_turn + 1 : 0;
      mover = state.mover();
      going = (ply++ < plies_probed || keeps_turn) && goes_on(state, legal, move);
      if (going && in_turn == longest_turn) {
        throw Error(
            clause_of(game.rules(), state, move).at,
            "a turn ran past the limit of 1,000 moves; give `again` or `continue with` a `when`");
      }
      return going;
    };
    State state = game.engine().start();
    play_out(game.engine(), state, moves, ~0U, random, uniformly(random), visit);
    going = going && goes_on(state, {}, std::nullopt);
  }
}

void look_for_endless_turns(const Game& game) {
  const Rules& rules = game.rules();
  for (std::size_t stage = 0; stage < rules.stages.size(); ++stage) {
    if (rules.followups_of(stage).contains(stage))
      return probe(game, [](const State&, const Moves&, std::optional<Move>) { return true; });
  }
}

}  // namespace abax
