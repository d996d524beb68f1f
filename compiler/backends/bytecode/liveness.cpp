#include <algorithm>

#include "abax/compiler/backends/bytecode/listing.hpp"

namespace abax::compiler::bytecode {

std::vector<std::size_t> last_needs(const Listing& listing) {
  const std::vector<FlatOp>& lines = listing.lines;
  // Only a loop ends with a plain jump, which goes back to its top.
  std::vector<std::size_t> loop_ends(listing.labels);
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (lines[at].is(Code::jump)) loop_ends[lines[at].number] = at;
  }
  struct Loop {
    std::size_t top, end;
  };
  std::vector<Loop> loops;  // that the line is in, from the outermost
  std::vector<std::size_t> first(listing.places.size(), lines.size()), last(listing.places.size());
  const auto need = [&](Name name, std::size_t at) {
    first[name] = std::min(first[name], at);
    const auto loop = std::ranges::upper_bound(loops, first[name], {}, &Loop::top);
    last[name] = std::max(last[name], loop != loops.end() ? loop->end : at);
  };
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const FlatOp& line = lines[at];
    if (line.kind == FlatOp::Kind::label && loop_ends[line.number] != 0) {
      loops.push_back({at, loop_ends[line.number]});
    }
    for (const Name operand : line.operands) need(operand, at);
    if (line.result != no_name) need(line.result, at);
    if (line.is(Code::jump)) loops.pop_back();
  }
  return last;
}

}  // namespace abax::compiler::bytecode
