// Rules that are off for some other reason than an option.
#include <algorithm>

#include "abax/explain/check/check.hpp"
#include "abax/grammar/elaborate/typed_tree.hpp"

namespace abax {

std::vector<const Clause*> impossible_rules(const Rules& rules) {
  TypedTrees trees(rules);
  const auto never_holds = [&](const Syntax* condition) {
    trees.restart(true);  // since an option may bring on any kind of piece
    try {
      const Expr e = trees.as(Type::truth, *trees.of(*condition, trees.context()));
      return trees.core().is_false(e) && !trees.has_read_options() && condition->text != "false";
    } catch (const Error&) {
      return false;  // it reads a name given by `let`
    }
  };
  std::vector<const Clause*> found;
  for (const Clause& clause : rules.clauses) {
    if (!clause.active && std::ranges::any_of(clause.statement->conditions(), never_holds))
      found.push_back(&clause);
  }
  return found;
}

}  // namespace abax
