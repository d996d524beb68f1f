// A circuit of gates with two or three inputs, folded and shared as it is built. A wire carries one
// bit of every game in a pool.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

namespace abax::compiler::sliced {

// Twice a gate's number, and one more for its complement. Gate 0 is always off.
enum class Wire : std::uint32_t { off, on };
using Wires = std::vector<Wire>;

constexpr Wire operator~(Wire wire) {
  return static_cast<Wire>(static_cast<std::uint32_t>(wire) ^ 1);
}
constexpr std::uint32_t gate_of(Wire wire) { return static_cast<std::uint32_t>(wire) / 2; }
constexpr bool is_complement(Wire wire) { return static_cast<std::uint32_t>(wire) % 2 != 0; }

// A plane of bits in memory.
struct Port {
  enum class Kind : std::uint8_t { none, state, active, total, rank, report, gain };

  Kind kind = Kind::none;
  std::size_t word = 0, bit = 0;

  friend auto operator<=>(const Port&, const Port&) = default;
};

struct Gate {
  // Bit a + 2b + 4c is the output for those inputs. An input that is not used is gate 0.
  std::uint8_t table = 0;
  std::array<std::uint32_t, 3> inputs{};
  Port port = {};  // that it reads instead

  friend auto operator<=>(const Gate&, const Gate&) = default;
};

// The same function, with its inputs in this order.
Gate reordered(const Gate& gate, const std::array<std::uint32_t, 3>& inputs);

// What a gate of two inputs does. One that `swaps` complements its first input, not its second.
struct BinaryGate {
  std::uint8_t table;
  std::string_view sign, mnemonic;
  bool commutes, swaps;
};

// Null unless the gate depends on just its first two inputs.
const BinaryGate* operation_of(const Gate& gate);

// Thrown for rules that make no circuit, or too large a one.
struct Unsliceable {
  const char* cause;
};

class Circuit {
 public:
  std::vector<Gate> gates{Gate{}};  // inputs come before their users

  explicit Circuit(int most_inputs) : most_inputs_(most_inputs) {}

  int most_inputs() const { return most_inputs_; }
  Wire input(const Port& port) { return intern({.port = port}); }
  Wire gate(std::uint8_t table, Wire a, Wire b, Wire c);
  Wire both(Wire a, Wire b) { return gate(0x88, a, b, Wire::off); }
  Wire either(Wire a, Wire b) { return gate(0xee, a, b, Wire::off); }
  Wire parity(Wire a, Wire b, Wire c = Wire::off) { return gate(0x96, a, b, c); }
  Wire majority(Wire a, Wire b, Wire c) { return gate(0xe8, a, b, c); }
  Wire choose(Wire condition, Wire yes, Wire no) { return gate(0xd8, condition, yes, no); }
  // Adds a term to a sum of products.
  void or_both(Wire& sum, Wire a, Wire b) { sum = either(sum, both(a, b)); }
  Wire any(const Wires& wires);

  // If gates may have three inputs, lets each take in those that only it uses, while three suffice.
  // Nothing can be added afterwards.
  void pack(const Wires& outputs);

 private:
  Wire intern(const Gate& gate);

  int most_inputs_;
  std::map<Gate, std::uint32_t> known_;
};

}  // namespace abax::compiler::sliced
