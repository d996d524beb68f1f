// Names and definitions in words.
#include "abax/explain/prose/phraser.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "abax/explain/prose/english.hpp"

namespace abax {
namespace {

using namespace inflection;
using Shape = Words::Shape;

constexpr std::size_t most_phrases = 4000;
constexpr int most_cells_listed = 24;

std::size_t times_named(const Syntax& phrase, const std::string& name) {
  std::size_t count = phrase.tag == Tag::name && phrase.text == name ? 1 : 0;
  for (const Syntax& part : phrase.parts) count += times_named(part, name);
  return count;
}

bool takes_any_of(const Syntax& parameter, const Words& argument) {
  return parameter[1][0].text == "dir" && argument.value.type == Type::list;
}

}  // namespace

Phraser::Phraser(const Rules& rules, const Vocabulary& vocabulary)
    : rules_(rules), game_(*rules.description), vocabulary_(vocabulary), scratch_(rules) {
  scratch_.readings = nullptr;
  scratch_.expressions.lift_limits();
  restart();
}

// An elaborator that has thrown is left in the middle of its work.
void Phraser::restart() {
  elaborator_.emplace(scratch_);
  for (std::size_t i = 0; i < game_.pieces.size(); ++i) {
    const std::string& name = (*game_.pieces[i])[0].text;
    if (switched_off_ || std::ranges::count(rules_.kinds, name, &PieceKind::name) != 0) {
      elaborator_->indices[game_.pieces[i]] = i;
    }
  }
}

void Phraser::begin(bool switched_off) {
  switched_off_ = switched_off;
  work_ = unnamed_ = 0;
  terms_.clear();
  saying_.clear();
  restart();
}

Setting Phraser::of_mover() {
  Setting setting{elaborator_->context_of_mover()};
  setting.context.dead = true;
  return setting;
}

Setting Phraser::of_side(Player side) {
  return {{scratch_.expressions.player(side), {}, true},
          vocabulary_.side(side),
          vocabulary_.side(other(side))};
}

Words Phraser::phrase(const Syntax& written, const Setting& setting) {
  if (++work_ > most_phrases) throw Error(written.at, "this is too long to put into words");
  const Value value = elaborator_->value_of(written, setting.context);
  const bool varies = std::ranges::any_of(setting.locals, [&](const auto& local) {
    return local.second.varies && written.mentions(local.first);
  });
  std::optional<Words> fixed = varies ? std::nullopt : folded(value);
  const std::optional<Words> own = varies || fixed ? std::nullopt : own_track(value, setting);
  Words words = fixed ? *fixed : own ? *own : composed(written, value, setting);
  if (value.type == Type::path) words = as_path(words);
  // An option's word has the type of what it names.
  const bool names_something = words.value.expr != Expr::none || words.value.type == Type::list;
  if (value.type != Type::word || !names_something) words.value = value;
  words.varies = varies;
  if (value.type != Type::player && words.text.ends_with(plural_mark)) words.text.pop_back();
  if (!names_cells(words) || fixed) return words;

  if (value.type == Type::cell && !words.single) {
    words.single = true;
    if (words.other.empty() || words.other == "one of " + words.text) words.other = words.text;
  }
  if (words.other.empty()) words.other = "one of " + words.text;
  if (value.type == Type::word || varies) return words;
  const Expr cells = elaborator_->coerced(value, Type::cells, written, setting.context).expr;
  const bool hard = words.shape == Shape::loose || words.text.size() > Words::longest_inner / 2 ||
                    words.core == "cells";
  if (!hard || !core().is_constant(cells) || core().set_of(cells).size() > most_cells_listed)
    return words;
  Words names = listing(core().set_of(cells));
  names.value = value;
  return names;
}

std::optional<Words> Phraser::folded(const Value& value) {
  if (value.expr == Expr::none || !core().is_constant(value.expr)) return std::nullopt;
  const std::int64_t number = core()[value.expr].value;
  Words words;
  switch (value.type) {
    case Type::number: return Words{number_words(number)};
    case Type::player: {
      const auto who = static_cast<Player>(number);
      return Words{vocabulary_.side(who),
                   vocabulary_.side(who == Player::nobody ? who : other(who))};
    }
    case Type::truth:
      words = number != 0 ? Words{"always", "never"} : Words{"never", "always"};
      words.fixed = number != 0;
      return words;
    default:
      if (!core().is_empty(value.expr)) return std::nullopt;
      words = {"no " + vocabulary_.cell(true), "no " + vocabulary_.cell()};
      words.fixed = false;
      return words;
  }
}

Words Phraser::listing(const CellSet& cells) const {
  Words words{vocabulary_.names(cells), vocabulary_.names(cells, "or")};
  words.single = cells.size() == 1;
  words.core = "cells";
  if (!words.single) words.shape = Shape::open;
  if (words.text.find(" to ") != std::string::npos || cells.size() > 3)
    words.other = "one of " + words.text;
  return words;
}

Words Phraser::composed(const Syntax& written, const Value& value, const Setting& setting) {
  switch (written.tag) {
    case Tag::name: return named(written, written, setting);
    case Tag::call: return named(written[0], written, setting);
    case Tag::chain: return chain(written, setting);
    case Tag::prefixed: return prefixed(written, value, setting);
    case Tag::choice: return choice(written, setting);
    case Tag::binder: return binder(written, value, setting);
    default: break;
  }
  std::vector<Words> items;
  items.reserve(written.parts.size());
  for (const Syntax& item : written.parts) items.push_back(phrase(item, setting));
  return either(items);
}

Words Phraser::named(const Syntax& name, const Syntax& call, const Setting& setting) {
  const auto local = setting.locals.find(name.text);
  const bool is_local = local != setting.locals.end();
  if (is_local && call.tag != Tag::call) return local->second;
  const Syntax* declaration = is_local ? nullptr : elaborator_->declaration_of(name);
  if (is_local || (declaration != nullptr && declaration->tag == Tag::option)) {
    const Option& option = *elaborator_->value_of(name, setting.context).option;
    const Syntax word{Tag::name, option.chosen, option.at, 0, {}};
    Setting outside = setting;
    outside.locals.erase(word.text);
    outside.context.locals.erase(word.text);
    if (call.tag == Tag::call) return named(word, call, outside);
    const Syntax* meaning = elaborator_->declaration_of(word);
    const bool stands_alone = meaning != nullptr
                                  ? meaning->tag != Tag::option && meaning->tag != Tag::action &&
                                        !meaning->find(Tag::parameter)
                                  : !core_name(word.text, setting).text.empty() ||
                                        rules_.board.named(word.text) != Cell::none;
    return stands_alone ? phrase(word, outside) : Words{spaced(word.text)};
  }
  if (declaration == nullptr) {
    if (call.tag == Tag::call) return core_call(name.text, call, setting);
    const Words words = core_name(name.text, setting);
    return words.text.empty() ? listing(CellSet(rules_.board.named(name.text))) : words;
  }
  if (declaration->tag == Tag::piece) return kind_of_piece(*declaration);
  if (declaration->tag == Tag::state) return state(*declaration, setting);
  if (declaration->tag == Tag::region) return region(*declaration, setting);
  std::vector<Words> arguments;
  for (std::size_t i = 1; call.tag == Tag::call && i < call.parts.size(); ++i) {
    arguments.push_back(phrase(call[i], setting));
  }
  return defined(*declaration, arguments, setting);
}

Words Phraser::kind_of_piece(const Syntax& declaration) const {
  Words words;
  words.pieces = true;
  words.single = vocabulary_.is_unique(declaration);
  words.bare = vocabulary_.piece(declaration, !words.single);
  if (words.single) words.bare += single_mark;
  words.text = "the " + words.bare;
  words.other = words.single ? words.text : with_article(vocabulary_.piece(declaration, false));
  return words;
}

Words Phraser::worded(const std::pair<std::string, std::string>& forms, const Value& value,
                      bool open) const {
  Words words{forms.first, forms.second, open ? Shape::open : Shape::closed};
  words.value = value;
  words.route = value.type == Type::path;
  if (value.type == Type::truth && words.other.empty())
    words.other = "it is not so that " + words.text;
  if (value.type == Type::player && words.other.empty())
    words.other = "the opponent of " + words.text;
  return words;
}

// What an author's phrase for some cells leaves unsaid.
void Phraser::describe_cells(Words& words, const Setting& setting) const {
  const std::string& text = words.text;
  const bool of_cells = text.starts_with("the " + vocabulary_.cell());
  words.pieces =
      text.starts_with("the piece") ||
      (!of_cells && words.value.expr != Expr::none && !core().is_constant(words.value.expr) &&
       only_among(core(), words.value.expr, {Op::kind, Op::owned}));
  // "any two of the opponent's pieces"
  for (const std::string& side : {setting.mover, setting.opponent}) {
    if (text.starts_with("any ") && text.find(side + "'s pieces") == text.find(" of ") + 4)
      words.pieces = true;
  }
  words.single = words.value.type == Type::cell;
  if (text.find(", ") != std::string::npos) words.shape = Shape::loose;
  if (!words.other.empty()) return;
  words.other = words.single || text.starts_with("any of ") ? text
                : text.starts_with("any ")
                    ? fmt::format("{} in {}",
                                  words.pieces ? "a piece" : with_article(vocabulary_.cell()), text)
                    : "one of " + text;
}

Words Phraser::state(const Syntax& declaration, const Setting& setting) {
  const Value value = elaborator_->variable(declaration, setting.context.viewer);
  const std::string& name = declaration[0].text;
  if (const auto forms = wording(declaration, name, entered(declaration, {}, setting))) {
    return worded(*forms, value, false);
  }
  const std::string whose = declaration.find(Tag::each_side) ? setting.mover + "'s" : "the";
  const std::string head = fmt::format("{} {}", whose, in_quotes(name));
  if (value.type == Type::truth)
    return worded({head + " mark is set", head + " mark is not set"}, value, false);
  const std::string noun =
      value.type == Type::number ? "count" : vocabulary_.cell(value.type == Type::cells);
  return worded({fmt::format("{} {}", head, noun), ""}, value, false);
}

Words Phraser::region(const Syntax& declaration, const Setting& setting) {
  Words meaning = defined(declaration, {}, setting);
  const Expr cells =
      elaborator_->as(Type::cells, declaration[1], entered(declaration, {}, setting).context).expr;
  const bool few = core().is_constant(cells) && core().set_of(cells).size() <= 4;
  meaning.value = {Type::cells, cells};
  if (few && meaning.core != "cells") {
    meaning.text += ", namely " + vocabulary_.names(core().set_of(cells));
  }
  meaning.single = few && core().set_of(cells).size() == 1;
  meaning.core = "region";
  return term(meaning, declaration[0].text);
}

Setting Phraser::entered(const Syntax& definition, const std::vector<Words>& arguments,
                         const Setting& setting) {
  Setting inside = setting;
  inside.locals.clear();
  inside.context.locals.clear();
  const auto parameters = definition.all(Tag::parameter);
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    Words argument = arguments[i];
    const Type type = elaborator_->type_of((*parameters[i])[1]);
    if (type == Type::path) argument = as_path(argument);
    if (takes_any_of(*parameters[i], argument)) {
      argument.value = Value(argument.value.items[0]);
      argument.varies = true;
    }
    argument.value = elaborator_->coerced(argument.value, type, definition, setting.context);
    inside.bind((*parameters[i])[0].text, argument);
  }
  return inside;
}

