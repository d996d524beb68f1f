#include "abax/grammar/elaborate/elaborator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace abax {
namespace {

constexpr std::size_t most_work = 500'000, most_depth = 300, most_calls = 60;
constexpr auto too_much_work = "written out in full, the rules pass the limit of 500,000 phrases";

std::string hint_for(Type found, Type wanted) {
  const bool is_cells = found == Type::cells || found == Type::cell || found == Type::piece;
  if (is_cells && wanted == Type::truth) return "; `any(...)` asks whether there are any";
  if (is_cells && wanted == Type::number) return "; `count(...)` says how many there are";
  if (is_cells && wanted == Type::path) return "; `onto CELLS` is the path that stays on them";
  if (found == Type::path && wanted == Type::cells) return "; `CELLS via PATH` is where it leads";
  if (found == Type::number && wanted == Type::truth) return "; compare it, as in `... > 0`";
  return "";
}

}  // namespace

Elaborator::Elaborator(Rules& rules)
    : rules_(rules), game_(*rules.description), core_(rules.expressions) {}

Context Elaborator::context_of_mover() {
  return {core_.leaf({.op = Op::mover, .high = 1, .uses = uses_position})};
}

Value Elaborator::value_of(const Syntax& phrase, const Context& context) {
  if (++work_ > most_work) fail<LimitError>(phrase, too_much_work);
  if (++depth_ > most_depth) {
    fail<LimitError>(
        phrase, fmt::format("written out in full, this nests past the limit of {}", most_depth));
  }
  try {
    Value value = dispatch(phrase, context);
    --depth_;
    return value;
  } catch (const TooLarge& excess) {
    fail<LimitError>(phrase, excess.cause);
  }
}

Value Elaborator::dispatch(const Syntax& phrase, const Context& context) {
  switch (phrase.tag) {
    case Tag::number: return {Type::number, core_.number(phrase.integer())};
    case Tag::name: return named(phrase, phrase, context);
    case Tag::call: return named(phrase[0], phrase, context);
    case Tag::chain: return chain(phrase, context);
    case Tag::prefixed: return prefixed(phrase, context);
    case Tag::choice: return choice(phrase, context);
    case Tag::binder: return binder(phrase, context);
    default: return list_of(phrase, context);
  }
}

Value Elaborator::list_of(const Syntax& phrase, const Context& context) {
  constexpr std::size_t longest_list = 1000;
  Value list{Type::list};
  for (const Syntax& part : phrase.parts) {
    Value item = value_of(part, context);
    if (item.type != Type::list) item.items = {item};
    list.items.insert(list.items.end(), item.items.begin(), item.items.end());
    if (list.items.size() > longest_list) fail(part, "a list may hold at most 1,000 items");
  }
  return list;
}

Value Elaborator::as(Type type, const Syntax& phrase, const Context& context) {
  return coerced(value_of(phrase, context), type, phrase, context);
}

Expr Elaborator::constant(Type type, const Syntax& phrase, const Context& context) {
  const Expr e = as(type, phrase, context).expr;
  if (!core_.is_constant(e)) {
    fail(phrase, "this must be fixed by the options and the board, but it depends on the play");
  }
  return e;
}

Expr Elaborator::side(const Syntax& phrase, const Context& context) {
  const Expr player = as(Type::player, phrase, context).expr;
  if (core_[player].high > 1) fail(phrase, "this must be one of the two sides, never `nobody`");
  return player;
}

