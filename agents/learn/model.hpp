// Learnt weights, laid out for search.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "abax/agents/learn/patterns.hpp"
#include "abax/engine/best_move.hpp"

namespace abax::learn {

constexpr int score_unit = 1024;
constexpr int first_piece_value = 256;  // what a piece of lead scores before anything is learnt
constexpr int won = 1'000'000;          // the score of a won game
constexpr int certain = 32'768;         // the expected result of a sure win

// x / sqrt(1 + x * x), where x is in `score_unit`s. It stays short of `certain`.
int expected_result(int score);

using Weights = std::vector<std::array<std::int16_t, stages>>;

// One for each mover and stage. Sums wrap around, so taking a term away undoes it exactly.
using Lanes = std::uint16_t __attribute__((vector_size(2 * stages * sizeof(std::uint16_t))));

// Any number of threads may share one.
class Model {
 public:
  // `sought` is the only ending that is paid in full, if there is one.
  Model(std::shared_ptr<const Patterns> patterns, Weights weights,
        std::optional<std::uint8_t> sought);

  const Patterns& patterns() const { return *patterns_; }
  const Weights& weights() const { return weights_; }
  const Lanes* table() const { return table_.data(); }  // by entry

  int score_of(Outcome outcome, Player side) const {
    return sign_for(side, outcome) * (sought_ && outcome.reason != *sought_ ? score_unit / 4 : won);
  }

 private:
  std::shared_ptr<const Patterns> patterns_;
  Weights weights_;
  std::optional<std::uint8_t> sought_;
  std::vector<Lanes> table_;
};

}  // namespace abax::learn
