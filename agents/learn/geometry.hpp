// All that a learner is told about a game's board and state.
#pragma once

#include <cstdint>
#include <vector>

#include "abax/engine/plane.hpp"
#include "abax/engine/types.hpp"

namespace abax::learn {

// What random play shows about a game.
struct Survey {
  // A symmetry under which play could not be told from the game itself.
  struct Mirror {
    std::vector<Cell> images;  // by cell
    bool swaps_sides = false;
  };

  int fewest_pieces = 0, most_pieces = 0;  // of the two sides together, after the opening
  std::vector<Mirror> mirrors;
};

struct Geometry {
  // A plane by fixed side, as a `PlaneReader` takes it.
  struct Feature {
    Plane plane;
    Player owner = Player::nobody;
    std::size_t twin = 0;    // its place in the same list once the sides are swapped
    Cell cell = Cell::none;  // whose pile a gauge counts
    int steps_left = 0;      // in a race, for each piece that a gauge counts to bear off
  };
  // Windows of one shape. Their weights are in a table that they share, one each, or both.
  struct Family {
    std::vector<std::vector<Cell>> windows;
    bool shared = false, local = false;
  };

  // Stands in a window for the nearest piece that is seen from a cell along one of `ways`.
  static constexpr std::size_t sights_apart = index_of(Cell::none) + 1;
  static Cell sight(std::size_t way, Cell from) {
    return cell_at((way + 1) * sights_apart + index_of(from));
  }

  std::size_t cells = 0;        // of the lattice
  std::vector<Feature> pieces;  // what can stand on a cell; piles by size, then by side
  std::vector<Feature> gauges;  // state that is read as a number; a set counts its cells
  std::vector<Family> families;
  // The next cell in each direction that pieces slide. Each even one is followed by its opposite.
  std::vector<std::vector<Cell>> ways;
  // The binary digits of each side's piles, lowest first, or of nobody's. The gauges that count
  // them come last, by cell and then by side.
  std::vector<std::vector<Plane>> piles;
  bool dice = false;
  bool starts_by_material = true;  // not where pieces race or are sown
  std::uint8_t main_phase = 0;
  std::uint64_t move_work = 0;  // what training is charged for making a move and testing its end

  bool is_race() const { return dice && !starts_by_material; }
};

}  // namespace abax::learn
