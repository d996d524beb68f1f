// Learns weights by TD(lambda), in games where each side looks one ply ahead.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "abax/agents/learn/scorer.hpp"

namespace abax::learn {

struct Checkpoint {
  std::uint64_t work = 0, games = 0, positions = 0;
  std::shared_ptr<const Model> model;
};

// Is shown the model before training and whenever it changes. Returns false to stop.
using Watcher = std::function<bool(const Checkpoint&)>;

// Only integers are used, on one thread, so every engine and processor gives the same
// weights. The result has no model if the watcher stopped it.
Checkpoint train(const Engine& engine, const std::shared_ptr<const Patterns>& patterns,
                 const Training& training, std::optional<std::uint8_t> sought,
                 const Watcher& watcher);

// The move with the best score, and that score. `next` is room to work in.
std::pair<Move, int> best_at_one_ply(const Engine& engine, Scorer& scorer, const State& state,
                                     const Moves& moves, Random& random, State& next);

// In plies. Self-play stops here, and scores the lead in pieces as it did before training.
std::size_t longest_game(const Geometry& geometry);

}  // namespace abax::learn
