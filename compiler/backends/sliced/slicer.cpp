#include "abax/compiler/backends/sliced/slicer.hpp"

#include <bit>

namespace abax::compiler::sliced {
namespace {

// Tables for `Circuit::gate`.
constexpr std::uint8_t a_and_b = 0x88, a_or_b = 0xee, a_not_b = 0x22, a_if_c_else_b = 0xac;

constexpr Unsliceable needs_a_loop{"a rule needs a flood, a loop or a distance decided in play"};

}  // namespace

Port Slicer::port_of(const Slot& slot, Cell cell) const {
  const BoardLayout& board = algebra_.layout.board();
  return {Port::Kind::state, slot.first_word + board.word_of(cell),
          static_cast<std::size_t>(board.bit_of(cell))};
}

const Wires& Slicer::cells(Expr e) {
  if (const auto known = sets_.find(e); known != sets_.end()) return known->second;
  Wires wires = worked_out_cells(e);
  for (const Cell cell : algebra_.core.board() - algebra_.prover.possible(e))
    wires[index_of(cell)] = Wire::off;
  return sets_[e] = wires;
}

const Number& Slicer::number(Expr e) {
  if (const auto known = numbers_.find(e); known != numbers_.end()) return known->second;
  const Node node = algebra_[e];
  const Number value = worked_out_number(node);
  return numbers_[e] = node.sort == Sort::truth ? value : value.within(node.low, node.high);
}

Wires Slicer::each(std::uint8_t table, Wires a, const Wires& b, Wire c) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = circuit_.gate(table, a[i], b[i], c);
  return a;
}

Wires Slicer::worked_out_cells(Expr e) {
  const Node node = algebra_[e];
  Wires wires = nothing();
  switch (node.op) {
    case Op::from: return from;
    case Op::to: return to;
    case Op::constant:
      for (const Cell cell : algebra_.core.set_of(e)) wires[index_of(cell)] = Wire::on;
      return wires;
    case Op::input:
      for (const Cell cell : algebra_.core.board())
        wires[index_of(cell)] = circuit_.input(port_of(algebra_.layout.slots()[node.value], cell));
      return wires;
    case Op::unite:
    case Op::intersect:
    case Op::except:
      wires = cells(node.a);
      return each(node.op == Op::unite       ? a_or_b
                  : node.op == Op::intersect ? a_and_b
                                             : a_not_b,
                  wires, cells(node.b));
    case Op::choose: {
      const Wire condition = truth(node.a);
      wires = cells(node.b);
      return each(a_if_c_else_b, wires, cells(node.c), condition);
    }
    case Op::via: return follow(cells(node.a), node.b);
    case Op::earliest: {
      Wire earlier = Wire::off;
      wires = cells(node.a);
      for (Wire& wire : wires) {
        wire = circuit_.both(wire, ~earlier);
        earlier = circuit_.either(earlier, wire);
      }
      return wires;
    }
    default: throw Unsliceable(needs_a_loop);
  }
}

Number Slicer::worked_out_number(const Node& node) {
  switch (node.op) {
    case Op::constant: return Number::constant(node.value);
    case Op::input: {
      if (node.value < 0) return rule;
      const Slot& slot = algebra_.layout.slots()[node.value];
      if (slot.limit) return Number::constant(*slot.limit);
      Number word{{}};
      for (std::size_t bit = 0; bit < bits_read(slot, node); ++bit)
        word.bits.push_back(circuit_.input({Port::Kind::state, slot.first_word, bit}));
      return word.bits.size() < 64 ? Number::natural(word.bits) : word;
    }
    case Op::count:
      if (node.high > 1) return count(circuit_, cells(node.a));
      return Number::natural({circuit_.any(cells(node.a))});
    case Op::any: return Number::natural({circuit_.any(cells(node.a))});
    case Op::negate: return Number::natural({~truth(node.a)});
    case Op::choose: {
      const Wire condition = truth(node.a);
      const Number& yes = number(node.b);
      return choose(circuit_, condition, yes, number(node.c));
    }
    default: return of_two(node);
  }
}

