// What a diagram of a game with dice or piles shows beside its board.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "abax/grammar/rules/rules.hpp"

namespace abax {

// A number that each side keeps, such as its pieces in hand or its score.
struct SideCount {
  std::string name;   // of the state
  std::string label;  // "in hand", "on the bar", "score"
  std::array<std::int64_t, 2> values;
};

// None for a game with neither dice nor piles.
std::vector<SideCount> side_counts(const Rules& rules, const Position& position);

// One step of a track. A step that both sides' tracks take is `nobody`'s.
struct Stride {
  Cell from, to;
  Player side;
};

std::vector<Stride> strides_of(const Rules& rules);

}  // namespace abax
