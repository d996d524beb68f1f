// Turns the lines under a move, and those of the set-up, into effects.
#include <algorithm>

#include "abax/grammar/elaborate/builders.hpp"
#include "abax/grammar/rules/lookahead.hpp"

namespace abax {
namespace {

constexpr std::size_t most_effects = 2000;

}  // namespace

std::size_t EffectBuilder::add_clause(const Syntax& statement, Clause::Kind kind,
                                      const std::string& name) {
  const auto known = std::ranges::find_if(rules.clauses, [&](const Clause& clause) {
    return clause.at.file == statement.at.file && clause.at.offset == statement.at.offset;
  });
  if (known != rules.clauses.end()) return known - rules.clauses.begin();
  Clause clause{statement.label(), kind, statement.wording(), evidence_of(statement), statement.at};
  clause.named = !clause.name.empty();
  if (!clause.named) clause.name = name;
  // A phase, a definition or an effect is worth a row only if its author has made something of it.
  using enum Clause::Kind;
  const bool minor = kind == phase || kind == followup || kind == definition || kind == effect;
  clause.listed = !minor || clause.named || clause.evidence.stated;
  clause.statement = &statement;
  rules.clauses.push_back(clause);
  return rules.clauses.size() - 1;
}

bool EffectBuilder::add(const Syntax& line, Context& context) {
  const std::size_t before = emitted_;
  try {
    add_guarded(line, context, core.truth(!context.dead));
  } catch (const TooLarge& excess) {
    fail<LimitError>(line, "{}", excess.cause);
  }
  return emitted_ != before;
}

void EffectBuilder::emit(Effect effect) {
  const bool on_cells = effect.kind >= Effect::Kind::put && effect.kind <= Effect::Kind::transform;
  if (core.is_false(effect.guard) || (on_cells && core.is_empty(effect.value))) return;
  if (++emitted_ > most_effects) {
    throw TooLarge{"written out in full, the rules pass the limit of 2,000 effects"};
  }
  effect.clause = target.clause;
  target.effects->push_back(effect);
}

Expr EffectBuilder::checked(Type type, const Syntax& phrase, const Context& context) {
  return without(target.unavailable, as(type, phrase, context).expr, phrase, target.place);
}

// The value as it is now, whatever later effects change.
Value EffectBuilder::remembered(Value value) {
  Node node = core[value.expr];
  const bool changes = core.reads(value.expr, uses_position | uses_effects);
  if (!changes || node.sort == Sort::path || value.type == Type::piece || node.op == Op::mover ||
      node.op == Op::local) {
    return value;
  }
  emit({Effect::Kind::let, core.truth(true), value.expr, {}, rules.locals});
  value.expr = core.leaf({.op = Op::local,
                          .sort = node.sort,
                          .value = static_cast<std::int64_t>(rules.locals++),
                          .low = node.low,
                          .high = node.high,
                          .uses = uses_effects});
  return value;
}

void EffectBuilder::add_guarded(const Syntax& line, Context& context, Expr guard) {
  if (const Syntax* when = line.given(Tag::when)) {
    // An option that only switches a line on is not to blame if the line cannot work.
    const Scoped blamed(options_read, options_read);
    guard = core.make(Op::both, guard, checked(Type::truth, *when, context));
  }
  Context inner = context;
  inner.dead = inner.dead || core.is_false(guard);
  const auto on_cells = [&](Effect::Kind kind) {
    return Effect{kind, guard, checked(Type::cells, line.operand(0), inner)};
  };
  const std::size_t before = emitted_;
  switch (line.tag) {
    case Tag::put: add_put(line, inner, guard); break;
    case Tag::clear: emit(on_cells(Effect::Kind::clear)); break;
    case Tag::capture: emit(on_cells(Effect::Kind::capture)); break;
    case Tag::convert: emit(on_cells(Effect::Kind::convert)); break;
    case Tag::turn: {
      Effect effect = on_cells(Effect::Kind::transform);
      if (const auto kind = kind_named(line.operand(1), inner)) {
        effect.target = *kind;
        emit(effect);
      }
      break;
    }
    case Tag::set: {
      const Syntax& state = state_named(line.operand(0), inner);
      const Expr player = owner_in(line, inner);
      add_assignment(state, player, checked(variable(state, player).type, line.operand(1), inner),
                     guard);
      break;
    }
    case Tag::let: {
      const Value value = value_of(line[1], inner);
      without(target.unavailable, value.expr, line[1], target.place);
      context.locals[line[0].text] = inner.dead ? value : remembered(value);
      break;
    }
    case Tag::again: emit({Effect::Kind::proceed, guard, {}, {}, target.stage}); break;
    case Tag::continue_with:
      emit({Effect::Kind::proceed, guard, {}, {}, followup_named(line.operand(0))});
      break;
    case Tag::most: add_score(line, inner, guard); break;
    case Tag::perform: add_action(line.operand(0), inner, guard); break;
    default: add_ban(line, inner, guard);
  }
  if (emitted_ == before || target.bans == nullptr || line.at.file->shipped_library) return;
  makes_pieces = makes_pieces || line.tag == Tag::put;
  if (line.tag == Tag::set) freely_set.insert(target.effects->back().target);
}

std::optional<std::size_t> EffectBuilder::kind_named(const Syntax& name, const Context& context) {
  return slot_of(*as(Type::piece, name, context).declaration);
}

Expr EffectBuilder::owner_in(const Syntax& line, const Context& context) {
  const Syntax* owner = line.given(Tag::owner);
  return without(target.unavailable, owner ? side(*owner, context) : context.viewer, line,
                 target.place);
}

void EffectBuilder::add_put(const Syntax& line, const Context& context, Expr guard) {
  const auto kind = kind_named(line.operand(0), context);
  Effect effect{Effect::Kind::put, guard, {}, owner_in(line, context), kind.value_or(0)};
  effect.value = checked(Type::cells, line.operand(1), context);
  const Syntax* amount = line.find(Tag::amount);
  const Expr count = amount ? checked(Type::number, (*amount)[0], context) : Expr::none;
  if (!kind) return;
  if (rules.pile_room > 0) {
    effect.amount = amount ? core.make(Op::greatest, count, core.number(0)) : core.number(1);
  } else if (amount != nullptr && !context.dead) {
    fail(*amount, "a cell holds one piece; for more, end the piece's line with `piled to NUMBER`");
  }
  emit(effect);
}

void EffectBuilder::add_score(const Syntax& line, const Context& context, Expr guard) {
  const auto within = [&](Expr number) {
    number = core.make(Op::greatest, number, core.number(0));
    return core.make(Op::least, number, core.number(highest_score));
  };
  Effect effect{Effect::Kind::score, guard,
                within(checked(Type::number, line.operand(0), context))};
  if (const Syntax* ceiling = line.find(Tag::ceiling)) {
    effect.amount = within(checked(Type::number, (*ceiling)[0], context));
    without(uses_from | uses_to | uses_effects | uses_die, effect.amount, *ceiling,
            "after `up to`, which is read before any move is chosen");
  }
  emit(effect);
}

const Syntax& EffectBuilder::state_named(const Syntax& name, const Context& context) {
  const Syntax* state = declaration_of(name);
  if (state != nullptr && state->tag == Tag::state && !context.locals.contains(name.text)) {
    return *state;
  }
  value_of(name, context);
  fail(name, "`{}` cannot change: only what `state` declares can", name.text);
}

void EffectBuilder::add_assignment(const Syntax& state, Expr player, Expr value, Expr guard) {
  const auto index = slot_of(state);
  if (!index) return;
  const Variable& variable = rules.variables[*index];
  if (variable.kind == Variable::Kind::truth) {
    const Expr one = core.number(1);
    value = core.make(Op::choose, value, one, core.number(0));
  } else if (!variable.holds_cells()) {
    value = core.make(Op::greatest, value, core.number(variable.low));
    value = core.make(Op::least, value, core.number(variable.high));
  }
  if (!variable.each_side) player = core.player(Player::first);
  emit({Effect::Kind::assign, guard, value, player, *index});
}

void EffectBuilder::add_ban(const Syntax& line, const Context& context, Expr guard) {
  // A requirement of the set-up only refuses options, so no rule rests on what it reads.
  const Scoped reading(reader, target.bans ? reader : nullptr);
  const bool afterwards = line.find(Tag::afterwards) != nullptr;
  const Scoped judged(target.unavailable,
                      target.unavailable & ~(target.bans && afterwards ? uses_lookahead : 0));
  Expr broken = checked(Type::truth, line.operand(0), context);
  if (line.tag == Tag::require) broken = core.make(Op::negate, broken);
  broken = core.make(Op::both, guard, broken);
  if (core.is_false(broken)) return;

  if (target.bans == nullptr) {
    const Syntax* excuse = line.find(Tag::text);
    fail_settings(line, printable(excuse != nullptr ? excuse->text : line.wording()),
                  fmt::format(" on this {}x{} board", rules.board.width, rules.board.height));
  }
  if (afterwards) return emit({Effect::Kind::reject, broken});
  without(uses_effects, broken, line,
          "before the move is made; write `afterwards` to judge it at this point");
  ++emitted_;
  target.bans->push_back({broken, target.clause});
}

void EffectBuilder::add_action(const Syntax& call, const Context& context, Expr guard) {
  const Syntax& name = call.head();
  const Syntax* action = declaration_of(name);
  if (action == nullptr) {
    const std::string hint = suggestion(name.text, {"pass", "again", "end"});
    if (!hint.empty()) fail(name, "nothing is called `{}`{}", name.text, hint);
    fail_unknown(name, context);
  }
  if (action->tag != Tag::action) {
    fail(name,
         "`{}` is no action, so it does nothing alone; put an effect such "
         "as `capture` or `forbid` before it",
         name.text);
  }
  note(name, action, context);
  std::vector<Value> arguments;
  for (const Syntax& phrase : call.arguments()) {
    const Value argument = value_of(phrase, context);
    if (argument.type != Type::piece)
      without(target.unavailable, argument.expr, phrase, target.place);
    arguments.push_back(context.dead ? argument : remembered(argument));
  }
  guard = remembered({Type::truth, guard}).expr;
  Context inside = entered(*action, call, arguments, context);
  within_call(*action, call, [&] {
    for (const Syntax& part : action->parts) {
      if (part.tag >= Tag::put) add_guarded(part, inside, guard);
    }
  });
}

std::size_t EffectBuilder::followup_named(const Syntax& name) const {
  std::vector<std::string> names;
  for (std::size_t i = rules.phases; i < rules.stages.size(); ++i) {
    if (rules.stages[i].name == name.text) return i;
    names.push_back(rules.stages[i].name);
  }
  std::string hint = suggestion(name.text, names);
  if (hint.empty())
    hint = fmt::format("; write its moves between `followup {}` and `end`", name.text);
  fail(name, "there is no follow-up `{}`{}", name.text, hint);
}

}  // namespace abax
