#include "abax/grammar/elaborate/builders.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "abax/grammar/rules/lookahead.hpp"

namespace abax {
namespace {

constexpr std::size_t most_effects = 2000;

}  // namespace

std::size_t add_clause(Rules& rules, const Syntax& statement, Clause::Kind kind,
                       const std::string& fallback_name) {
  const auto known = std::ranges::find_if(rules.clauses, [&](const Clause& clause) {
    return clause.at.file == statement.at.file && clause.at.offset == statement.at.offset;
  });
  if (known != rules.clauses.end()) return known - rules.clauses.begin();
  Clause clause{statement.label(), kind, statement.wording(), evidence_of(statement), statement.at};
  clause.named = !clause.name.empty();
  if (!clause.named) clause.name = fallback_name;
  clause.listed = clause.named || clause.evidence.stated;
  clause.statement = &statement;
  rules.clauses.push_back(clause);
  return rules.clauses.size() - 1;
}

bool EffectBuilder::add(const Syntax& line, Context& context, const Target& target) {
  const std::size_t before = emitted_;
  try {
    add_guarded(line, context, rules_.expressions.truth(!context.dead), target);
  } catch (const TooLarge& excess) {
    words_.fail<LimitError>(line, excess.cause);
  }
  return emitted_ != before;
}

void EffectBuilder::emit(Effect effect, const Target& target) {
  const Expressions& core = rules_.expressions;
  const bool on_cells = effect.kind >= Effect::Kind::put && effect.kind <= Effect::Kind::transform;
  if (core.is_false(effect.guard) || (on_cells && core.is_empty(effect.value))) return;
  if (++emitted_ > most_effects) {
    throw TooLarge{"written out in full, the rules pass the limit of 2,000 effects"};
  }
  effect.clause = target.clause;
  target.effects->push_back(effect);
}

Expr EffectBuilder::checked(Type type, const Syntax& phrase, const Context& context,
                            const Target& target) {
  const Expr e = words_.as(type, phrase, context).expr;
  words_.forbid_uses(e, target.unavailable, phrase, target.place);
  return e;
}

// The value as it is now, whatever later effects change.
Value EffectBuilder::remembered(Value value, const Target& target) {
  Expressions& core = rules_.expressions;
  Node node = core[value.expr];
  const bool changes = core.reads(value.expr, uses_position | uses_effects);
  if (!changes || node.sort == Sort::path || value.type == Type::piece || node.op == Op::mover ||
      node.op == Op::local) {
    return value;
  }
  emit({Effect::Kind::let, core.truth(true), value.expr, {}, rules_.locals}, target);
  value.expr = core.leaf({.op = Op::local,
                          .sort = node.sort,
                          .value = static_cast<std::int64_t>(rules_.locals++),
                          .low = node.low,
                          .high = node.high,
                          .uses = uses_effects});
  return value;
}

void EffectBuilder::add_guarded(const Syntax& line, Context& context, Expr outer_guard,
                                const Target& target) {
  Expressions& core = rules_.expressions;
  Expr guard = outer_guard;
  if (const Syntax* when = line.find(Tag::when)) {
    // An option that only switches a line on is not to blame if the line cannot work.
    const auto blamed = words_.options_read;
    guard = core.make(Op::both, guard, checked(Type::truth, (*when)[0], context, target));
    words_.options_read = blamed;
  }
  Context inner = context;
  inner.dead = inner.dead || core.is_false(guard);
  const auto on_cells = [&](Effect::Kind kind) {
    return Effect{kind, guard, checked(Type::cells, line.operand(0), inner, target)};
  };
  const std::size_t before = emitted_;
  switch (line.tag) {
    case Tag::put: add_put(line, inner, {Effect::Kind::put, guard}, target); break;
    case Tag::clear: emit(on_cells(Effect::Kind::clear), target); break;
    case Tag::capture: emit(on_cells(Effect::Kind::capture), target); break;
    case Tag::convert: emit(on_cells(Effect::Kind::convert), target); break;
    case Tag::turn: {
      Effect effect = on_cells(Effect::Kind::transform);
      if (const auto kind = kind_named(line.operand(1), inner)) {
        effect.target = *kind;
        emit(effect, target);
      }
      break;
    }
    case Tag::set: add_set(line, inner, guard, target); break;
    case Tag::let: {
      const Value value = words_.value_of(line[1], inner);
      words_.forbid_uses(value.expr, target.unavailable, line[1], target.place);
      context.locals[line[0].text] = inner.dead ? value : remembered(value, target);
      break;
    }
    case Tag::again: emit({Effect::Kind::proceed, guard, {}, {}, target.stage}, target); break;
    case Tag::continue_with:
      emit({Effect::Kind::proceed, guard, {}, {}, followup_named(line.operand(0))}, target);
      break;
    case Tag::most: add_score(line, inner, guard, target); break;
    case Tag::perform: add_action(line, inner, guard, target); break;
    default: add_ban(line, inner, guard, target);
  }
  if (emitted_ == before || target.bans == nullptr || line.at.file->shipped_library) return;
  makes_pieces = makes_pieces || line.tag == Tag::put;
  if (line.tag == Tag::set) freely_set.insert(target.effects->back().target);
}

std::optional<std::size_t> EffectBuilder::kind_named(const Syntax& name, const Context& context) {
  const auto index = words_.indices.find(words_.as(Type::piece, name, context).declaration);
  return index == words_.indices.end() ? std::nullopt : std::optional(index->second);
}

void EffectBuilder::add_put(const Syntax& line, const Context& context, Effect effect,
                            const Target& target) {
  const auto kind = kind_named(line.operand(0), context);
  const Syntax* owner = line.find(Tag::owner);
  effect.player = owner != nullptr ? words_.side((*owner)[0], context) : context.viewer;
  words_.forbid_uses(effect.player, target.unavailable, line, target.place);
  effect.value = checked(Type::cells, line.operand(1), context, target);
  const Syntax* amount = line.find(Tag::amount);
  Expressions& core = rules_.expressions;
  const Expr count = amount ? checked(Type::number, (*amount)[0], context, target) : Expr::none;
  if (!kind) return;
  if (rules_.pile_room > 0) {
    effect.amount = amount ? core.make(Op::greatest, count, core.number(0)) : core.number(1);
  } else if (amount != nullptr && !context.dead) {
    words_.fail(*amount,
                "a cell holds one piece; for more, end the piece's line with `piled to NUMBER`");
  }
  effect.target = *kind;
  emit(effect, target);
}

void EffectBuilder::add_score(const Syntax& line, const Context& context, Expr guard,
                              const Target& target) {
  Expressions& core = rules_.expressions;
  const auto within = [&](Expr number) {
    number = core.make(Op::greatest, number, core.number(0));
    return core.make(Op::least, number, core.number(highest_score));
  };
  Effect effect{Effect::Kind::score, guard,
                within(checked(Type::number, line.operand(0), context, target))};
  if (const Syntax* ceiling = line.find(Tag::ceiling)) {
    effect.amount = within(checked(Type::number, (*ceiling)[0], context, target));
    words_.forbid_uses(effect.amount, uses_from | uses_to | uses_effects | uses_die, *ceiling,
                       "after `up to`, which is read before any move is chosen");
  }
  emit(effect, target);
}

const Syntax& EffectBuilder::state_named(const Syntax& name, const Context& context) {
  const Syntax* state = words_.declaration_of(name);
  if (state != nullptr && state->tag == Tag::state && !context.locals.contains(name.text)) {
    return *state;
  }
  words_.value_of(name, context);
  words_.fail(name, fmt::format("`{}` cannot change: only what `state` declares can", name.text));
}

void EffectBuilder::add_set(const Syntax& line, const Context& context, Expr guard,
                            const Target& target) {
  const Syntax& state = state_named(line.operand(0), context);
  const Syntax* owner = line.find(Tag::owner);
  const Expr player = owner != nullptr ? words_.side((*owner)[0], context) : context.viewer;
  words_.forbid_uses(player, target.unavailable, line, target.place);
  const Type type = words_.variable(state, player).type;
  add_assignment(state, player, checked(type, line.operand(1), context, target), guard, target);
}

void EffectBuilder::add_assignment(const Syntax& state, Expr player, Expr value, Expr guard,
                                   const Target& target) {
  const auto index = words_.indices.find(&state);
  if (index == words_.indices.end()) return;
  Expressions& core = rules_.expressions;
  const Variable& variable = rules_.variables[index->second];
  if (variable.kind == Variable::Kind::truth) {
    const Expr one = core.number(1);
    value = core.make(Op::choose, value, one, core.number(0));
  } else if (!variable.holds_cells()) {
    value = core.make(Op::greatest, value, core.number(variable.low));
    value = core.make(Op::least, value, core.number(variable.high));
  }
  if (!variable.each_side) player = core.player(Player::first);
  emit({Effect::Kind::assign, guard, value, player, index->second}, target);
}

void EffectBuilder::add_ban(const Syntax& line, const Context& context, Expr guard,
                            const Target& target) {
  Expressions& core = rules_.expressions;
  // A requirement of the set-up only refuses options, so no rule rests on what it reads.
  const Syntax* credited = std::exchange(words_.reader, target.bans ? words_.reader : nullptr);
  Target judged = target;
  if (target.bans != nullptr && line.find(Tag::afterwards) != nullptr)
    judged.unavailable &= ~uses_lookahead;
  Expr broken = checked(Type::truth, line.operand(0), context, judged);
  words_.reader = credited;
  if (line.tag == Tag::require) broken = core.make(Op::negate, broken);
  broken = core.make(Op::both, guard, broken);
  if (core.is_false(broken)) return;

  if (target.bans == nullptr) {
    const Syntax* excuse = line.find(Tag::text);
    words_.fail_settings(
        line, fmt::format(" on this {}x{} board", rules_.board.width, rules_.board.height),
        printable(excuse != nullptr ? excuse->text : line.wording()));
  }
  if (line.find(Tag::afterwards) != nullptr) {
    emit({Effect::Kind::reject, broken}, target);
    return;
  }
  words_.forbid_uses(broken, uses_effects, line,
                     "before the move is made; write `afterwards` to judge it at this point");
  ++emitted_;
  target.bans->push_back({broken, target.clause});
}

void EffectBuilder::add_action(const Syntax& line, const Context& context, Expr guard,
                               const Target& target) {
  const Syntax& call = line.operand(0);
  const Syntax& name = call.tag == Tag::call ? call[0] : call;
  const Syntax* action = words_.declaration_of(name);
  if (action == nullptr) {
    const std::string hint = suggestion(name.text, {"pass", "again", "end"});
    if (!hint.empty()) words_.fail(name, fmt::format("nothing is called `{}`{}", name.text, hint));
    words_.fail_unknown(name, context);
  }
  if (action->tag != Tag::action) {
    words_.fail(name, fmt::format("`{}` is no action, so it does nothing alone; put an effect such "
                                  "as `capture` or `forbid` before it",
                                  name.text));
  }
  words_.note(name, action, context);
  std::vector<Value> arguments;
  for (std::size_t i = 1; i < call.parts.size(); ++i) {
    const Value argument = words_.value_of(call[i], context);
    if (argument.type != Type::piece) {
      words_.forbid_uses(argument.expr, target.unavailable, call[i], target.place);
    }
    arguments.push_back(context.dead ? argument : remembered(argument, target));
  }
  guard = remembered({Type::truth, guard}, target).expr;
  Context inside = words_.entered(*action, call, arguments, context);
  words_.within_call(*action, call, [&] {
    for (const Syntax& part : action->parts) {
      if (part.tag >= Tag::put) add_guarded(part, inside, guard, target);
    }
  });
}

std::size_t EffectBuilder::followup_named(const Syntax& name) const {
  std::vector<std::string> names;
  for (std::size_t i = rules_.phases; i < rules_.stages.size(); ++i) {
    if (rules_.stages[i].name == name.text) return i;
    names.push_back(rules_.stages[i].name);
  }
  std::string hint = suggestion(name.text, names);
  if (hint.empty())
    hint = fmt::format("; write its moves between `followup {}` and `end`", name.text);
  words_.fail(name, fmt::format("there is no follow-up `{}`{}", name.text, hint));
}

}  // namespace abax
