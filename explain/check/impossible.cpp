// Rules that are off for some other reason than an option.
#include <algorithm>

#include "abax/explain/check/check.hpp"
#include "abax/grammar/elaborate/elaborator.hpp"

namespace abax {
namespace {

bool never_holds(Rules& scratch, const Syntax& condition) {
  if (condition.tag == Tag::chain && condition[1].text == "and") {
    return std::ranges::any_of(condition.parts, [&](const Syntax& part) {
      return part.tag != Tag::symbol && never_holds(scratch, part);
    });
  }
  // Every kind of piece is taken to exist, since an option may bring it on.
  Elaborator words(scratch);
  for (const Syntax* piece : scratch.description->pieces)
    words.indices.emplace(piece, words.indices.size());
  Context context = words.context_of_mover();
  context.dead = true;
  try {
    const Expr e = words.as(Type::truth, condition, context).expr;
    return scratch.expressions.is_false(e) && words.options_read.empty() &&
           condition.text != "false";
  } catch (const Error&) {
    return false;  // it reads a name given by `let`
  }
}

}  // namespace

std::vector<const Clause*> impossible_rules(const Rules& rules) {
  Rules scratch = rules;
  scratch.readings = nullptr;
  std::vector<const Clause*> found;
  for (const Clause& clause : rules.clauses) {
    const Syntax* when = clause.active ? nullptr : clause.statement->find(Tag::when);
    if (when != nullptr && never_holds(scratch, (*when)[0])) found.push_back(&clause);
  }
  return found;
}

}  // namespace abax