Number Slicer::of_two(const Node& node) {
  if (operand_count(node.op) != 2) throw Unsliceable(needs_a_loop);
  const Number &a = number(node.a), &b = number(node.b);
  const auto divisor = static_cast<std::uint64_t>(algebra_[node.b].value);
  Number result{{}};
  switch (node.op) {
    case Op::both: return Number::natural({circuit_.both(a[0], b[0])});
    case Op::either: return Number::natural({circuit_.either(a[0], b[0])});
    case Op::equal: return Number::natural({equal(circuit_, a, b)});
    case Op::less: return Number::natural({less(circuit_, a, b)});
    case Op::add: return add(circuit_, a, b);
    case Op::subtract: return subtract(circuit_, a, b);
    case Op::multiply: return multiply(circuit_, a, b);
    case Op::least: return choose(circuit_, less(circuit_, b, a), b, a);
    case Op::greatest: return choose(circuit_, less(circuit_, a, b), b, a);
    case Op::divide:
    case Op::remainder:
      if (!std::has_single_bit(divisor))
        throw Unsliceable{"a rule divides by other than a power of two"};
      if (node.op == Op::remainder) return a.within(0, node.high);
      for (std::size_t i = 0; i < a.bits.size(); ++i)
        result.bits.push_back(a[i + std::countr_zero(divisor)]);
      return result;
    default: throw Unsliceable(needs_a_loop);
  }
}

Wires Slicer::follow(const Wires& start, Expr path) {
  const Node node = algebra_[path];
  Wires reached = nothing();
  switch (node.op) {
    case Op::step:
      for (const Cell cell : algebra_.core.board()) {
        const Cell next = algebra_.core.direction_of(path)[index_of(cell)];
        if (next != Cell::none) reached[index_of(next)] = start[index_of(cell)];
      }
      return reached;
    case Op::onto: return each(a_and_b, start, cells(node.a));
    case Op::then: return follow(follow(start, node.a), node.b);
    case Op::fork:
      reached = follow(start, node.a);
      return each(a_or_b, reached, follow(start, node.b));
    case Op::choose: {
      const Wire condition = truth(node.a);
      reached = follow(start, node.b);
      return each(a_if_c_else_b, reached, follow(start, node.c), condition);
    }
    case Op::repeat: return slid(start, node.a);
    case Op::anywhere:
      return each(a_and_b, Wires(start.size(), circuit_.any(start)), cells(algebra_.everything));
    default: throw Unsliceable(needs_a_loop);
  }
}

// Repeated steps in one direction, each with a test of the cell that it leaves or enters.
Wires Slicer::slid(const Wires& start, Expr path) {
  const Node node = algebra_[path];
  Expr step = path, left = algebra_.everything, entered = algebra_.everything;
  if (node.op == Op::then && algebra_[node.b].op == Op::onto) {
    step = node.a;
    entered = algebra_[node.b].a;
  } else if (node.op == Op::then && algebra_[node.a].op == Op::onto) {
    step = node.b;
    left = algebra_[node.a].a;
  }
  if (algebra_[step].op != Op::step) throw Unsliceable(needs_a_loop);
  const Wires &may_leave = cells(left), &may_enter = cells(entered);
  const Direction& direction = algebra_.core.direction_of(step);
  CellSet heads = algebra_.core.board(), unvisited = heads;
  for (const Cell next : direction) heads -= CellSet(next);
  Wires reached = nothing();
  for (const Cell head : heads) {
    for (Cell cell = head; cell != Cell::none; cell = direction[index_of(cell)]) {
      unvisited -= CellSet(cell);
      const std::size_t here = index_of(cell);
      if (direction[here] == Cell::none) break;
      const Wire leaves =
          circuit_.both(circuit_.either(reached[here], start[here]), may_leave[here]);
      reached[index_of(direction[here])] =
          circuit_.both(leaves, may_enter[index_of(direction[here])]);
    }
  }
  if (!unvisited.empty()) throw Unsliceable(needs_a_loop);
  return reached;
}

}  // namespace abax::compiler::sliced
