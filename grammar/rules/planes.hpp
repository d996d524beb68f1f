// The sets and numbers that make up a position.
#pragma once

#include <vector>

#include "abax/engine/plane.hpp"
#include "abax/grammar/rules/rules.hpp"

namespace abax {

// The kinds of piece, then the variables. What each side has of its own gives two planes: the
// mover's and then the opponent's.
inline std::vector<Plane> planes_of(const Rules& rules) {
  std::vector<Plane> planes;
  const auto add = [&](Plane plane, bool each_side) {
    plane.view = each_side ? Plane::View::mover : Plane::View::shared;
    planes.push_back(plane);
    plane.view = Plane::View::opponent;
    if (each_side) planes.push_back(plane);
  };
  for (std::size_t i = 0; i < rules.kinds.size(); ++i) add({true, i}, !rules.kinds[i].owner);
  for (std::size_t i = 0; i < rules.variables.size(); ++i) {
    const Variable& variable = rules.variables[i];
    add({.source = i, .holds_cells = variable.holds_cells()}, variable.each_side);
  }
  return planes;
}

}  // namespace abax