Words Phraser::defined(const Syntax& definition, const std::vector<Words>& arguments,
                       const Setting& setting) {
  Setting inside = entered(definition, arguments, setting);
  const Syntax& body = definition.operand(1);
  const Syntax* type = definition.find(Tag::type);
  const Value value = type != nullptr
                          ? elaborator_->as(elaborator_->type_of(*type), body, inside.context)
                          : elaborator_->value_of(body, inside.context);
  if (const auto forms = wording(definition, definition[0].text, inside)) {
    Words words = worded(*forms, value, !arguments.empty());
    words.name = definition[0].text;
    if (names_cells(words)) describe_cells(words, setting);
    return words;
  }

  // A direction that is used twice must be the same one both times.
  std::string ranging;
  const auto parameters = definition.all(Tag::parameter);
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const std::string& name = (*parameters[i])[0].text;
    if (!takes_any_of(*parameters[i], arguments[i]) || times_named(body, name) < 2) continue;
    const char* which = inside.bound["direction"]++ == 0 ? "" : "further ";
    ranging += fmt::format(", taking any one {}direction {}", which, arguments[i].text);
    inside.locals[name].text = fmt::format("in that {}direction", which);
    inside.locals[name].core = "bound";
    inside.locals[name].shape = Shape::closed;
  }
  Words words = phrase(body, inside);
  if (value.type == Type::path) words = as_path(words);
  if (!ranging.empty()) {
    words.text += ranging;
    words.other =
        value.type == Type::truth ? "it is not so that " + words.text : words.other + ranging;
    words.shape = Shape::loose;
  }
  words.name = definition[0].text;
  return words;
}

