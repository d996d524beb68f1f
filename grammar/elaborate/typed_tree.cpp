#include "abax/grammar/elaborate/typed_tree.hpp"

#include "abax/grammar/elaborate/elaborator.hpp"

namespace abax {

const Typed* Typed::find(const Syntax& part) const {
  for (const Tree& one : parts) {
    if (&one->written == &part) return one.get();
  }
  return nullptr;
}

TypedTrees::TypedTrees(Rules rules)
    : rules_(std::move(rules)), kinds_in_play_(rules_.kinds.size()) {
  rules_.readings = nullptr;
  rules_.expressions.lift_limits();
  restart(false);
}

TypedTrees::~TypedTrees() = default;

void TypedTrees::restart(bool every_piece) {
  elab_ = std::make_unique<Elaborator>(rules_);
  rules_.kinds.resize(kinds_in_play_);
  for (const Syntax* piece : rules_.description->pieces) {
    if (every_piece && !elab_->slot_of(*piece)) rules_.kinds.push_back({"", {}, {}, piece});
  }
}

bool TypedTrees::has_read_options() const { return !elab_->options_read.empty(); }

Context TypedTrees::context(std::optional<Player> viewer) {
  return {viewer ? rules_.expressions.player(*viewer) : elab_->of_mover().viewer, {}, true};
}

Context TypedTrees::inside(const Syntax& definition) {
  return elab_->entered(definition, definition[0], elab_->samples_for(definition), context());
}

Typed::Tree TypedTrees::of(const Syntax& phrase, const Context& context) {
  return elab_->tree_of(phrase, context, [&] { return elab_->dispatch(phrase, context); });
}

Typed::Tree TypedTrees::of_action(const Syntax& call, const Context& context) {
  const Syntax* action = elab_->declaration_of(call.head());
  if (action == nullptr || action->tag != Tag::action) throw Error(call.at, "this is no action");
  const Context inner = elab_->entered(*action, call, elab_->arguments_of(call, context), context);
  return std::make_shared<Typed>(Typed{call, inner, {}, action});
}

Typed::Tree TypedTrees::of_definition(const Syntax& definition) {
  const auto call = [&] {
    return elab_->applied(definition, definition[0], elab_->samples_for(definition), context());
  };
  return elab_->tree_of(definition[0], context(), call)->parts.back();
}

Typed::Tree TypedTrees::meaning_of(const Typed& word) {
  if (!elab_->stands_alone(*word.value.option)) return nullptr;
  return elab_->tree_of(word.written, word.context, [&] {
    return elab_->meaning_of_word(word.value, word.written, word.context);
  });
}

Expr TypedTrees::as(Type type, const Typed& phrase) {
  return elab_->coerced(phrase.value, type, phrase.written, phrase.context).expr;
}

}  // namespace abax
