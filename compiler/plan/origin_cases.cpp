#include "abax/compiler/plan/origin_cases.hpp"

#include <algorithm>

#include "abax/compiler/plan/preimage.hpp"

namespace abax::compiler {
namespace {

constexpr std::size_t most_cases = 8;

using OriginCases = std::vector<OriginCase>;

// Cells share a case if the path is the same from each.
bool split_by_cell(Algebra& algebra, Expr from, const OriginCase& whole, OriginCases& cases) {
  std::vector<std::pair<Expr, CellSet>> paths;
  for (const Cell cell : CellSet(algebra.prover.possible(whole.sources))) {
    std::map<Expr, Expr> this_cell{{from, algebra.core.cells(CellSet(cell))}};
    const Expr path = algebra.substituted(whole.path, this_cell);
    auto known = std::ranges::find(paths, path, &std::pair<Expr, CellSet>::first);
    if (known == paths.end()) known = paths.insert(known, {path, {}});
    known->second.insert(cell);
    if (cases.size() + paths.size() > most_cases) return false;
  }
  for (const auto& [path, cells] : paths)
    cases.push_back({algebra.intersect(whole.sources, algebra.core.cells(cells)), path});
  return true;
}

// By a question that the path asks about its origin, such as which kind of piece stands there.
bool split(Algebra& algebra, Expr from, const OriginCase& whole, OriginCases& cases, int depth) {
  if (split_by_cell(algebra, from, whole, cases)) return true;
  Expr question = Expr::none;
  algebra.core.walk({whole.path}, [&](Expr e) {
    const Node& node = algebra[e];
    if (node.sort == Sort::truth && (node.uses & (uses_from | uses_bound)) == uses_from)
      question = e;
  });
  if (question == Expr::none || depth == 0) return false;
  const std::optional<Expr> holds = preimage(algebra, question, Op::from);
  const auto answered = [&](Expr answer, Op narrowing) {
    std::map<Expr, Expr> known{{question, answer}};
    const Expr sources = algebra.make(narrowing, whole.sources, *holds);
    return split(algebra, from, {sources, algebra.substituted(whole.path, known)}, cases,
                 depth - 1);
  };
  return holds && answered(algebra.yes, Op::intersect) && answered(algebra.no, Op::except);
}

}  // namespace

OriginCases cases_of_origin(Algebra& algebra, Expr from, const OriginCase& whole) {
  OriginCases cases;
  const bool is_split = algebra.core.reads(whole.path, uses_from) &&
                        algebra[whole.sources].high > 1 && split(algebra, from, whole, cases, 3);
  return is_split ? cases : OriginCases{whole};
}

}  // namespace abax::compiler
