#include "abax/lab/reach/distance.hpp"

#include <algorithm>

#include "abax/compiler/analysis/execute.hpp"

namespace abax {
namespace {

bool moves_only_own_pieces(const Rules& rules) {
  const compiler::StateLayout layout(rules);
  compiler::Algebra algebra(rules, layout);
  for (const Stage& stage : rules.stages) {
    for (const Player mover : {Player::first, Player::second}) {
      const compiler::Change change = compiler::execute(algebra, stage, mover);
      for (std::size_t i = 0; i < stage.moves.size(); ++i) {
        const MoveRule& rule = stage.moves[i];
        if (rule.kind == MoveKind::place && rules.piece(rule.piece, mover).owner != mover)
          return false;
        for (std::size_t plane = 0; rule.kind == MoveKind::move && plane < layout.planes();
             ++plane) {
          const bool own = layout.owner(layout.slots()[plane], mover) == mover;
          if (!own && !algebra.prover.disjoint(change.offers[i].cells, algebra.slot(plane)))
            return false;
        }
      }
    }
  }
  return true;
}

bool is_held_by(Piece piece, Player side) { return piece.present() && piece.owner == side; }

}  // namespace

Distance::Distance(const Rules& rules, std::vector<Piece> target)
    : rules_(rules), target_(std::move(target)) {
  // A throw is a ply that moves nothing, and one pile can fill many cells.
  const auto chooses = [](const Stage& stage) {
    return std::ranges::count(stage.moves, MoveKind::choose, &MoveRule::kind) != 0;
  };
  fills_one_cell_ =
      !rules.has_dice() && rules.pile_room == 0 && std::ranges::none_of(rules.stages, chooses);
  const bool kinds_have_owners = std::ranges::any_of(
      rules.kinds, [](const PieceKind& kind) { return kind.owner.has_value(); });
  for (const Stage& stage : rules.stages) {
    for (const Effect* effect : stage.all_effects()) {
      const Effect::Kind kind = effect->kind;
      if (kind == Effect::Kind::put || kind == Effect::Kind::convert ||
          (kind == Effect::Kind::transform && kinds_have_owners)) {
        fills_one_cell_ = false;
      }
      if (kind == Effect::Kind::proceed) takes_turns_ = false;
    }
  }
  takes_turns_ = fills_one_cell_ && takes_turns_ && moves_only_own_pieces(rules);
  for (std::size_t phase = 0; phase < rules.phases; ++phase) {
    std::set<std::size_t> stages = rules.followups_of(phase);
    stages.insert(phase);
    for (const std::size_t stage : stages) {
      if (std::ranges::count(rules.stages[stage].moves, MoveKind::place, &MoveRule::kind) != 0)
        placing_phases_ = phase + 1;
    }
  }
}

Distance::Gap Distance::gap_of(const std::vector<Piece>& pieces) const {
  Gap gap;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const Piece piece = pieces[i], wanted = target_[i];
    if (piece == wanted) continue;
    ++gap.differing;
    if (piece.present()) ++gap.spare[index_of(piece.owner)];
    if (!wanted.present()) continue;
    --gap.spare[index_of(wanted.owner)];
    gap.missing[index_of(wanted.owner)] += !is_held_by(piece, wanted.owner);
  }
  return gap;
}

std::optional<int> Distance::at_least(const Gap& gap, Turn turn) const {
  int plies = std::min(gap.differing, 1);
  if (!fills_one_cell_) return plies;
  if (turn.phase >= placing_phases_ && std::ranges::min(gap.spare) < 0) return std::nullopt;
  plies = std::max(plies, gap.missing[0] + gap.missing[1] + gap.missing[2]);
  if (!takes_turns_) return plies;
  // Each phase that is yet to begin may give one side two moves in a row.
  const int doubled = static_cast<int>(rules_.phases) - 1 - turn.phase;
  const int own = gap.missing[index_of(turn.mover)],
            others = gap.missing[index_of(other(turn.mover))];
  return std::max(plies, std::max(2 * own - 1, 2 * others) - doubled);
}

int Distance::at_least_by(const Position& position, Gap gap, Move move) const {
  if (!fills_one_cell_) return 1;
  Turn turn = position.turn;
  if (move.kind() == MoveKind::move || move.kind() == MoveKind::place) {
    const Player side =
        move.kind() == MoveKind::move
            ? position.pieces[index_of(move.from())].owner
            : rules_.piece(rules_.stages[turn.stage].moves[move.rule()].piece, turn.mover).owner;
    const std::size_t to = index_of(move.to());
    int& missing = gap.missing[index_of(side)];
    missing -= is_held_by(target_[to], side) && !is_held_by(position.pieces[to], side);
    missing += move.kind() == MoveKind::move && is_held_by(target_[index_of(move.from())], side);
  }
  // Effects can only take pieces away, which brings no side nearer.
  turn.mover = other(turn.mover);
  return 1 + at_least({gap.missing}, turn).value();
}

}  // namespace abax
