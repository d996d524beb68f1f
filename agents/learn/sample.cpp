#include <algorithm>

#include "abax/grammar/rules/symmetry.hpp"
#include "abax/lab/learn/geometry.hpp"

namespace abax::learn {
namespace {

constexpr std::uint64_t most_surveyed = 30, fewest_surveyed = 4;
constexpr int longest = 2000;

// The same move in whatever order an engine lists them.
Move any_of(const Moves& moves, Random& random) {
  const std::uint64_t salt = random.next();
  Move chosen;
  std::uint64_t highest = 0;
  for (const Move move : moves) {
    const std::uint64_t lot = scrambled(salt + move.bits());
    if (lot < highest) continue;
    highest = lot;
    chosen = move;
  }
  return chosen;
}

std::vector<Position> random_positions(const Engine& engine, std::uint64_t games) {
  std::vector<Position> positions;
  Random random(1);
  for (std::uint64_t game = 0; game < games; ++game) {
    State state = engine.start();
    for (int ply = 0; ply < longest; ++ply) {
      const Moves moves = engine.legal_moves(state);
      if (!moves.empty() && moves[0].is_throw()) {
        engine.apply(state, sampled_throw(engine.throws(state), random), state);
        continue;
      }
      if (moves.empty() || random.below(ply < 60 ? 10 : 100) == 0)
        positions.push_back(engine.position(state));
      if (moves.empty()) break;
      engine.apply(state, any_of(moves, random), state);
    }
  }
  return positions;
}

// Whether the position and its image have the same result and moves, and one move the same effect.
bool plays_alike(const Rules& rules, const Engine& engine, const Symmetry& symmetry,
                 const Position& position, Random& random) {
  State state = engine.load(position), image = engine.load(symmetry.position(rules, position));
  Result result = engine.outcome(state).result;
  if (result < Result::draw) result = win_for(symmetry(static_cast<Player>(result)));
  if (result != engine.outcome(image).result) return false;
  const Moves moves = engine.legal_moves(state);
  std::uint64_t difference = 0;
  for (const Move move : moves) difference += combined(0, symmetry(move).bits());
  for (const Move move : engine.legal_moves(image)) difference -= combined(0, move.bits());
  if (difference != 0 || moves.empty()) return difference == 0;
  const Move move = any_of(moves, random);
  engine.apply(state, move, state);
  engine.apply(image, symmetry(move), image);
  return symmetry.position(rules, engine.position(state)).pieces == engine.position(image).pieces;
}

}  // namespace

Survey survey_of(const Rules& rules, const Engine& engine) {
  const std::vector<Position> positions =
      random_positions(engine, std::max(fewest_surveyed, most_surveyed / dearness_of(rules)));
  std::vector<int> counts;
  for (const Position& position : positions) {
    if (position.turn.phase < rules.main_phase()) continue;
    counts.push_back(static_cast<int>(std::ranges::count_if(position.pieces, [](Piece piece) {
      return piece.present() && piece.owner != Player::nobody;
    })));
  }
  Survey survey;
  if (!counts.empty()) {
    survey.fewest_pieces = std::ranges::min(counts);
    survey.most_pieces = std::ranges::max(counts);
  }
  const bool same_pieces = std::ranges::all_of(rules.kinds, [](const PieceKind& kind) {
    return kind.owner.value_or(Player::nobody) == Player::nobody;
  });
  for (Symmetry symmetry : symmetries_of(rules)) {
    for (const bool swaps_sides : {false, true}) {
      if (swaps_sides && !same_pieces) continue;
      symmetry.swaps_sides = swaps_sides;
      Random random(1);
      const auto alike = [&](const Position& position) {
        return plays_alike(rules, engine, symmetry, position, random);
      };
      if (std::ranges::all_of(positions, alike))
        survey.mirrors.push_back({symmetry.images, swaps_sides});
    }
  }
  return survey;
}

}  // namespace abax::learn
