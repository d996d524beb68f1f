// Where on the board the pieces go.
#pragma once

#include <map>
#include <unordered_map>
#include <utility>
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

void add_traffic(Traffic& into, const Traffic& more);

// The straight ways across a board: its drawn lines, or else its ranks, files and diagonals.
class Routes {
 public:
  explicit Routes(const Board& board) : board_(board) {}

  // The cells from one to the other, both included. None if they are not in line.
  std::vector<Cell> between(Cell from, Cell to) const;
  // Every cell, then each line along the board's axes, and any other that has traffic.
  std::vector<Place> places(const Traffic& traffic) const;

 private:
  const Board& board_;
};

// The cell, or each step of the line. None if this board lacks it.
std::vector<Place> places_of(const WornPlace& worn, const Board& board);

class MoveCounter {
 public:
  void add(const Moves& moves);
  Traffic traffic(const Routes& routes) const;

 private:
  std::unordered_map<std::uint32_t, std::uint64_t> moves_;  // by their ends
};

}  // namespace abax::study
