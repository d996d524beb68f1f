#include "abax/compiler/last_move.hpp"

#include <optional>

namespace abax::compiler {
namespace {

// The test that `start`, or something that it reaches by `steps` through `open`, is in `goal`.
struct Connection {
  Expr start, steps, open, goal;
};

std::optional<Connection> as_connection(const Algebra& algebra, Expr test) {
  const Node& meeting = algebra[algebra[test].a];
  if (algebra[test].op != Op::any || meeting.op != Op::intersect) return std::nullopt;
  const Node& spread = algebra[meeting.a];
  const Node& flood = algebra[spread.b];
  if (spread.op != Op::unite || flood.op != Op::via || flood.a != spread.a) return std::nullopt;
  const Node& body = algebra[algebra[flood.b].a];
  if (algebra[flood.b].op != Op::repeat || body.op != Op::then || algebra[body.b].op != Op::onto)
    return std::nullopt;
  return Connection{spread.a, body.a, algebra[body.b].a, meeting.b};
}

bool goes_both_ways(Algebra& algebra, Expr steps) {
  return algebra[steps].uses == 0 &&
         algebra.prover.relation(steps) == algebra.prover.relation(algebra.core.reversed(steps));
}

}  // namespace

Expr since_last_move(Algebra& algebra, Expr before, Expr after, Expr to) {
  if (before == after) return algebra.no;
  const auto old = as_connection(algebra, before), now = as_connection(algebra, after);
  if (!old || !now || old->goal != now->goal || old->steps != now->steps ||
      now->open != algebra.unite(old->open, to) || !goes_both_ways(algebra, now->steps)) {
    return after;
  }
  const Node start = algebra[old->start];
  const bool starts_on_shore = start.op == Op::intersect && start.a == old->open &&
                               now->start == algebra.intersect(now->open, start.b);
  if (!starts_on_shore) return after;
  // Only `to` is new, so a new chain runs through it, and lies wholly within its group.
  const Expr onward = algebra.make(Op::then, now->steps, algebra.make(Op::onto, now->open));
  const Expr group = algebra.unite(to, algebra.via(to, algebra.make(Op::repeat, onward)));
  const Expr reaches_start = algebra.meet(group, start.b);
  return algebra.both(reaches_start, algebra.meet(group, now->goal));
}

}  // namespace abax::compiler
