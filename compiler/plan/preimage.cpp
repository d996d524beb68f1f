#include "abax/compiler/plan/preimage.hpp"

namespace abax::compiler {
namespace {

class Folder {
 public:
  Folder(Algebra& algebra, Op end, bool thorough)
      : algebra_(algebra),
        end_(end),
        uses_(end == Op::from ? uses_from : uses_to),
        thorough_(thorough) {}

  std::optional<Expr> folded(Expr condition) {
    const Expr cells = where(condition);
    return failed_ ? std::nullopt : std::optional(cells);
  }

 private:
  Expr where(Expr condition) {
    if (!varies(condition)) return algebra_.only_if(condition, algebra_.everything);
    if (!may_go_on()) return give_up();
    const Node node = algebra_[condition];
    switch (node.op) {
      case Op::any: return touching(node.a, algebra_.everything);
      case Op::negate: return algebra_.except(algebra_.everything, where(node.a));
      case Op::both:
      case Op::either: {
        const Expr first = where(node.a);
        return algebra_.make(node.op == Op::both ? Op::intersect : Op::unite, first, where(node.b));
      }
      case Op::choose: {
        const Expr first = where(node.b);
        return blended(node.a, first, where(node.c));
      }
      default: return give_up();
    }
  }

  bool varies(Expr e) const { return algebra_.core.reads(e, uses_); }
  // Shared operands are visited once for each user, which must not run away.
  bool may_go_on() { return !failed_ && ++work_ < 2000; }

  Expr give_up() {
    failed_ = true;
    return algebra_.nothing;
  }

  Expr blended(Expr condition, Expr yes, Expr no) {
    if (!varies(condition)) return algebra_.choose(condition, yes, no);
    const Expr holds = where(condition);
    const Expr first = algebra_.intersect(yes, holds);
    return algebra_.unite(first, algebra_.except(no, holds));
  }

  // The cells for which `set` meets `goal`: every path in it, run backward from the goal.
  Expr touching(Expr set, Expr goal) {
    if (!varies(set)) return algebra_.only_if(algebra_.meet(set, goal), algebra_.everything);
    if (!may_go_on()) return give_up();
    const Node node = algebra_[set];
    if (node.op == end_) return goal;
    if (node.op == Op::unite) {
      const Expr first = touching(node.a, goal);
      return algebra_.unite(first, touching(node.b, goal));
    }
    if (node.op == Op::choose) {
      const Expr first = touching(node.b, goal);
      return blended(node.a, first, touching(node.c, goal));
    }
    if (node.op == Op::intersect && !varies(node.a)) {
      return touching(node.b, algebra_.intersect(goal, node.a));
    }
    if (varies(node.b)) return thorough_ ? touching_both(node, goal) : give_up();
    switch (node.op) {
      case Op::intersect:
      case Op::except: return touching(node.a, algebra_.make(node.op, goal, node.b));
      case Op::via: {
        // A repeat reaches something just when its first round does.
        const bool once = goal == algebra_.everything && algebra_[node.b].op == Op::repeat;
        const Expr path = once ? algebra_[node.b].a : node.b;
        return touching(node.a, algebra_.via(goal, algebra_.core.reversed(path)));
      }
      default: return give_up();
    }
  }

  Expr touching_both(Node node, Expr goal) {
    if (node.op != Op::intersect && node.op != Op::except) return give_up();
    if (node.op == Op::intersect && !image_of(node.a)) std::swap(node.a, node.b);
    const std::optional<Direction> image = image_of(node.a);
    if (!image) return give_up();
    const Expr inside = holding(node.b, *image);
    return algebra_.make(node.op, touching(node.a, goal), inside);
  }

  Direction followed(Direction image, Expr step) const {
    for (Cell& cell : image) {
      if (cell != Cell::none) cell = algebra_.core.direction_of(step)[index_of(cell)];
    }
    return image;
  }

  // For each place of the end, the one cell that the set can hold, if there is but one.
  std::optional<Direction> image_of(Expr set) const {
    const Node& node = algebra_[set];
    if (node.op == end_) {
      Direction same(algebra_.rules.board.size(), Cell::none);
      for (const Cell cell : algebra_.core.board()) same[index_of(cell)] = cell;
      return same;
    }
    const bool steps = node.op == Op::via && algebra_[node.b].op == Op::step;
    if (!varies(set) || (!steps && node.op != Op::intersect && node.op != Op::except)) return {};
    const std::optional<Direction> image = image_of(node.a);
    if (steps) return image ? std::optional(followed(*image, node.b)) : image;
    return image || node.op == Op::except ? image : image_of(node.b);
  }

  // The places of the end whose image is in the set.
  Expr holding(Expr set, const Direction& image) {
    Expressions& core = algebra_.core;
    if (!varies(set)) return algebra_.via(set, core.reversed(core.step(image)));
    if (!may_go_on()) return give_up();
    const Node node = algebra_[set];
    if (node.op == end_) {
      CellSet unmoved;
      for (const Cell cell : core.board()) {
        if (image[index_of(cell)] == cell) unmoved.insert(cell);
      }
      return core.cells(unmoved);
    }
    if (node.op == Op::via && algebra_[node.b].op == Op::step)
      return holding(node.a, followed(image, core.reversed(node.b)));
    if (node.op == Op::choose) {
      const Expr first = holding(node.b, image);
      return blended(node.a, first, holding(node.c, image));
    }
    if (node.op != Op::unite && node.op != Op::intersect && node.op != Op::except) return give_up();
    const Expr first = holding(node.a, image);
    return algebra_.make(node.op, first, holding(node.b, image));
  }

  Algebra& algebra_;
  Op end_;
  Uses uses_;
  bool thorough_, failed_ = false;
  int work_ = 0;
};

}  // namespace

std::optional<Expr> preimage(Algebra& algebra, Expr condition, Op end) {
  return Folder(algebra, end, false).folded(condition);
}

std::optional<Expr> thorough_preimage(Algebra& algebra, Expr condition, Op end) {
  return Folder(algebra, end, true).folded(condition);
}

}  // namespace abax::compiler