Words Phraser::placeholder(const Syntax& parameter) {
  Expressions& core = scratch_.expressions;
  Words words;
  words.varies = true;
  switch (const Type type = elaborator_->type_of(parameter[1])) {
    case Type::cell:
    case Type::cells: words.value = {type, core.cells({})}; break;
    case Type::piece: words.value = {type, core.cells({}), game_.pieces[0]}; break;
    case Type::truth: words.value = {type, core.truth(true)}; break;
    case Type::player:
    case Type::number: words.value = {type, core.number(1)}; break;
    default: words.value = {type == Type::path ? type : Type::dir, core.step(rules_.board.axes[0])};
  }
  words.single = words.value.type == Type::cell;
  words.route = words.value.type == Type::path;
  words.text = parameter[0].text;
  Words name = term(words, parameter[0].text);
  explained(name);
  return name;
}

Words Phraser::as_path(Words words) const {
  if (words.route || !names_way(words)) return words;
  words.text = fmt::format("one {} {}", vocabulary_.cell(), words.text);
  words.route = true;
  return words;
}

std::string Phraser::place(const Words& cells) const {
  if (!cells.pieces) return cells.other;
  return fmt::format("{} that holds {}", with_article(vocabulary_.cell()), cells.other);
}

}  // namespace abax
