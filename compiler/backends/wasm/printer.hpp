// The IR as a module of WebAssembly, which works on the memory of the program that loads it.
#pragma once

#include <string>
#include <vector>

#include "abax/compiler/ir/module.hpp"

namespace abax::compiler::wasm {

// The runtime's functions that a module imports, as `host.0` and so on, beside `host.memory`. Each
// takes two words and gives one. The second word of `times_seen` is the past's address.
enum class Import : std::uint8_t { nth_bit, scrambled, biased, times_seen, count };

// A function takes the addresses of the state, the list and the past, and at least so many words.
constexpr std::size_t addresses = 3, fewest_words = 2;

struct Printed {
  std::string bytes;
  std::vector<ir::FunctionId> exports;  // each under its place in this list
  std::vector<std::uint64_t> data;      // the code holds its address, so it must not be copied
};

// Throws an `Error` for a function that has more values at once than a browser allows.
Printed print(const ir::Module& module);

}  // namespace abax::compiler::wasm
