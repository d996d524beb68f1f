#pragma once

#include "abax/compiler/runtime/abi.hpp"

namespace abax::compiler {

// Stands between an engine and its kernel's batches, where there is more than one way to play
// them. Any number of threads may share it.
class BatchPlayer {
 public:
  virtual ~BatchPlayer() = default;

  virtual void play(const kernel::Kernel& kernel, kernel::Batch batch) = 0;
  // As `Engine::expect_playouts`.
  virtual void expect(double seconds) = 0;
};

}  // namespace abax::compiler
