#include "abax/compiler/profile/graph_walker.hpp"

#include <algorithm>
#include <stdexcept>

#include "abax/compiler/runtime/word.hpp"

namespace abax::compiler {

const GraphWalker::Values& GraphWalker::results(Word word) {
  const auto index = static_cast<std::size_t>(word);
  if (!values_[index].empty()) return values_[index];
  const WordNode& node = graph_[word];
  const Words& x = node.operands;
  Values found;
  switch (node.form) {
    case Form::constant: found = {node.possible}; break;
    case Form::known: found = {value(x[0])}; break;
    case Form::part: found = {results(x[0])[node.value]}; break;
    case Form::guard:
      found = value(x[0]) != 0 ? values_of(x, 1, x.size() - 1) : Values(x.size() - 1);
      break;
    case Form::amend:
      found = values_of(x, value(x[0]) != 0 ? 1 + x.size() / 2 : 1, x.size() / 2);
      break;
    case Form::loop: found = looped(x); break;
    case Form::operation:
      found = {operation(node)};
      counts_[index] += node.op != ir::Op::load ? 1 : 0;
      break;
    case Form::parameter:
    case Form::nth_index: throw std::logic_error("a word is used outside its scope");
  }
  known_.push_back(word);
  return values_[index] = found;
}

GraphWalker::Values GraphWalker::values_of(const Words& operands, std::size_t first,
                                           std::size_t count) {
  Values all;
  for (std::size_t i = first; i < first + count; ++i) all.push_back(value(operands[i]));
  return all;
}

GraphWalker::Values GraphWalker::looped(const Words& operands) {
  const std::size_t size = operands.size() / 3;
  for (Values carried = values_of(operands, 0, size);;) {
    const std::size_t outside = known_.size();
    for (std::size_t i = 0; i < size; ++i)
      values_[static_cast<std::size_t>(operands[size + i])] = {carried[i]};
    const Values next = values_of(operands, 2 * size, size);
    // What is older than the parameters cannot depend on them.
    const auto stale = std::ranges::remove_if(known_.begin() + static_cast<std::ptrdiff_t>(outside),
                                              known_.end(), [&](Word word) {
                                                if (word > operands[size])
                                                  values_[static_cast<std::size_t>(word)].clear();
                                                return word > operands[size];
                                              });
    known_.erase(stale.begin(), stale.end());
    if (next == carried) return carried;
    carried = next;
  }
}

std::uint64_t GraphWalker::operation(const WordNode& node) {
  using ir::Op;
  const Values x = values_of(node.operands, 0, node.operands.size());
  const u64 a = x.empty() ? 0 : x[0], b = x.size() < 2 ? 0 : x[1];
  switch (node.op) {
    case Op::bit_and: return a & b;
    case Op::bit_or: return a | b;
    case Op::bit_xor: return a ^ b;
    case Op::and_not: return a & ~b;
    case Op::shift: return shifted(a, static_cast<int>(node.value));
    case Op::shift_left: return shift_left(a, b);
    case Op::shift_right: return shift_right(a, b);
    case Op::rotate_right: return rotate_right(a, b);
    case Op::count: return count(a);
    case Op::first_index: return first_index(a);
    case Op::highest: return highest(a);
    case Op::nth_bit: return nth_bit(a, b);
    case Op::spread_down: return spread_down<0, 0>(a);
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    case Op::times_low: return times_low(a, b);
    case Op::small_quotient: return small_quotient(a, b);
    case Op::least: return least(a, b);
    case Op::greatest: return greatest(a, b);
    case Op::nonzero: return nonzero(a);
    case Op::equal: return equal(a, b);
    case Op::less: return less(a, b);
    case Op::select: return choose(a, b, x[2]);
    case Op::pick: return x.at(1 + a);
    case Op::look_up: return a < tables_[node.value].size() ? tables_[node.value][a] : 0;
    case Op::advanced: return advanced(a);
    case Op::load: return flight_[node.value];
    case Op::call: return 0;
    default: throw std::logic_error("a random ply has no such operation");
  }
}

}  // namespace abax::compiler
