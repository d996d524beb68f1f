// What names and calls mean.
#include <fmt/format.h>

#include <algorithm>

#include "abax/base/text.hpp"
#include "abax/grammar/elaborate/elaborator.hpp"

namespace abax {
namespace {

void add_to_key(std::vector<std::uintptr_t>& key, const Value& value) {
  key.insert(key.end(),
             {static_cast<std::uintptr_t>(value.type), static_cast<std::uintptr_t>(value.expr),
              reinterpret_cast<std::uintptr_t>(value.declaration),
              reinterpret_cast<std::uintptr_t>(value.option), value.items.size()});
  for (const Value& item : value.items) add_to_key(key, item);
}

const Syntax& argument_phrase(const Syntax& call, std::size_t i) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the syntax tree outlives this
  return call.tag == Tag::call ? call[i + 1] : call;
}

}  // namespace

const Syntax* Elaborator::declaration_of(const Syntax& name) const {
  return game_.scope_of.at(name.at.file.get())->find(name.text);
}

void Elaborator::note(const Syntax& name, const Syntax* declaration, const Context& context) {
  if (reader == nullptr || !rules_.readings) return;
  Reading reading{Reading::Kind::name, name.text,      declaration,
                  name.at.file.get(),  name.at.offset, context.dead};
  if (declaration == nullptr) {
    const Builtin* word = builtin_called(name.text);
    reading.kind = word != nullptr ? word->reads : Reading::Kind::extent;
  }
  auto& known = rules_.readings->by_statement[reader];
  known.try_emplace({name.at.offset, name.text}, reading).first->second.dead &= context.dead;
}

Value Elaborator::named(const Syntax& name, const Syntax& call, const Context& context) {
  const bool called = call.tag == Tag::call;
  std::optional<Value> value;
  if (const auto local = context.locals.find(name.text); local != context.locals.end()) {
    value = local->second;
  } else if (const Syntax* declaration = declaration_of(name)) {
    note(name, declaration, context);
    if (declaration->tag == Tag::define || declaration->tag == Tag::region) {
      return applied(*declaration, call, arguments_of(call, context), context);
    }
    value = declared(*declaration, name, context);
  } else {
    note(name, nullptr, context);
    const Builtin* word = builtin_called(name.text);
    const bool is_function = word != nullptr && word->signature != name.text;
    if (is_function && called) return builtin(*word, call, context);
    if (word != nullptr && !is_function && word->meaning) value = builtin(*word, name, context);
  }
  if (!value) {
    const Cell cell = rules_.board.named(name.text);
    int file = 0, rank = 0;
    if (cell == Cell::none && !(context.dead && is_lattice_name(name.text, file, rank)) &&
        !rules_.board.leaves_out(name.text)) {
      fail_unknown(name, context);
    }
    value = {Type::cell, core_.cells(CellSet(cell))};
  }
  if (!called) return *value;
  if (value->type == Type::word) return meaning_of_word(*value, call, context);
  fail(call, fmt::format("`{}` is {} and takes no arguments", name.text, phrase_for(value->type)));
}

void Elaborator::fail_unknown(const Syntax& name, const Context& context) const {
  const std::string& word = name.text;
  if (int file = 0, rank = 0; is_lattice_name(word, file, rank)) {
    fail(name, fmt::format("there is no cell {} on this {}x{} board", word, rules_.board.width,
                           rules_.board.height));
  }
  if (builtin_called(word) != nullptr) {
    fail(name, word == "layout" ? "`layout` has a meaning only inside `occurrences(...)`"
                                : fmt::format("`{0}` needs arguments: `{0}(...)`", word));
  }
  if (const std::string library = library_declaring(word); !library.empty()) {
    fail(name, fmt::format("`{}` is in a library: add the line `use {}`", word, library));
  }
  std::vector<std::string> known = game_.scope_of.at(name.at.file.get())->visible_names();
  for (const Builtin& other : builtins()) known.emplace_back(other.name());
  for (const auto& local : context.locals) known.push_back(local.first);
  fail(name, fmt::format("nothing is called `{}`{}", word, suggestion(word, known)));
}

