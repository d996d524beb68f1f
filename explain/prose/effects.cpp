#include "abax/explain/prose/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "abax/explain/prose/english.hpp"

namespace abax {
namespace {

using namespace inflection;

// Before more of the same clause.
std::string set_off(const Words& words, const std::string& form) {
  return words.shape == Words::Shape::loose ? form + "," : form;
}

std::string pieces_on(const Words& cells, bool piled) {
  if (!cells.pieces)
    return set_off(cells, (piled ? "every piece on " : "any piece on ") + cells.other);
  return set_off(cells, piled ? "the whole pile with " + cells.other : cells.text);
}

std::string a_piece_on(const Words& cells) {
  if (cells.core == "just_moved") return "the piece that has just moved";
  return set_off(cells, cells.pieces
                            ? cells.other
                            : (cells.single ? "the piece on " : "a piece on ") + cells.other);
}

std::vector<std::string> provided(const std::optional<Words>& proviso,
                                  std::vector<std::string> clauses) {
  if (!proviso || clauses.empty()) return clauses;
  return {fmt::format("if {}, {}", proviso->text, fmt::join(clauses, "; then "))};
}

void add_conjuncts(const Syntax& condition, std::vector<const Syntax*>& found) {
  if (condition.tag != Tag::chain || condition[1].text != "and") return found.push_back(&condition);
  for (std::size_t i = 0; i < condition.parts.size(); i += 2) add_conjuncts(condition[i], found);
}

}  // namespace

std::optional<Words> Deeds::proviso(const Syntax& line, const Setting& setting) {
  std::vector<const Syntax*> conjuncts;
  if (const Syntax* when = line.find(Tag::when)) add_conjuncts((*when)[0], conjuncts);
  std::vector<Words> open;
  for (const Syntax* conjunct : conjuncts) {
    Words words = phraser_.phrase(*conjunct, setting);
    if (!words.fixed) open.push_back(std::move(words));
  }
  return open.empty() ? std::nullopt : std::optional(phraser_.condition(open, true));
}

std::string Deeds::kind(const Syntax& name, const Setting& setting, bool plural) {
  const Value value = phraser_.elaborator().as(Type::piece, name, setting.context);
  const auto local = setting.locals.find(name.text);
  if (local != setting.locals.end() && local->second.varies)
    return plural ? "pieces of the given kind" : "piece of the given kind";
  return vocabulary_.piece(*value.declaration, plural);
}

std::string Deeds::move(const Syntax& line, const Stage& stage, const MoveRule* rule,
                        const Setting& setting) {
  std::string deed = "pass";
  if (line.tag == Tag::move || line.tag == Tag::bear_off) {
    std::string piece = a_piece_on(phraser_.phrase(line.operand(0), setting));
    const std::string own = fmt::format("one of {}'s", setting.mover);
    if (piece.starts_with(own)) piece.replace(0, own.size(), "one of their");
    deed = line.tag == Tag::bear_off
               ? "bear off " + piece
               : fmt::format("move {} {}", piece,
                             phraser_.as_path(phraser_.phrase(line.operand(1), setting)).text);
  } else if (line.tag == Tag::choose) {
    deed = "choose " + phraser_.place(phraser_.phrase(line.operand(0), setting));
  } else if (line.tag == Tag::remove) {
    deed = "remove and so capture " + a_piece_on(phraser_.phrase(line.operand(0), setting));
  } else if (line.tag == Tag::place) {
    const Syntax* hand = line.find(Tag::hand);
    const std::string source = hand == nullptr             ? ""
                               : (*hand)[0].text == "hand" ? " from hand"
                               : (*hand)[0].text == "bar" && rules_.has_dice()
                                   ? " from the bar"
                                   : " from the store called " + in_quotes((*hand)[0].text);
    deed = fmt::format("place {}{} on {}", with_article(kind(line.operand(0), setting)), source,
                       phraser_.place(phraser_.phrase(line.operand(1), setting)));
  }
  std::vector<std::string> conditions;
  if (rule != nullptr ? rule->tier > stage.moves[0].tier : line.find(Tag::otherwise) != nullptr) {
    const bool last_resort =
        rule == nullptr || std::ranges::none_of(stage.moves, [&](const MoveRule& rival) {
          return rival.clause != rule->clause && rival.tier >= rule->tier;
        });
    conditions.emplace_back(last_resort ? "no other move is possible"
                                        : "none of the moves given earlier is possible");
  }
  if (const auto when = proviso(line, setting))
    conditions.push_back(conditions.empty() ? when->text : "if " + when->text);
  const bool forced =
      line.tag == Tag::pass && !conditions.empty() && conditions[0].starts_with("no other");
  std::string text = fmt::format("{} {} {}", setting.mover, forced ? "must" : "may", deed);
  if (!conditions.empty()) text = fmt::format("if {}, {}", fmt::join(conditions, ", and "), text);
  const bool lands =
      rule != nullptr && rules_.pile_room == 0 && (line.tag == Tag::move || line.tag == Tag::place);
  if (lands && !only_among(rules_.expressions, line.tag == Tag::move ? rule->path : rule->cells,
                           {Op::empty})) {
    text += ". Any piece that stands where it lands is captured";
  }
  return text;
}

std::vector<std::string> Deeds::effect(const Syntax& line, Setting& setting) {
  const Syntax* when = line.find(Tag::when);
  if (when != nullptr && phraser_.phrase((*when)[0], setting).fixed == false) return {};
  if (const auto forms = phraser_.wording(line, line.label(), setting)) {
    std::string text = forms->first;
    if (text.ends_with('.')) text.pop_back();
    return text.empty() ? std::vector<std::string>{} : std::vector{text};
  }
  return rule(line, setting);
}

std::vector<std::string> Deeds::rule(const Syntax& line, Setting& setting) {
  const auto when = proviso(line, setting);
  return provided(when, unguarded(line, setting));
}

std::vector<std::string> Deeds::setup(const Syntax& line, Player side) {
  Setting setting = phraser_.of_side(side);
  struct Restore {
    std::optional<Player>& side;
    ~Restore() { side.reset(); }
  } const restore{setting_up_ = side};
  return unguarded(line, setting);
}

std::vector<std::string> Deeds::unguarded(const Syntax& line, Setting& setting) {
  std::string text;
  switch (line.tag) {
    case Tag::perform: {
      const Syntax& call = line.operand(0);
      std::vector<Words> arguments;
      for (std::size_t i = 1; i < call.parts.size(); ++i)
        arguments.push_back(phraser_.phrase(call[i], setting));
      return action(*phraser_.elaborator().declaration_of(call.tag == Tag::call ? call[0] : call),
                    arguments, setting);
    }
    case Tag::let: {
      Words term;
      text = noted(phraser_.phrase(line[1], setting), line[0].text, term);
      setting.bind(line[0].text, term);
      break;
    }
    case Tag::again: text = again(line, setting); break;
    case Tag::most: text = most(line, setting); break;
    case Tag::continue_with:
      text = fmt::format("{} goes on to the further move called {}, if one is possible",
                         setting.mover, in_quotes(line.operand(0).text));
      break;
    case Tag::put: text = put(line, setting); break;
    case Tag::set: text = set(line, setting); break;
    case Tag::forbid:
    case Tag::require: text = setting_up_ ? "" : ban(line, setting); break;
    default: text = change(line, setting);
  }
  return text.empty() ? std::vector<std::string>{} : std::vector{text};
}

// A value that later effects may change goes by a name from here on.
std::string Deeds::noted(const Words& words, const std::string& name, Words& term, bool aloud) {
  const Type type = words.value.type;
  const bool changes = phraser_.core().reads(words.value.expr, uses_position | uses_effects);
  if (!changes || names_way(words) || type == Type::piece || words.core == "mover") {
    term = words;
    return "";
  }
  term = phraser_.term(words, name, ", as things stood earlier in the move");
  if (!aloud) return "";
  phraser_.explained(term);
  if (type == Type::truth)
    return fmt::format("say that {} if at this moment {}", term.text, words.text);
  return fmt::format("let {} be {}{}", term.text, words.pieces ? "the places of " : "", words.text);
}

void Deeds::bind(const Syntax& let, Setting& setting) {
  Words term;
  noted(phraser_.phrase(let[1], setting), let[0].text, term, false);
  setting.bind(let[0].text, term);
}

std::vector<std::string> Deeds::action(const Syntax& declaration,
                                       const std::vector<Words>& arguments,
                                       const Setting& setting) {
  Setting inside = phraser_.entered(declaration, arguments, setting);
  if (const auto forms = phraser_.wording(declaration, declaration[0].text, inside)) {
    return forms->first.empty() ? std::vector<std::string>{} : std::vector{forms->first};
  }
  std::vector<const Syntax*> lines;
  for (const Syntax& line : declaration.parts) {
    const Syntax* when = line.tag >= Tag::put ? line.find(Tag::when) : nullptr;
    const bool off = when != nullptr && !declaration.find(Tag::let) &&
                     phraser_.phrase((*when)[0], inside).fixed == false;
    if (line.tag >= Tag::put && !off) lines.push_back(&line);
  }
  std::vector<std::string> clauses;
  const auto parameters = declaration.all(Tag::parameter);
  for (std::size_t i = 0; i < parameters.size() && lines.size() > 1; ++i) {
    const std::string& name = (*parameters[i])[0].text;
    if (std::none_of(lines.begin() + 1, lines.end(),
                     [&](const Syntax* line) { return line->mentions(name); }))
      continue;
    Words term;
    if (const std::string text = noted(inside.locals.at(name), name, term); !text.empty())
      clauses.push_back(text);
    inside.bind(name, term);
  }
  for (const Syntax* line : lines)
    std::ranges::move(effect(*line, inside), std::back_inserter(clauses));
  return clauses;
}

std::string Deeds::change(const Syntax& line, const Setting& setting) {
  const Words cells = phraser_.phrase(line.operand(0), setting);
  if (cells.fixed) return "";
  const bool several = rules_.pile_room == 0 && cells.pieces && !cells.single &&
                       !cells.text.starts_with("every ") &&
                       (!cells.text.starts_with("any ") || cells.text.starts_with("any of "));
  const std::string pieces = pieces_on(cells, rules_.pile_room > 0);
  switch (line.tag) {
    case Tag::capture: return fmt::format("{} captures {}", setting.mover, pieces);
    case Tag::clear:
      return fmt::format("{} {} the board without being captured", pieces,
                         several ? "leave" : "leaves");
    case Tag::convert: {
      const bool theirs =
          cells.pieces && std::ranges::count(rules_.kinds, Player::nobody, &PieceKind::owner) == 0;
      return fmt::format(
          "{} converts to their own side {}", setting.mover,
          theirs ? cells.text
                 : fmt::format("any of {}'s pieces {}", setting.opponent,
                               cells.pieces ? "among " + cells.text : "on " + cells.other));
    }
    default:
      return fmt::format("{} {}", pieces,
                         several ? "become " + kind(line.operand(1), setting, true)
                                 : "becomes " + with_article(kind(line.operand(1), setting)));
  }
}

std::string Deeds::starting(const Syntax& kind, Player owner, const CellSet& cells) const {
  const std::string pieces =
      fmt::format("{} {}, on {}", vocabulary_.is_unique(kind) ? "the" : number_words(cells.size()),
                  vocabulary_.piece(kind, cells.size() != 1), vocabulary_.names(cells));
  return owner == Player::nobody
             ? "the board starts with " + pieces
             : fmt::format("{} starts with {}", vocabulary_.side(owner), pieces);
}

std::string Deeds::put(const Syntax& line, const Setting& setting) {
  const Words cells = phraser_.phrase(line.operand(1), setting);
  if (cells.fixed) return "";
  Elaborator& elaborator = phraser_.elaborator();
  const Syntax& declaration =
      *elaborator.as(Type::piece, line.operand(0), setting.context).declaration;
  const Syntax* owner =
      declaration.find(Tag::owner) ? declaration.find(Tag::owner) : line.find(Tag::owner);
  const Syntax* amount = line.find(Tag::amount);
  if (setting_up_) {
    const Expr where = elaborator.constant(Type::cells, line.operand(1), setting.context);
    const Expr whose = owner != nullptr
                           ? elaborator.constant(Type::player, (*owner)[0], setting.context)
                           : setting.context.viewer;
    if (amount != nullptr) {
      const Expr size = elaborator.constant(Type::number, (*amount)[0], setting.context);
      const auto side = static_cast<Player>(phraser_.core()[whose].value);
      const CellSet& places = phraser_.core().set_of(where);
      return fmt::format(
          "{}{} starts with {} {}{}", places.size() > 1 ? "each of " : "",
          vocabulary_.names(places), number_words(phraser_.core()[size].value),
          vocabulary_.piece(declaration, true),
          side == Player::nobody ? "" : fmt::format(" of {}'s", vocabulary_.side(side)));
    }
    return starting(declaration, static_cast<Player>(phraser_.core()[whose].value),
                    phraser_.core().set_of(where));
  }
  const std::string whose =
      owner != nullptr ? phraser_.phrase((*owner)[0], setting).text : setting.mover;
  const std::string where =
      cells.single || cells.text.starts_with("every ") ? cells.text : "each of " + cells.text;
  if (rules_.pile_room > 0) {
    const std::string owned = whose == "nobody" ? "" : fmt::format(" of {}'s", whose);
    const Words count = amount != nullptr ? phraser_.phrase((*amount)[0], setting) : Words{};
    const std::string pieces = kind(line.operand(0), setting, true) + owned;
    const std::string added =
        amount == nullptr ? with_article(kind(line.operand(0), setting)) + owned
        : phraser_.core().is_constant(count.value.expr) && !count.varies
            ? fmt::format("{} {}", count.text, pieces)
            : fmt::format("as many {} as {}", pieces, phraser_.tight(count).text);
    return fmt::format("{} adds {} to {}", setting.mover, added, where);
  }
  return fmt::format("a new {}{} {} {}", kind(line.operand(0), setting),
                     whose == "nobody" ? "" : fmt::format(" of {}'s", whose),
                     cells.pieces ? "takes the place of"
                     : only_among(phraser_.core(), cells.value.expr, {Op::empty})
                         ? "is put on"
                         : "is put, in place of any piece there, on",
                     where);
}

std::string Deeds::set(const Syntax& line, const Setting& setting) {
  const Syntax& declaration = *phraser_.elaborator().declaration_of(line.operand(0));
  Setting owners = setting;
  const Syntax* owner = line.find(Tag::owner);
  if (owner != nullptr) {
    const Words player = phraser_.phrase((*owner)[0], setting);
    owners.mover = player.text;
    owners.opponent = player.other;
  }
  const Words state = phraser_.state(declaration, owners);
  const Syntax& written = line.operand(1);
  Words value = phraser_.phrase(written, setting);
  if (!value.name.empty()) value = phraser_.tight(value);
  if (state.value.type == Type::truth) {
    if (value.fixed) return "from now on " + (*value.fixed ? state.text : state.other);
    return fmt::format("from now on {} if at this moment {}, and otherwise not", state.text,
                       value.text);
  }
  const bool counts = owner == nullptr && written.tag == Tag::chain && written.parts.size() == 3 &&
                      written[0].text == declaration[0].text;
  if (counts && (written[1].text == "+" || written[1].text == "-")) {
    return fmt::format("{} goes {} by {}", state.text, written[1].text == "+" ? "up" : "down",
                       phraser_.phrase(written[2], setting).text);
  }
  if (setting_up_)
    return fmt::format("at the start {} {} {}", state.text,
                       state.value.type == Type::cells ? "are" : "is", value.text);
  return fmt::format("{} {} {}{}", state.text,
                     state.value.type == Type::cells ? "become" : "becomes",
                     value.pieces ? "the places of " : "", value.text);
}

std::string Deeds::ban(const Syntax& line, const Setting& setting) {
  const Words test = phraser_.phrase(line.operand(0), setting);
  const bool forbids = line.tag == Tag::forbid;
  if (test.fixed) return *test.fixed == forbids ? "the move is not allowed" : "";
  const char* time = line.find(Tag::afterwards) != nullptr ? ", once it is made,"
                     : phraser_.core().reads(test.value.expr, uses_position)
                         ? ", judged before it is made,"
                         : "";
  return fmt::format("the move is {} if{} {}", forbids ? "not allowed" : "allowed only", time,
                     test.text);
}

}  // namespace abax
