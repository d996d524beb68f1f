#include "abax/engine/engine.hpp"

#include "abax/engine/random.hpp"

namespace abax {

Playout Engine::playout(State& state, std::uint64_t seed, std::uint32_t max_plies,
                        Moves* log) const {
  Random random(seed);
  Playout played;
  Moves moves;
  for (;; ++played.plies) {
    played.outcome = outcome(state);
    if (played.outcome.over() || played.plies == max_plies) return played;
    offered_moves(state, moves);
    if (moves.empty()) return played;
    const Move move = moves[random.below(moves.size())];
    if (log != nullptr) log->push_back(move);
    played.captures += apply(state, move, state);
  }
}

void Engine::playouts(const State& state, std::uint64_t first_seed, std::uint32_t max_plies,
                      std::span<Playout> results) const {
  State scratch;
  for (Playout& result : results) {
    scratch = state;
    result = playout(scratch, first_seed++, max_plies, nullptr);
  }
}

Moves Engine::legal_moves(const State& state) const {
  Moves moves;
  if (!outcome(state).over()) offered_moves(state, moves);
  return moves;
}

}  // namespace abax
