// The core's own names, functions and binders in words.
#include <fmt/args.h>
#include <fmt/format.h>

#include <algorithm>

#include "abax/explain/prose/english.hpp"
#include "abax/explain/prose/phraser.hpp"

namespace abax {
namespace {

using namespace inflection;
using Shape = Words::Shape;

std::set<Expr> members_of(const Value& value) {
  std::set<Expr> members{value.expr};
  for (const Value& item : value.items) members.insert(item.expr);
  return members;
}

}  // namespace

// The phrase in the word's row. A hole has the number of an argument, or the name of a term.
Words Phraser::core_phrase(const Builtin& word, const std::vector<std::string>& arguments,
                           const Setting& setting) const {
  fmt::dynamic_format_arg_store<fmt::format_context> holes;
  for (const std::string& argument : arguments) holes.push_back(argument);
  const std::vector<std::pair<const char*, std::string>> terms{
      {"cell", vocabulary_.cell()},
      {"cells", vocabulary_.cell(true)},
      {"a_cell", with_article(vocabulary_.cell())},
      {"a_line", rules_.board.shape == Board::Shape::squares ? "a rank or file" : "a line"},
      {"the_die", rules_.most_dice > 1 ? "the die being played" : "the throw"},
      {"first", vocabulary_.side(Player::first)},
      {"second", vocabulary_.side(Player::second)},
      {"mover", setting.mover},
      {"opponent", setting.opponent},
      {"from", setting.from},
      {"to", setting.to},
      {"arguments", listed(arguments, "and")}};
  for (const auto& [hole, text] : terms) holes.push_back(fmt::arg(hole, text));
  const auto& [text, other, core] = word.phrase;
  Words words{fmt::vformat(text, holes), fmt::vformat(other, holes),
              arguments.empty() ? Shape::closed : Shape::open};
  words.core = core.empty() ? word.name() : core;
  words.route = (word.traits & Builtin::is_route) != 0;
  return words;
}

// Nothing for a name that is not the core's.
Words Phraser::core_name(const std::string& name, const Setting& setting) const {
  const Builtin* word = elaborator_->builtin_called(name);
  if (word == nullptr || word->signature != name) return {};
  if ((word->traits & Builtin::needs_dice) != 0 && !rules_.has_dice()) return {};
  Words words = core_phrase(*word, {}, setting);
  words.pieces = name == "friends" || name == "enemies";
  if (words.pieces) words.owner = name == "friends" ? setting.mover : setting.opponent;
  return words;
}

Words Phraser::any_of(const Words& cells) {
  if (cells.core == "captured")
    return {"the move has captured something", "the move has captured nothing"};
  if (cells.core == "just_moved")
    return {"a move has already been made in this turn", "no move has yet been made in this turn"};
  if (!cells.provisos.empty()) return condition(cells.provisos, true);
  if (cells.single && cells.pieces && cells.shape == Shape::closed) {
    return {cells.text + " is on the board", cells.text + " is not on the board"};
  }
  const Words these = tight(cells);
  const std::string& one = these.other;
  const bool plain = these.core != "either" && (one.starts_with("a ") || one.starts_with("an "));
  if (plain) return {"there is " + one, "there is no" + one.substr(one.find(' '))};
  if (these.single) return {"there is such a thing as " + one, "there is no such thing as " + one};
  if (these.shape != Shape::closed) {
    const std::string what =
        fmt::format("{} among {}", these.pieces ? "piece" : vocabulary_.cell(), these.text);
    return {"there is at least one " + what, "there is no " + what};
  }
  return {"there is at least one of " + these.text, "there are none of " + these.text};
}

Words Phraser::offset(std::int64_t files, std::int64_t ranks) const {
  const char *across = files > 0 ? "to the right" : "to the left",
             *along = ranks > 0 ? "up" : "down";
  if (std::max(std::abs(files), std::abs(ranks)) == 1) {
    return {ranks == 0   ? across
            : files == 0 ? fmt::format("{} the board", along)
                         : fmt::format("diagonally {} and {}", along, across)};
  }
  std::vector<std::string> parts;
  if (files != 0)
    parts.push_back(fmt::format("{} files {}", number_words(std::abs(files)), across));
  if (ranks != 0) parts.push_back(fmt::format("{} ranks {}", number_words(std::abs(ranks)), along));
  Words words{parts.empty() ? "nowhere" : "by a jump of " + listed(parts, "and")};
  words.route = true;
  return words;
}

Words Phraser::reversed(const Words& way, const Value& value) const {
  if (!way.varies && members_of(way.value) == members_of(value)) return way;
  if (way.core == "track") return {"backward " + way.text, "", way.shape};
  for (int i = 0;
       i < 9 && !way.varies && value.type == Type::dir && core()[value.expr].op == Op::step; ++i) {
    if (i != 4 && core().direction_of(value.expr) == rules_.board.offset(i % 3 - 1, i / 3 - 1)) {
      return offset(i % 3 - 1, i / 3 - 1);
    }
  }
  Words words{way.route                          ? "back along a route that goes " + way.text
              : way.text.starts_with("in that ") ? "against" + way.text.substr(2)
                                                 : "in the direction opposite to that " + way.text,
              "", way.shape};
  words.route = way.route;
  return words;
}

Words Phraser::occurrences(const Syntax& call, const Setting& setting) {
  Setting outside = setting;
  outside.context.viewer = of_mover().context.viewer;
  outside.mover = "the player to move";
  outside.opponent = "the player not to move";
  bool layout = false;
  std::vector<std::string> same;
  for (std::size_t i = 1; i < call.parts.size(); ++i) {
    if (call[i].tag == Tag::name && call[i].text == "layout") {
      layout = true;
      continue;
    }
    const Words words = tight(phrase(call[i], outside));
    same.push_back(words.core == "mover"
                       ? "the same player to move"
                       : fmt::format("no difference in {}{}",
                                     words.value.type == Type::truth ? "whether " : "",
                                     words.text));
  }
  return {fmt::format("the number of times, this one included, that {} has arisen{}{}",
                      layout ? "the same arrangement of pieces" : "a position",
                      same.empty() ? "" : " with ", listed(same, "and")),
          "", Shape::open};
}

Words Phraser::core_call(const std::string& name, const Syntax& call, const Setting& setting) {
  if (name == "occurrences") return occurrences(call, setting);
  if (name == "track") return track(call, setting);
  std::vector<Words> given;
  for (std::size_t i = 1; i < call.parts.size(); ++i) given.push_back(phrase(call[i], setting));
  if (name == "any") return any_of(given[0]);
  if (name == "tally" || name == "piles_of") return pile_reading(name, given);
  if (name == "times" && !given[1].route && !core().is_constant(given[0].value.expr)) {
    Words words{fmt::format("as many {} {} as {}", vocabulary_.cell(true), tight(given[1]).text,
                            tight(given[0]).text),
                "", Shape::open};
    words.route = true;
    return words;
  }
  const bool fixed = std::ranges::none_of(given, &Words::varies);
  const auto number = [&](std::size_t i) { return core()[given[i].value.expr].value; };
  if (name == "offset" && fixed) return offset(number(0), number(1));
  if (name == "times") given[1] = as_path(given[1]);
  std::vector<std::string> texts;
  texts.reserve(given.size());
  for (const Words& argument : given) texts.push_back(tight(argument).text);

  Words words = core_phrase(*elaborator_->builtin_called(name), texts, setting);
  if (name == "count" && rules_.pile_room > 0 && given[0].pieces) {
    words.text =
        fmt::format("the number of {} that hold {}", vocabulary_.cell(true), tight(given[0]).other);
  } else if (name == "count") {
    const bool generic = !given[0].bare.empty() || texts[0].starts_with("the empty ") ||
                         texts[0].starts_with("the pieces ") ||
                         texts[0].starts_with("the " + vocabulary_.cell(true));
    if (generic && !given[0].single) words.text = "the number of " + texts[0].substr(4);
    words.owner = given[0].owner;
    if (!words.owner.empty()) words.other = texts[0].substr(words.owner.size() + 3);
  } else if (name == "first_cell") {
    words.pieces = given[0].pieces;
  } else if (name == "times" && !given[0].varies && core().is_constant(given[0].value.expr)) {
    words.text = fmt::format("{} exactly {} times over", texts[1], texts[0]);
  }
  return words;
}

Words Phraser::binder(const Syntax& written, const Value& value, const Setting& setting) {
  const std::string &word = written[0].text, &name = written[1].text;
  const Words domain = tight(phrase(written[2], setting));
  Setting inside = setting;
  Words member;
  member.varies = true;
  if (word == "prune") {
    member.text = "those still left";
    member.other = "one of those still left";
    member.pieces = domain.pieces;
    member.value = elaborator_->coerced(domain.value, Type::cells, written[2], setting.context);
    inside.bind(name, member);
    return {fmt::format("what is left of {} after taking away, again and again, {}", domain.text,
                        tight(phrase(written[3], inside)).text),
            "", Shape::loose, domain.pieces};
  }

  const bool on_cells = names_cells(domain), list = domain.value.type == Type::list;
  if (list && domain.value.items.empty()) return {"nowhere"};
  member.value = list ? domain.value.items[0]
                 : !on_cells
                     ? domain.value
                     : Value{Type::cell, scratch_.expressions.cells(rules_.board.cells.first())};
  member.pieces = domain.pieces;
  member.single = member.value.type == Type::cell;
  member.route = domain.route;
  const Type type = member.value.type;
  std::string noun = member.single          ? (domain.pieces ? "piece" : vocabulary_.cell())
                     : on_cells             ? "group"
                     : names_way(domain)    ? (domain.route ? "route" : "direction")
                     : type == Type::player ? "side"
                     : type == Type::truth  ? "condition"
                                            : "number";
  static const std::array ordinals{"", "second ", "third ", "fourth ", "further "};
  noun.insert(0, ordinals[std::min(inside.bound[noun]++, 4)]);
  member.text = member.other = (!names_way(domain) ? "that "
                                : domain.route     ? "by that "
                                                   : "in that ") +
                               noun;
  if (type == Type::player) member.other = "the opponent of " + member.text;
  if (type == Type::truth) {
    member.text += " holds";
    member.other += " fails";
  }
  inside.bind(name, member);

  const bool bare = names_way(domain) || domain.text.starts_with("from ");
  const std::string range = domain.core == "board"
                                ? noun
                                : fmt::format("{} {}{}", noun, bare ? "" : "among ", domain.text);
  Words body = phrase(written[3], inside);
  if (value.type == Type::path) body = as_path(body);
  if (body.core != "for any") body = tight(body);
  Words words{"", "", Shape::loose};
  if (word == "each") {
    words.text = fmt::format("every {} such that {}", range, body.text);
    words.other = fmt::format("{} such that {}", with_article(range), body.text);
    words.pieces = domain.pieces;
  } else if (word == "sum") {
    words.text = fmt::format("the total, over every {}, of {}", range, body.text);
  } else if (value.type == Type::truth) {
    words.text = fmt::format("for {} {}, {}", word == "every" ? "every" : "some", range, body.text);
    words.other =
        fmt::format("for {} {}, {}", word == "every" ? "some" : "every", range, body.other);
  } else if (word == "every") {
    words.text = fmt::format("the {} that, for every {}, are among {}", vocabulary_.cell(true),
                             range, body.text);
  } else {
    const std::string tail = fmt::format(", for any {}", range);
    words = {body.text + tail, body.other + tail, Shape::loose, body.pieces, false, body.route};
    words.core = "for any";
  }
  return words;
}

}  // namespace abax
