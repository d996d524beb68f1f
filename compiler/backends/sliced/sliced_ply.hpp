// One random ply as a circuit. It makes the same draw as words/candidates.hpp does.
#pragma once

#include "abax/compiler/backends/sliced/circuit.hpp"
#include "abax/compiler/plan/program.hpp"

namespace abax::compiler::sliced {

struct Output {
  Port port;
  Wire wire;
};

// The bits of a `report`, in the order of the runtime's own.
enum class Report : std::uint8_t { moved, rejected, halted, review };

struct SlicedPly {
  Circuit circuit;
  std::vector<Output> outputs = {};  // the total comes first, and the rank is drawn from it
  std::size_t total_bits = 0, gain_bits = 0;
};

// Throws `Unsliceable`.
SlicedPly sliced_ply(Program& program, std::size_t phase, Player mover, int gate_inputs);

}  // namespace abax::compiler::sliced
