// Training starts from the game's own evaluation, since a long game may be decided too late to
// learn from nothing.
#pragma once

#include "abax/agents/learn/model.hpp"

namespace abax::learn {

// The game's own evaluation, in `score_unit`s.
class Prior {
 public:
  Prior(const Rules& rules, const Engine& engine, const Shape& shape);

  int score(const State& state, std::size_t team) const;
  // They take the evaluation for a sum over the counters, and over the lead or else the cells. All
  // the units start at random, but in pairs that cancel.
  Weights first_weights(Random& random) const;

 private:
  static constexpr std::int64_t parts = 12;  // of a point, which several windows may share

  // In points, by team. Between two, as each would see it with the move.
  using Worth = BySeat<std::int64_t>;

  std::int64_t points(const State& state, std::size_t team) const;
  Worth worth_of(const Geometry::Feature& what, Cell cell) const;
  // Returns the least by which a cell differs from the mean, or 0 if none does.
  std::int64_t add_worths_of_cells();
  int scaled(std::int64_t points, std::int64_t divisor = 1) const;

  const Rules& rules_;
  const Engine& engine_;
  const Shape& shape_;
  std::vector<std::pair<int, Worth>> worths_;  // by entry, in `parts`
  std::int64_t lead_ = 0;                      // the worth of each piece of it
  std::int64_t points_in_ten_units_ = 0;
  int level_ = 0;  // the score of an even share
};

}  // namespace abax::learn
