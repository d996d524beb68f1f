// From expressions to a circuit. A set is a wire for each cell, so a step only renames wires.
#pragma once

#include "abax/compiler/analysis/algebra.hpp"
#include "abax/compiler/backends/sliced/numbers.hpp"

namespace abax::compiler::sliced {

// Of a number in the state. One with a wide range seldom uses it, and a game in which it has more
// bits is left to the lanes.
inline std::size_t bits_read(const Slot& slot, const Node& range) {
  constexpr std::size_t usual = 10;
  return !slot.holds_cells && !slot.limit && range.high >> usual != 0 ? usual : 64;
}

// Each method throws `Unsliceable` for what needs a loop or a table.
class Slicer {
 public:
  Slicer(Algebra& algebra, Circuit& circuit) : algebra_(algebra), circuit_(circuit) {}

  // The move, which must be set before anything that reads it is asked for.
  Wires from, to;
  Number rule;

  // By the cell's place in the lattice.
  const Wires& cells(Expr e);
  const Number& number(Expr e);
  Wire truth(Expr e) { return number(e)[0]; }
  Wires follow(const Wires& start, Expr path);
  Wires nothing() const { return {algebra_.rules.board.size(), Wire::off}; }
  Port port_of(const Slot& slot, Cell cell) const;

 private:
  Wires worked_out_cells(Expr e);
  Number worked_out_number(const Node& node);
  Number of_two(const Node& node);
  Wires each(std::uint8_t table, Wires a, const Wires& b, Wire c = Wire::off);
  Wires slid(const Wires& start, Expr path);

  Algebra& algebra_;
  Circuit& circuit_;
  std::map<Expr, Wires> sets_;
  std::map<Expr, Number> numbers_;
};

}  // namespace abax::compiler::sliced
