// Where on the board the pieces go.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "abax/engine/engine.hpp"
#include "abax/grammar/rules/board.hpp"
#include "abax/study/plan/study.hpp"

namespace abax::study {

// A cell, or the line between two neighbours.
struct Place {
  Cell from = Cell::none, to = Cell::none;  // the same for a cell, and otherwise in order

  static Place between(Cell a, Cell b) { return {std::min(a, b), std::max(a, b)}; }
  static Place numbered(std::uint32_t number) {
    return {cell_at(number >> 10), cell_at(number & 1023)};
  }
  std::uint32_t number() const {
    return static_cast<std::uint32_t>(index_of(from) << 10 | index_of(to));
  }
  bool is_cell() const { return from == to; }
};

// By `Place::number`: the moves that ended on or crossed each cell, and that ran along each line.
using Traffic = std::map<std::uint32_t, std::uint64_t>;

// Every cell, then each line along the board's axes, and any other that has traffic.
std::vector<Place> places_on(const Board& board, const Traffic& traffic);
// The cell, or each step of the line. None if this board lacks it.
std::vector<Place> places_of(const WornPlace& worn, const Board& board);

// Moves by their two ends, as a `Place::number`. They are quicker to count than traffic.
using MoveCounts = std::unordered_map<std::uint32_t, std::uint64_t>;

void count_moves(MoveCounts& counts, const Moves& moves);
Traffic traffic_of(const MoveCounts& counts, const Board& board);

}  // namespace abax::study
