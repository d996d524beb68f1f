// Which of a function's locals holds each of its values.
#pragma once

#include <vector>

#include "abax/compiler/ir/module.hpp"

namespace abax::compiler::wasm {

struct Locals {
  std::vector<std::size_t> of_value;
  std::size_t end = 0;  // past the last that is used
};

// Parameters keep their order from `first` on, and the rest begin at `first_free`. A local serves
// another value once its own is no longer needed, since each one slows a browser's first compiler.
Locals locals_of(const ir::Function& function, std::size_t first, std::size_t first_free);

}  // namespace abax::compiler::wasm
