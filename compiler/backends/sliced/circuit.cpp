#include "abax/compiler/backends/sliced/circuit.hpp"

#include <algorithm>
#include <set>

namespace abax::compiler::sliced {
namespace {

constexpr std::size_t most_gates = 200'000;

// The tables of a gate's first, second and third input.
constexpr std::array<std::uint8_t, 3> input_tables{0xaa, 0xcc, 0xf0};

std::uint8_t composed(std::uint8_t table, const std::array<std::uint8_t, 3>& inputs) {
  unsigned result = 0;
  for (unsigned row = 0; row < 8; ++row) {
    unsigned index = 0;
    for (unsigned i = 0; i < 3; ++i) index |= (inputs[i] >> row & 1U) << i;
    result |= (table >> index & 1U) << row;
  }
  return static_cast<std::uint8_t>(result);
}

// A gate on these inputs, with no function yet. Gate 0 is left out.
Gate gate_on(std::set<std::uint32_t> inputs) {
  Gate gate;
  inputs.erase(0);
  std::ranges::copy(inputs, gate.inputs.begin());
  return gate;
}

std::uint8_t table_in(const Gate& gate, std::uint32_t input) {
  return input == 0 ? 0 : input_tables[std::ranges::find(gate.inputs, input) - gate.inputs.begin()];
}

}  // namespace

Gate reordered(const Gate& gate, const std::array<std::uint32_t, 3>& inputs) {
  Gate same{0, inputs};
  same.table = composed(gate.table, {table_in(same, gate.inputs[0]), table_in(same, gate.inputs[1]),
                                     table_in(same, gate.inputs[2])});
  return same;
}

const BinaryGate* operation_of(const Gate& gate) {
  static constexpr std::array<BinaryGate, 5> operations{{{0x88, "&", "and", true, false},
                                                         {0xee, "|", "or", true, false},
                                                         {0x66, "^", "xor", true, false},
                                                         {0x22, "& ~", "andn", false, false},
                                                         {0x44, "& ~", "andn", false, true}}};
  const auto* found = std::ranges::find(operations, gate.table, &BinaryGate::table);
  return found != operations.end() ? found : nullptr;
}

Wire Circuit::intern(const Gate& gate) {
  const auto [entry, fresh] = known_.try_emplace(gate, gates.size());
  if (fresh) gates.push_back(gate);
  if (gates.size() > most_gates) throw Unsliceable{"its circuit would be too large"};
  return static_cast<Wire>(2 * entry->second);
}

Wire Circuit::gate(std::uint8_t table, Wire a, Wire b, Wire c) {
  Gate made = gate_on({gate_of(a), gate_of(b), gate_of(c)});
  const auto table_of = [&](Wire wire) -> std::uint8_t {
    return table_in(made, gate_of(wire)) ^ (is_complement(wire) ? 0xff : 0);
  };
  made.table = composed(table, {table_of(a), table_of(b), table_of(c)});
  for (std::size_t i = 0; i < 3; ++i) {
    auto without = input_tables;
    without[i] = 0;
    if (made.inputs[i] == 0 || composed(made.table, without) != made.table) continue;
    made.inputs[i] = 0;
    const auto wire = [&](std::size_t k) { return static_cast<Wire>(2 * made.inputs[k]); };
    return gate(made.table, wire(0), wire(1), wire(2));
  }
  if (made.inputs[2] != 0 && most_inputs_ == 2) {
    // Davio's expansion, under which the sum and the carry of an adder share a gate.
    const Wire without = gate(table, a, b, Wire::off);
    return parity(without, both(c, gate(table ^ table >> 4, a, b, Wire::off)));
  }
  const bool complement = (made.table & 1) != 0;
  if (complement) made.table ^= 0xff;
  const Wire plain = made.inputs[1] == 0 ? static_cast<Wire>(2 * made.inputs[0]) : intern(made);
  return complement ? ~plain : plain;
}

Wire Circuit::any(const Wires& wires) {
  Wire found = Wire::off;
  for (const Wire wire : wires) found = either(found, wire);
  return found;
}

void Circuit::pack(const Wires& outputs) {
  if (most_inputs_ == 2) return;
  std::vector<int> users(gates.size());
  for (const Wire output : outputs) users[gate_of(output)] += 2;
  for (std::size_t i = gates.size(); i-- > 0;) {
    for (const std::uint32_t input : gates[i].inputs) users[input] += users[i] > 0 ? 1 : 0;
  }
  const auto take_in = [&](Gate& gate, std::uint32_t input) {
    const Gate& inner = gates[input];
    if (input == 0 || users[input] != 1 || inner.port.kind != Port::Kind::none) return false;
    std::set<std::uint32_t> inputs(gate.inputs.begin(), gate.inputs.end());
    inputs.erase(input);
    inputs.insert(inner.inputs.begin(), inner.inputs.end());
    if (inputs.size() - inputs.count(0) > 3) return false;
    Gate joined = gate_on(inputs);
    std::array<std::uint8_t, 3> below{}, above{};
    for (std::size_t k = 0; k < 3; ++k) below[k] = table_in(joined, inner.inputs[k]);
    for (std::size_t k = 0; k < 3; ++k) {
      above[k] =
          gate.inputs[k] == input ? composed(inner.table, below) : table_in(joined, gate.inputs[k]);
      if (std::ranges::count(inner.inputs, gate.inputs[k]) != 0) --users[gate.inputs[k]];
    }
    joined.table = composed(gate.table, above);
    gate = joined;
    return true;
  };
  for (std::size_t i = 0; i < gates.size(); ++i) {
    Gate& gate = gates[i];
    while (users[i] > 0 && (take_in(gate, gate.inputs[2]) || take_in(gate, gate.inputs[1]) ||
                            take_in(gate, gate.inputs[0]))) {
    }
  }
}

}  // namespace abax::compiler::sliced
