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

// The gates that a step reads.
std::vector<std::uint32_t> inputs_of(const SlicedPly& ply, const Step& step);

}  // namespace abax::compiler::sliced
