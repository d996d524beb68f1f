#pragma once

#include <cstddef>
#include <cstdint>

namespace abax {

// One set or number of a position, as the mover sees it.
struct Plane {
  enum class View : std::uint8_t { shared, mover, opponent };

  bool is_piece = false;
  std::size_t source = 0;  // the kind or the variable
  View view = View::shared;
  bool holds_cells = true;
  int digit = -1;       // of a piled kind: only the cells whose count has this binary digit
  bool is_die = false;  // the number of dice still to play that show `source`
};

}  // namespace abax