Value Elaborator::declared(const Syntax& declaration, const Syntax& name, const Context& context) {
  switch (declaration.tag) {
    case Tag::option: return option_value(name.text);
    case Tag::state: return variable(declaration, context.viewer);
    case Tag::sides: return {Type::player, core_.number(declaration[0].text == name.text ? 0 : 1)};
    case Tag::piece: {
      const auto index = indices.find(&declaration);
      if (index == indices.end()) return {Type::piece, core_.cells({}), &declaration};
      const auto kind = static_cast<std::int64_t>(index->second);
      return {Type::piece, position_leaf(Op::kind, Expr::none, kind), &declaration};
    }
    default:
      fail(name, fmt::format("`{}` is an action: it stands on a line of its own", name.text));
  }
}

Value Elaborator::option_value(const std::string& name) {
  const Option& option = *std::ranges::find(rules_.options, name, &Option::name);
  options_read.insert(&option);
  switch (option.kind) {
    case Option::Kind::number: return {Type::number, core_.number(*whole_number(option.chosen))};
    case Option::Kind::truth: return {Type::truth, core_.truth(option.chosen == "true")};
    default: return {.type = Type::word, .option = &option};
  }
}

void Elaborator::refuse_yes(const Option& option) {
  static const std::set<std::string> answers{"yes", "no", "off", "y", "n"};
  if (!answers.contains(option.chosen)) return;
  throw Error(
      option.at,
      fmt::format("option `{}` is used as a condition, so it is `true` or `false`, not `{}`",
                  option.name, option.chosen));
}

// An option's word, where it is not being compared, stands for the thing of that name.
Value Elaborator::meaning_of_word(const Value& word, const Syntax& call, const Context& context) {
  const Syntax name{Tag::name, word.option->chosen, word.option->at, 0, {}};
  const Syntax* declaration = declaration_of(name);
  const bool unknown = declaration == nullptr && builtin_called(name.text) == nullptr &&
                       library_declaring(name.text).empty() &&
                       rules_.board.named(name.text) == Cell::none;
  if (unknown || (declaration != nullptr && declaration->tag == Tag::option)) {
    refuse_yes(*word.option);
    fail(call, fmt::format("option `{0}` is `{1}`, which names no definition; to test it, write "
                           "`{0} = {1}`",
                           word.option->name, name.text));
  }
  rules_.words_used_as_names.insert(word.option->name);
  Context visible = context;
  visible.locals.erase(name.text);
  return named(name, call, visible);
}

