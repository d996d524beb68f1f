// Puts a circuit's gates in an order that keeps few wires alive, and so in registers.
#pragma once

#include "abax/compiler/backends/sliced/sliced_ply.hpp"

namespace abax::compiler::sliced {

struct Step {
  enum class Kind : std::uint8_t { gate, output, draw };

  Kind kind;
  std::uint32_t index = 0;  // of the gate or the output
};

// A plane of the state is written only after all that reads it. Gates that only read a port are
// left out.
std::vector<Step> schedule(const SlicedPly& ply);

}  // namespace abax::compiler::sliced
