#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "abax/engine/cell_set.hpp"
#include "abax/engine/types.hpp"

namespace abax {

struct Piece {
  static constexpr std::uint8_t no_kind = 255;

  std::uint8_t kind = no_kind;
  Player owner = Player::nobody;

  bool present() const { return kind != no_kind; }
  friend bool operator==(Piece, Piece) = default;
};

// The value of a declared piece of state: it uses one member, and leaves the other at rest.
struct Stored {
  std::int64_t number = 0;
  CellSet cells;

  friend bool operator==(const Stored&, const Stored&) = default;
};

// A moment of a game in a form that no engine owns. It carries no history.
struct Position {
  std::vector<Piece> pieces;                     // by cell
  std::vector<std::array<Stored, 2>> variables;  // by side; shared ones use the first
  Turn turn;

  friend bool operator==(const Position&, const Position&) = default;
};

}  // namespace abax
