#include "abax/explain/prose/phrase.hpp"

#include <algorithm>

namespace abax {

bool only_among(const Expressions& core, Expr e, std::initializer_list<Op> leaves, int depth) {
  const Node& node = core[e];
  const auto holds = [&](Expr part) {
    return depth < 12 && only_among(core, part, leaves, depth + 1);
  };
  switch (node.op) {
    case Op::constant: return core.is_empty(e);
    case Op::intersect: return holds(node.a) || holds(node.b);
    case Op::unite:
    case Op::fork: return holds(node.a) && holds(node.b);
    case Op::choose: return holds(node.b) && holds(node.c);
    case Op::then: return holds(node.b) || (core[node.b].op == Op::onto && holds(node.a));
    case Op::via: return holds(node.b);
    case Op::except:
    case Op::earliest:
    case Op::onto:
    case Op::repeat: return holds(node.a);
    default: return std::ranges::count(leaves, node.op) != 0;
  }
}

}  // namespace abax
