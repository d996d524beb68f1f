// Arithmetic as circuits.
#pragma once

#include "abax/compiler/backends/sliced/circuit.hpp"

namespace abax::compiler::sliced {

// In two's complement, lowest bit first. The last wire is the sign, and stands for all higher bits.
struct Number {
  Wires bits{Wire::off};

  static Number constant(std::int64_t value);
  static Number natural(Wires digits);

  Wire operator[](std::size_t i) const { return i < bits.size() ? bits[i] : bits.back(); }
  // The same value, given that it lies in this range.
  Number within(std::int64_t low, std::int64_t high) const;
};

Number count(Circuit& circuit, const Wires& wires);
Number add(Circuit& circuit, const Number& a, const Number& b);
Number subtract(Circuit& circuit, const Number& a, const Number& b);
Number multiply(Circuit& circuit, const Number& a, const Number& b);
Number choose(Circuit& circuit, Wire condition, const Number& yes, const Number& no);
Wire less(Circuit& circuit, const Number& a, const Number& b);
Wire equal(Circuit& circuit, const Number& a, const Number& b);

// One of some alternatives that each take up a number of ranks.
struct Alternative {
  Number size;
  std::int64_t most;
};
struct Selection {
  Wires chosen;  // by alternative
  Number rank;   // within it
};
Selection select_by_rank(Circuit& circuit, Number rank,
                         const std::vector<Alternative>& alternatives);

}  // namespace abax::compiler::sliced