Value Elaborator::coerced(const Value& value, Type type, const Syntax& phrase,
                          const Context& context) {
  if (value.type == type) return value;
  if (value.type == Type::word) {
    const Syntax use{Tag::name, "", phrase.at, phrase.length, {}};
    return coerced(meaning_of_word(value, use, context), type, phrase, context);
  }
  if (value.type == Type::list && (type == Type::path || type == Type::cells)) {
    std::vector<Value> items;
    items.reserve(value.items.size());
    for (const Value& item : value.items) items.push_back(coerced(item, type, phrase, context));
    if (items.empty()) {
      const Expr none = core_.cells({});
      return {type, type == Type::path ? core_.make(Op::onto, none) : none};
    }
    return {type, all_joined(Op::unite, items, phrase, context).expr};
  }
  if (value.type == Type::dir && type == Type::list) return {.type = type, .items = {value}};
  const bool widens =
      (type == Type::cells && (value.type == Type::cell || value.type == Type::piece)) ||
      (type == Type::path && value.type == Type::dir) ||
      (type == Type::cell && value.type == Type::cells && core_[value.expr].high <= 1);
  if (widens) return {type, value.expr};
  fail(phrase, fmt::format("expected {}, but this is {}{}", phrase_for(type),
                           phrase_for(value.type), hint_for(value.type, type)));
}

Type Elaborator::type_of(const Syntax& type) const {
  if (const auto known = type_named(type[0].text)) return *known;
  fail(type, fmt::format("there is no type `{}`: the types are cell, cells, dir, dirs, path, "
                         "number, truth, player and piece",
                         type[0].text));
}

void Elaborator::within_call(const Syntax& definition, const Syntax& call,
                             const std::function<void()>& inside) {
  if (std::ranges::count(calls_, &definition, &Call::definition) != 0) {
    fail(call, fmt::format("`{}` is defined in terms of itself; `repeat` and `prune` are the "
                           "ways to say \"and so on\"",
                           definition[0].text));
  }
  if (calls_.size() >= most_calls) {
    fail(call, fmt::format("definitions may use each other at most {} deep", most_calls));
  }
  if (++work_ > most_work) fail<LimitError>(call, too_much_work);
  calls_.push_back({&definition, &call});
  const Syntax* caller = std::exchange(reader, &definition);
  inside();
  reader = caller;
  calls_.pop_back();
}

void Elaborator::forbid_uses(Expr e, unsigned uses, const Syntax& phrase,
                             std::string_view place) const {
  static const std::array<std::pair<Uses, const char*>, 8> meanings{
      {{uses_from, "`from` has"},
       {uses_to, "`to` has"},
       {uses_effects, "`captured`, and names given by `let`, have"},
       {uses_stuck, "`cannot move` belongs in a result or after `forbid afterwards`, and has"},
       {uses_history, "`occurrences` belongs in a result or after `forbid afterwards`, and has"},
       {uses_die, "`die` has"},
       {uses_dice, "the dice still to play have"},
       {uses_position, "the state of play has"}}};
  for (const auto& [use, subject] : meanings) {
    if (core_.reads(e, use & uses))
      fail<MisplacedError>(phrase, fmt::format("{} no meaning {}", subject, place));
  }
}

void Elaborator::fail_settings(const Syntax& phrase, const std::string& where,
                               const std::string& cause) const {
  if (options_read.empty()) fail(phrase, cause);
  std::vector<std::string> settings;
  settings.reserve(options_read.size());
  for (const Option* option : options_read)
    settings.push_back(fmt::format("`{}` = {}", option->name, option->chosen));
  const std::string message =
      fmt::format("{} cannot work{}: {}", listed(settings, "and"), where, cause);
  const Syntax& written = calls_.empty() ? phrase : *calls_[0].site;
  for (const Option* option : options_read) {
    if (option->at.file == game_.at.file && written.at.file != game_.at.file)
      throw SettingsError(option->at, message);
  }
  throw SettingsError(written.at, message);
}

template <class Kind>
void Elaborator::fail(const Syntax& phrase, const std::string& cause) const {
  for (auto call = calls_.rbegin(); phrase.at.file->shipped_library && call != calls_.rend();
       ++call) {
    if (call->site->at.file->shipped_library) continue;
    throw Kind(call->site->at, fmt::format("{} (in `{}`)", cause, (*call->definition)[0].text));
  }
  throw Kind(phrase.at, cause);
}
template void Elaborator::fail<Error>(const Syntax&, const std::string&) const;
template void Elaborator::fail<LimitError>(const Syntax&, const std::string&) const;

}  // namespace abax
