// Faults that a few random games bring out.
#include <fmt/format.h>

#include <algorithm>

#include "abax/grammar/load/description.hpp"
#include "abax/lab/check/check.hpp"

namespace abax {
namespace {

constexpr int plies_probed = 1200, longest_turn = 1000;

const Clause& clause_of(const Game& game, const State& state, Move move) {
  const Stage& stage = game.rules().stages[state.turn().stage];
  return game.rules()
      .clauses[move.is_throw() ? stage.throw_clause : stage.moves[move.rule()].clause];
}

// Shows `goes_on` each position, with the move to be made there if there is one.
void wander(const Game& game,
            const std::function<bool(const State&, std::optional<Move>)>& goes_on) {
  const Engine& engine = game.engine();
  Random random(1);
  State state = engine.start();
  for (int ply = 0, in_turn = 0; ply < plies_probed || in_turn > 0; ++ply) {
    const Moves moves = engine.legal_moves(state);
    std::optional<Move> move;
    if (!moves.empty()) {
      move = moves[0].is_throw() ? sampled_throw(engine.throws(state), random)
                                 : moves[random.below(moves.size())];
    }
    if (!goes_on(state, move)) return;
    if (move && in_turn == longest_turn) {
      throw Error(
          clause_of(game, state, *move).at,
          "a turn ran past the limit of 1,000 moves; give `again` or `continue with` a `when`");
    }
    const Player mover = state.mover();
    if (move) {
      engine.apply(state, *move, state);
    } else {
      state = engine.start();
    }
    // A side that always earns another throw never hands over either.
    const bool keeps_turn = move && engine.has_dice() && state.mover() == mover;
    in_turn = state.turn().continued || keeps_turn ? in_turn + 1 : 0;
  }
}

bool lands_on_friend(const Game& game, const State& state, Move move) {
  if (move.is_throw() || game.rules().pile_room > 0) return false;
  const MoveKind kind = game.rules().stages[state.turn().stage].moves[move.rule()].kind;
  return (kind == MoveKind::move || kind == MoveKind::place) &&
         game.engine().position(state).pieces[index_of(move.to())].owner == state.mover();
}

}  // namespace

void look_for_endless_turns(const Game& game) {
  const Rules& rules = game.rules();
  bool can_repeat = false;
  for (std::size_t stage = 0; stage < rules.stages.size(); ++stage) {
    can_repeat = can_repeat || rules.followups_of(stage).contains(stage);
  }
  if (can_repeat) wander(game, [](const State&, std::optional<Move>) { return true; });
}

bool every_move_captures(const Rules& rules) {
  const Game game(rules, {EngineChoice::interpreter});
  const Engine& engine = game.engine();
  const auto pieces = [&](const State& state) {
    int count = 0;
    for (const Piece piece : engine.position(state).pieces) count += piece.count();
    return count;
  };
  std::optional<bool> captures;
  wander(game, [&](const State& state, std::optional<Move> move) {
    if (!move || move->is_throw() || move->kind() == MoveKind::pass ||
        state.turn().phase + 1U < rules.phases)
      return true;
    State next;
    engine.apply(state, *move, next);
    captures = pieces(next) < pieces(state);
    return *captures;
  });
  return captures.value_or(false);
}

std::vector<Finding> smoke_test(const Game& game) {
  const Engine& engine = game.engine();
  if (const Outcome outcome = engine.outcome(engine.start()); outcome.over()) {
    return {
        {false, game.rules().description->at,
         fmt::format(
             "the game is over before its first move: {}; look at that result, and at the `setup`",
             game.text_of(outcome))}};
  }
  const auto deadline = Interruption{}.within(0.5);
  std::vector<Finding> found;
  wander(game, [&](const State& state, std::optional<Move> move) {
    if (!move && !engine.outcome(state).over()) {
      const Error fault = game.dead_end(state);
      found.push_back({false, fault.location(), fault.cause()});
      return false;
    }
    if (found.empty() && move && lands_on_friend(game, state, *move)) {
      found.push_back(
          {false, clause_of(game, state, *move).at,
           fmt::format("{} captures the mover's own piece by landing on it, in position {}; "
                       "`empty`, `step` and `slide` keep to empty cells",
                       game.text_of(*move), game.text_of(state))});
    }
    return !deadline.due();
  });
  return found;
}

}  // namespace abax
