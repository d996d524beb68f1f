#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "abax/engine/cell_set.hpp"
#include "abax/grammar/rules/expressions.hpp"

namespace abax {

struct Coordinates {
  double x = 0, y = 0;  // y grows upward
};

// Cells on a lattice of files and ranks, some perhaps absent, joined by lines.
struct Board {
  enum class Shape : std::uint8_t { squares, hexes, lines };

  // A ring that is drawn round.
  struct Circle {
    std::size_t line = 0;
    Coordinates centre;
    double radius = 0;
  };

  Shape shape = Shape::squares;
  int width = 0, height = 0;
  CellSet cells;
  std::vector<std::string> names;        // by cell
  std::vector<Coordinates> drawn_at;     // by cell
  std::vector<std::vector<Cell>> lines;  // as entered, for a drawn board
  std::vector<Direction> axes;           // one way along each family of lines
  bool crossings = false;                // a grid whose pieces stand where its lines cross
  bool pits = false;                     // its cells hold piles that belong to neither side
  std::vector<Circle> circles;
  CellSet left_out;  // the points that the options take away, which keep their names and places

  static Board lattice(Shape shape, int width, int height, const CellSet& absent = {});

  std::size_t size() const { return static_cast<std::size_t>(width) * height; }
  // Files and ranks count from 0. `Cell::none` where there is no such cell.
  Cell at(std::int64_t file, std::int64_t rank) const;
  Cell named(std::string_view name) const;
  bool leaves_out(std::string_view name) const;
  int file_of(Cell cell) const { return static_cast<int>(index_of(cell)) % width; }
  int rank_of(Cell cell) const { return static_cast<int>(index_of(cell)) / width; }
  const std::string& name_of(Cell cell) const { return names[index_of(cell)]; }
  // Whether each cell is called after its file and rank, as `c3` is.
  bool has_lattice_names() const;
  Direction offset(std::int64_t files, std::int64_t ranks) const;

  // Sets `axes` from `lines`. Lines that meet go in different axes, so that a path that keeps its
  // direction keeps its line.
  void derive_axes();
};

// Reads a name such as `c10` as a file and a rank, from 0.
bool is_lattice_name(std::string_view name, int& file, int& rank);

}  // namespace abax
