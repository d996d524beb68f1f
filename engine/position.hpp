#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "abax/engine/cell_set.hpp"
#include "abax/engine/types.hpp"

namespace abax {

// What a cell holds.
struct Piece {
  static constexpr std::uint8_t no_kind = 255;

  std::uint8_t kind = no_kind;
  Player owner = Player::nobody;  // `first`, where both sides share a pile
  // Only of a piled kind: how many are not the second player's, and how many are.
  std::array<std::uint8_t, 2> pile{};

  bool present() const { return kind != no_kind; }
  int count() const { return is_pile() ? pile[0] + pile[1] : present(); }
  int count_of(Player side) const {
    if (!is_pile()) return present() && owner == side;
    return side == Player::second ? pile[1] : owner == side ? pile[0] : 0;
  }
  bool is_pile() const { return pile[0] + pile[1] != 0; }
  // The same pile with `count` pieces like `one`, whatever else it holds.
  Piece with(Piece one, int count) const {
    Piece changed = *this;
    changed.kind = one.kind;
    changed.pile[one.owner == Player::second ? 1 : 0] = static_cast<std::uint8_t>(count);
    if (one.owner != Player::second) changed.owner = one.owner;
    if (changed.pile[0] == 0) changed.owner = Player::second;
    return changed.is_pile() ? changed : Piece{};
  }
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
  Dice dice = {};  // those still to play

  friend bool operator==(const Position&, const Position&) = default;
};

}  // namespace abax
