// The referee's part that makes one move and runs its effects.
#include <algorithm>

#include "abax/grammar/rules/lookahead.hpp"
#include "abax/interpreter/referee.hpp"

namespace abax {

CellSet Referee::change_board(const Effect& effect, const CellSet& cells, Player side,
                              std::int64_t amount, Trial& trial) const {
  Position& position = trial.scene.position;
  const Player mover = position.turn.mover;
  CellSet changed;
  int captures = 0, theirs = 0;
  for (const Cell cell : cells) {
    Piece& piece = position.pieces[index_of(cell)];
    const Piece old = piece;
    if (effect.kind == Effect::Kind::put) {
      piece = rules_.added(piece, effect.target, side, amount);
    } else if (!piece.present() || (piece.is_pile() && effect.kind == Effect::Kind::transform)) {
      continue;
    } else if (effect.kind == Effect::Kind::convert && piece.is_pile()) {
      if (!rules_.kinds[piece.kind].owner) piece = rules_.added({}, piece.kind, mover, old.count());
    } else if (effect.kind == Effect::Kind::convert) {
      piece = rules_.piece(piece.kind, mover);
    } else if (effect.kind == Effect::Kind::transform) {
      piece = rules_.piece(effect.target, piece.owner == Player::nobody ? mover : piece.owner);
    } else {
      piece = {};
    }
    if (piece == old) continue;
    changed.insert(cell);
    captures += effect.kind == Effect::Kind::convert ? old.count_of(other(mover)) : old.count();
    theirs += rules_.kinds[0].owner ? old.count() : old.count_of(other(mover));
  }
  if (effect.kind == Effect::Kind::capture || effect.kind == Effect::Kind::convert) {
    trial.scene.captured |= changed;
    trial.captures += captures;
    trial.scene.captures += theirs;
  }
  return changed;
}

void Referee::run(const std::vector<Effect>& effects, Trial& trial, const Witness& witness) const {
  for (const Effect& effect : effects) {
    if (!trial.scene.is_stuck && looks_ahead(rules_, effect)) continue;
    Evaluator now(rules_.expressions, trial.scene);
    if (trial.rejected_by || !now.holds(effect.guard)) continue;
    const Player side = effect.player == Expr::none ? Player::first : now.player(effect.player);
    CellSet changed;
    switch (effect.kind) {
      case Effect::Kind::let: trial.scene.locals[effect.target] = now.value(effect.value); break;
      case Effect::Kind::assign:
        trial.scene.position.variables[effect.target][index_of(side)] = now.value(effect.value);
        break;
      case Effect::Kind::proceed: trial.next_stage = effect.target; break;
      case Effect::Kind::reject: trial.rejected_by = effect.clause; break;
      case Effect::Kind::score: trial.score += now.number(effect.value); break;
      default: {
        const std::int64_t amount = effect.amount == Expr::none ? 1 : now.number(effect.amount);
        changed = change_board(effect, now.cells(effect.value), side, amount, trial);
      }
    }
    if (witness) witness(effect, changed);
  }
}

void Referee::make(const MoveRule& rule, Trial& trial, const Witness& witness) const {
  if (rule.kind == MoveKind::pass || rule.kind == MoveKind::choose) return;
  if (rules_.pile_room > 0) return make_on_piles(rule, trial, witness);
  Scene& scene = trial.scene;
  std::vector<Piece>& pieces = scene.position.pieces;
  const Effect displacement{.kind = Effect::Kind::capture, .clause = rule.clause};
  const CellSet taken = change_board(displacement, CellSet(scene.to), Player::first, 1, trial);
  if (witness && !taken.empty()) witness(displacement, taken);
  if (rule.kind == MoveKind::place) {
    pieces[index_of(scene.to)] = rules_.piece(rule.piece, scene.position.turn.mover);
  } else if (rule.kind == MoveKind::move) {
    std::swap(pieces[index_of(scene.from)], pieces[index_of(scene.to)]);
  } else if (rule.kind == MoveKind::bear_off) {
    pieces[index_of(scene.from)] = {};
  }
}

// Of a shared pile, the mover takes up one of his own, and removes one of his opponent's.
void Referee::make_on_piles(const MoveRule& rule, Trial& trial, const Witness& witness) const {
  Scene& scene = trial.scene;
  Player side = scene.position.turn.mover;
  if (rule.kind != MoveKind::place) {
    const bool removes = rule.kind == MoveKind::remove;
    const Cell cell = removes ? scene.to : scene.from;
    Piece& pile = scene.position.pieces[index_of(cell)];
    if (!pile.present()) return;
    if (removes) side = other(side);
    if (pile.count_of(side) == 0) side = other(side);
    pile = rules_.added(pile, 0, side, -1);
    if (removes) {
      scene.captured.insert(cell);
      ++trial.captures;
      if (rules_.kinds[0].owner || side != scene.position.turn.mover) ++scene.captures;
      if (witness) witness({.kind = Effect::Kind::capture, .clause = rule.clause}, CellSet(cell));
    }
    if (rule.kind != MoveKind::move) return;
  }
  Piece& pile = scene.position.pieces[index_of(scene.to)];
  pile = rules_.added(pile, 0, side);
}

Referee::Trial Referee::tried(Scene start, Move move, const Witness& witness) const {
  const Stage& stage = rules_.stages[start.position.turn.stage];
  const MoveRule& rule = stage.moves[move.rule()];
  Trial trial{std::move(start)};
  Scene& scene = trial.scene;
  scene.from = rule.kind == MoveKind::choose ? move.to() : move.from();
  scene.to = move.to();
  scene.locals.resize(rules_.locals);
  Dice& dice = scene.position.dice;
  scene.die = rule.die_among(dice);
  if (rule.die) dice.erase(std::ranges::find(dice, scene.die));
  if (rule.kind == MoveKind::pass) dice.clear();
  run(stage.before, trial, witness);
  make(rule, trial, witness);
  run(rule.effects, trial, witness);
  run(stage.after, trial, witness);
  return trial;
}

}  // namespace abax
