#include "abax/compiler/plan/branches.hpp"

#include <algorithm>
#include <set>

namespace abax::compiler {
namespace {

constexpr std::size_t most_branches = 48;

using Sequence = std::vector<Expr>;

// Past `most_branches`, a path stays whole.
std::vector<Sequence> sequences_of(Algebra& algebra, Expr path) {
  const Node node = algebra[path];
  std::vector<Sequence> all;
  const auto add = [&](const Sequence& head, Expr tail) {
    for (const Sequence& rest : sequences_of(algebra, tail)) {
      if (all.size() > most_branches) return;
      all.push_back(head);
      all.back().insert(all.back().end(), rest.begin(), rest.end());
    }
  };
  const auto provided = [&](Expr condition) {
    return Sequence{algebra.make(Op::onto, algebra.only_if(condition, algebra.everything))};
  };
  if (node.op == Op::then) {
    const std::vector<Sequence> tails = sequences_of(algebra, node.b);
    for (const Sequence& head : sequences_of(algebra, node.a)) {
      for (std::size_t i = 0; i < tails.size() && all.size() <= most_branches; ++i) {
        all.push_back(head);
        all.back().insert(all.back().end(), tails[i].begin(), tails[i].end());
      }
    }
  } else if (node.op == Op::fork) {
    add({}, node.a);
    add({}, node.b);
  } else if (node.op == Op::choose) {
    add(provided(node.a), node.b);
    add(provided(algebra.negate(node.a)), node.c);
  }
  if (all.empty() || all.size() > most_branches) return {{path}};
  return all;
}

bool comes_round(const Direction& direction) {
  for (std::size_t start = 0; start < direction.size(); ++start) {
    Cell cell = direction[start];
    while (cell != Cell::none && cell != cell_at(start)) cell = direction[index_of(cell)];
    if (cell != Cell::none) return true;
  }
  return false;
}

}  // namespace

std::vector<Branch> Branch::of(Algebra& algebra, Expr sources, Expr path) {
  std::vector<Branch> branches;
  for (Sequence& parts : sequences_of(algebra, path)) {
    branches.push_back(Branch(algebra, sources, std::move(parts)));
  }
  return branches;
}

Branch::Branch(Algebra& algebra, Expr sources, std::vector<Expr> parts) : sources_(sources) {
  while (parts.size() > 1 && algebra[parts[0]].op == Op::onto &&
         !algebra.core.reads(parts[0], uses_from)) {
    sources_ = algebra.via(sources_, parts[0]);
    parts.erase(parts.begin());
  }
  for (const Expr part : parts) {
    path_ = path_ == Expr::none ? part : algebra.make(Op::then, path_, part);
    const Op op = algebra[part].op;
    rigid_ = rigid_ && (op == Op::step || op == Op::onto ||
                        (op == Op::times && algebra.core.is_one_to_one(part)));
  }
  trace(algebra, parts);
  parts_ = std::move(parts);
}

std::optional<Expr> Branch::origin_of(Algebra& algebra, Expr targets) const {
  for (std::size_t i = parts_.size(); i-- > 0;) {
    const Op op = algebra[parts_[i]].op;
    if (op != Op::step && op != Op::onto) return std::nullopt;
    if (op == Op::step) targets = algebra.via(targets, algebra.core.reversed(parts_[i]));
  }
  return targets;
}

void Branch::trace(Algebra& algebra, const std::vector<Expr>& parts) {
  std::vector<Stop> stops{{sources_}};
  std::set<Expr> steps;
  for (const Expr part : parts) {
    const Node node = algebra[part];
    if (node.op == Op::onto) {
      stops.back().cells = algebra.intersect(stops.back().cells, node.a);
    } else if (node.op == Op::step) {
      steps.insert(part);
      stops.push_back({algebra.everything});
    } else if (algebra.is_slide(part)) {
      const Node body = algebra[node.a];
      steps.insert(body.a);
      stops.push_back({algebra[body.b].a, true});
      stops.push_back({algebra[body.b].a});
    } else {
      return;
    }
  }
  if (steps.size() != 1 || comes_round(algebra.core.direction_of(*steps.begin()))) return;
  heading_ = *steps.begin();
  stops_ = std::move(stops);
}

// Whether one row of cells could fit both patterns: a search of their product automaton.
bool Branch::can_agree(Algebra& algebra, const std::vector<Stop>& a, const std::vector<Stop>& b) {
  std::set<std::pair<std::size_t, std::size_t>> seen;
  for (std::vector<std::pair<std::size_t, std::size_t>> pending{{0, 0}}; !pending.empty();) {
    const auto [i, j] = pending.back();
    pending.pop_back();
    if (i == a.size() && j == b.size()) return true;
    if (i == a.size() || j == b.size() || !seen.emplace(i, j).second) continue;
    if (a[i].any_number) pending.emplace_back(i + 1, j);
    if (b[j].any_number) pending.emplace_back(i, j + 1);
    if (!algebra.prover.disjoint(a[i].cells, b[j].cells)) {
      pending.emplace_back(a[i].any_number ? i : i + 1, b[j].any_number ? j : j + 1);
    }
  }
  return false;
}

bool Branch::has_single_origin(Algebra& algebra) const {
  if (algebra.core.reads(path_, uses_from)) return false;
  if (rigid_ || algebra[sources_].high <= 1) return true;
  if (!heading_) return false;
  std::vector<Stop> starting_later{{algebra.everything}, {algebra.everything, true}};
  starting_later.insert(starting_later.end(), stops_.begin(), stops_.end());
  return !can_agree(algebra, stops_, starting_later);
}

bool Branch::origin_is_nearest(Algebra& algebra) const {
  return heading_ && std::all_of(stops_.begin() + 1, stops_.end(), [&](const Stop& stop) {
           return algebra.prover.disjoint(stop.cells, sources_);
         });
}

bool Branch::may_overlap(Algebra& algebra, const Branch& other) const {
  Prover& prover = algebra.prover;
  const CellSet starts = prover.possible(sources_) & prover.possible(other.sources_);
  if (prover.disjoint(sources_, other.sources_) ||
      !prover.may_coincide(path_, other.path_, starts)) {
    return false;
  }
  return !heading_ || heading_ != other.heading_ || can_agree(algebra, stops_, other.stops_);
}

}  // namespace abax::compiler
