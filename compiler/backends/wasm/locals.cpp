#include "abax/compiler/backends/wasm/locals.hpp"

#include <algorithm>
#include <queue>

namespace abax::compiler::wasm {
namespace {

// By value. A loop needs to its end whatever was set before it.
std::vector<std::size_t> last_needs(const ir::Function& function) {
  const std::vector<ir::Instruction>& code = function.code;
  std::vector<std::size_t> end_of(code.size()), open;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (about(code[at].op).role == ir::Role::block) open.push_back(at);
    if (code[at].op != ir::Op::end) continue;
    end_of[open.back()] = at;
    open.pop_back();
  }
  std::vector<std::size_t> set_at(function.values.size()), last(function.values.size()), loops;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const ir::Instruction& instruction = code[at];
    for (const ir::Value operand : instruction.operands) {
      const auto value = static_cast<std::size_t>(operand);
      const auto later_loop = std::ranges::upper_bound(loops, set_at[value]);
      last[value] = std::max(last[value], later_loop == loops.end() ? at : end_of[*later_loop]);
    }
    if (instruction.result != ir::Value::none) {
      const auto value = static_cast<std::size_t>(instruction.result);
      set_at[value] = at;
      last[value] = std::max(at, end_of[at]);
    }
    if (instruction.op == ir::Op::loop || instruction.op == ir::Op::each_bit) loops.push_back(at);
    if (!loops.empty() && end_of[loops.back()] == at) loops.pop_back();
  }
  return last;
}

}  // namespace

Locals locals_of(const ir::Function& function, std::size_t first, std::size_t first_free) {
  Locals locals{std::vector<std::size_t>(function.values.size()), first_free};
  for (std::size_t i = 0; i < function.parameters; ++i) locals.of_value[i] = first + i;
  const std::vector<std::size_t> last = last_needs(function);
  using Lease = std::pair<std::size_t, std::size_t>;
  std::priority_queue<Lease, std::vector<Lease>, std::greater<>> leases;
  for (std::size_t at = 0; at < function.code.size(); ++at) {
    if (function.code[at].result == ir::Value::none) continue;
    const auto value = static_cast<std::size_t>(function.code[at].result);
    const bool reused = !leases.empty() && leases.top().first < at;
    locals.of_value[value] = reused ? leases.top().second : locals.end++;
    if (reused) leases.pop();
    leases.emplace(last[value], locals.of_value[value]);
  }
  return locals;
}

}  // namespace abax::compiler::wasm