Variable Elaborator::variable_declared(const Syntax& state) const {
  Variable variable{state[0].text, Variable::Kind::number, state.find(Tag::each_side) != nullptr, 0,
                    1'000'000'000};
  if (const Syntax* range = state.find(Tag::range)) {
    variable.low = (*range)[0].integer();
    variable.high = (*range)[1].integer();
    if (variable.low > 0 || variable.high < 0) {
      fail(*range, "state starts at 0, so its range must include 0");
    }
    return variable;
  }
  switch (type_of(state[1])) {
    case Type::number: return variable;
    case Type::truth: return {variable.name, Variable::Kind::truth, variable.each_side, 0, 1};
    case Type::cell: return {variable.name, Variable::Kind::cell, variable.each_side, 0, 1};
    case Type::cells:
      return {variable.name, Variable::Kind::cells, variable.each_side, 0,
              rules_.board.cells.size()};
    default: fail(state[1], "state holds `cells`, a `cell`, a `truth` or a `number`");
  }
}

Value Elaborator::variable(const Syntax& state, Expr player) {
  const Variable variable = variable_declared(state);
  // State that nothing in the game reads is not kept, but unused definitions still name it.
  const auto index = indices.find(&state);
  const Expr stored = core_.leaf(
      {.op = Op::variable,
       .sort = variable.holds_cells() ? Sort::cells : Sort::number,
       .a = variable.each_side ? player : core_.player(Player::first),
       .value = index == indices.end()
                    ? -1 - (std::ranges::find(game_.states, &state) - game_.states.begin())
                    : static_cast<std::int64_t>(index->second),
       .low = variable.low,
       .high = variable.high,
       .uses = uses_position});
  switch (variable.kind) {
    case Variable::Kind::cells: return {Type::cells, stored};
    case Variable::Kind::cell: return {Type::cell, stored};
    case Variable::Kind::number: return {Type::number, stored};
    default: return {Type::truth, core_.make(Op::less, core_.number(0), stored)};
  }
}

Elaborator::Arguments Elaborator::arguments_of(const Syntax& call, const Context& context) {
  Arguments arguments;
  for (std::size_t i = 1; call.tag == Tag::call && i < call.parts.size(); ++i) {
    arguments.push_back(value_of(call[i], context));
  }
  return arguments;
}

Context Elaborator::entered(const Syntax& definition, const Syntax& call,
                            const std::vector<Value>& arguments, const Context& context) {
  const auto parameters = definition.all(Tag::parameter);
  if (parameters.size() != arguments.size()) {
    std::vector<std::string> wordings;
    wordings.reserve(parameters.size());
    for (const Syntax* parameter : parameters) wordings.push_back(parameter->wording());
    fail(call, parameters.empty()
                   ? fmt::format("`{}` takes no arguments", definition[0].text)
                   : fmt::format("`{}` takes ({}), but is given {}", definition[0].text,
                                 fmt::join(wordings, ", "), arguments.size()));
  }
  Context inside{context.viewer, {}, context.dead};
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Syntax& parameter = *parameters[i];
    const Value argument =
        coerced(arguments[i], type_of(parameter[1]), argument_phrase(call, i), context);
    if (!inside.locals.emplace(parameter[0].text, argument).second) {
      fail(parameter, fmt::format("there are two parameters called `{}`", parameter[0].text));
    }
  }
  return inside;
}

Value Elaborator::applied(const Syntax& definition, const Syntax& call, Arguments arguments,
                          const Context& context) {
  // Several directions given for one: the definition holds in any of them.
  const auto parameters = definition.all(Tag::parameter);
  for (std::size_t i = 0; i < std::min(parameters.size(), arguments.size()); ++i) {
    if (type_of((*parameters[i])[1]) != Type::dir) continue;
    if (arguments[i].type == Type::word) {
      const Syntax use{Tag::name, "", argument_phrase(call, i).at, 0, {}};
      arguments[i] = meaning_of_word(arguments[i], use, context);
    }
    if (arguments[i].type != Type::list) continue;
    std::vector<Value> results;
    for (const Value& direction : Value(arguments[i]).items) {
      arguments[i] = direction;
      results.push_back(applied(definition, call, arguments, context));
    }
    if (results.empty()) fail(argument_phrase(call, i), "this list of directions is empty");
    return all_joined(Op::unite, results, call, context);
  }

  std::vector<std::uintptr_t> key{reinterpret_cast<std::uintptr_t>(&definition),
                                  static_cast<std::uintptr_t>(context.viewer), context.dead};
  for (const Value& argument : arguments) add_to_key(key, argument);
  if (const auto known = results_.find(key); known != results_.end()) return known->second;

  const Context inside = entered(definition, call, arguments, context);
  const Syntax& body = definition.operand(1);
  const Syntax* type = definition.find(Tag::type);
  Value result;
  within_call(definition, call, [&] {
    result = definition.tag == Tag::region ? as(Type::cells, body, inside)
             : type != nullptr             ? as(type_of(*type), body, inside)
                                           : value_of(body, inside);
  });
  return results_[key] = result;
}

}  // namespace abax
