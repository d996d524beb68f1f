// Learns weights by TD(lambda), in games where each side looks one ply ahead.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "abax/agents/learn/scorer.hpp"
#include "abax/agents/learn/training.hpp"

namespace abax::learn {

struct Checkpoint {
  std::uint64_t work = 0, games = 0, positions = 0;
  std::shared_ptr<const Model> model;
};

// Only integers are used, on one thread, so every engine and processor gives the same weights.
// `goes_on` is shown the model before training and whenever it changes. If that returns false, the
// result has no model.
Checkpoint train(const Rules& rules, const Engine& engine, const Training& training,
                 std::optional<std::uint8_t> sought,
                 const std::function<bool(const Checkpoint&)>& goes_on);

// The move with the best score, and that score. `next` is room to work in.
std::pair<Move, int> best_at_one_ply(const Engine& engine, Scorer& scorer, const State& state,
                                     const Moves& moves, Random& random, State& next);

// In plies. Self-play stops here, and scores the lead in pieces as it did before training.
std::uint32_t longest_game(const Geometry& geometry);

}  // namespace abax::learn
