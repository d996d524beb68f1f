// The meaning of core expressions, worked out cell by cell.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "abax/grammar/rules.hpp"

namespace abax {

// Everything that an expression can read.
struct Scene {
  Position position;
  Cell from = Cell::none, to = Cell::none;
  CellSet captured = {};
  std::vector<Stored> locals = {};
  std::int64_t occurrences = 1;
  std::function<bool(Player)> is_stuck = {};
};

// Remembers what it has worked out, so it lasts only while its scene stays as it is.
class Evaluator {
 public:
  Evaluator(const Expressions& core, const Scene& scene) : core_(core), scene_(scene) {}

  CellSet cells(Expr e);
  std::int64_t number(Expr e);
  bool holds(Expr e) { return number(e) != 0; }
  Player player(Expr e) { return static_cast<Player>(number(e)); }
  // A value of any sort but a path.
  Stored value(Expr e);
  CellSet follow(const CellSet& start, Expr path);

 private:
  CellSet worked_out_cells(const Node& node);
  std::int64_t worked_out_number(const Node& node);
  CellSet pruned(const Node& node);
  template <class Test>
  CellSet pieces_where(const Test& test) const;

  const Expressions& core_;
  const Scene& scene_;
  std::map<Expr, CellSet> known_cells_;
  std::map<Expr, std::int64_t> known_numbers_;
  std::map<std::int64_t, CellSet> bound_;
};

}  // namespace abax
