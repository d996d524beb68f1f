// The operators in words.
#include <fmt/format.h>

#include <algorithm>

#include "abax/explain/prose/english.hpp"
#include "abax/explain/prose/phraser.hpp"

namespace abax {
namespace {

using namespace inflection;
using Shape = Words::Shape;

// With the type of `like`, and what else it is in play.
Words made(const Words& like, std::string text, std::string other, Shape shape) {
  Words words{std::move(text), std::move(other), shape, like.pieces, like.single, like.route};
  words.value = like.value;
  return words;
}

Words clause(std::string text, std::string denial) {
  Words words{std::move(text), std::move(denial)};
  words.value.type = Type::truth;
  return words;
}

// "A is B", and "A is not B".
Words copula(const Words& subject, bool plural, const std::string& rest) {
  const char* verb = plural ? "are" : "is";
  return clause(fmt::format("{} {} {}", subject.text, verb, rest),
                fmt::format("{} {} not {}", subject.text, verb, rest));
}

Words denied(Words words) {
  std::swap(words.text, words.other);
  if (words.fixed) words.fixed = !*words.fixed;
  if (words.core == "and" || words.core == "or") words.core = words.core == "and" ? "or" : "and";
  words.name.clear();
  return words;
}

Words extended(const Words& head, const std::string& tail, Shape shape) {
  return made(head, head.text + tail, head.other + tail, shape);
}

}  // namespace

Words Phraser::chain(const Syntax& written, const Setting& setting) {
  if (written[1].tag == Tag::cannot_move) {
    const std::string who = phrase(written[0], setting).text;
    const bool passes = std::ranges::any_of(rules_.stages, [](const Stage& stage) {
      return std::ranges::count(stage.moves, MoveKind::pass, &MoveRule::kind) != 0;
    });
    return passes ? clause(who + " has no move but a pass", who + " has a move other than a pass")
                  : clause(who + " cannot move", who + " can move");
  }
  const std::string& first = written[1].text;
  if (first == "of" || first == "for")
    return possession(written, written.parts.size() - 1, setting);
  static const std::set<std::string> relations{"=",  "!=", "<", "<=", ">",
                                               ">=", "≠",  "≤", "≥",  "in"};
  if (relations.contains(first)) return comparison(written, setting);

  std::vector<Words> parts;
  for (std::size_t i = 0; i < written.parts.size(); i += 2)
    parts.push_back(phrase(written[i], setting));
  if (parts[0].value.type == Type::truth) return condition(parts, first == "and");
  if (first == "or") return either(parts);
  Words words = parts[0];
  for (std::size_t i = 1; i < parts.size(); ++i) {
    const std::string& symbol = written[2 * i - 1].text;
    words = symbol == "and"      ? both(words, parts[i])
            : symbol == "except" ? less(words, parts[i])
            : symbol == "via" || symbol == "then" || symbol == "onto"
                ? way(words, symbol, parts[i])
                : arithmetic(words, symbol, parts[i]);
  }
  return words;
}

Words Phraser::condition(const std::vector<Words>& parts, bool all) {
  std::vector<Words> open;
  for (const Words& part : parts) {
    if (!part.fixed) open.push_back(part);
    if (part.fixed && *part.fixed != all) return part;
  }
  if (open.size() <= 1) return open.empty() ? parts[0] : open[0];
  const std::string joint = all ? "and" : "or", dual = all ? "or" : "and";
  std::vector<std::string> texts, denials;
  Shape shape = Shape::open;
  for (const Words& whole : open) {
    const bool alike = whole.core == joint;
    Words part = alike ? whole : tight(whole);
    if (alike) shape = std::max(shape, part.shape);
    if (part.core == dual) {
      part.text.insert(0, all ? "either " : "both ");
      part.other.insert(0, all ? "both " : "either ");
      shape = Shape::loose;
    }
    texts.push_back(part.text);
    denials.push_back(part.other);
  }
  const auto joined = [&](const std::vector<std::string>& clauses, const std::string& word) {
    const bool brief =
        shape == Shape::open && std::ranges::none_of(clauses, [](const std::string& text) {
          return text.find(" and ") != std::string::npos || text.find(" or ") != std::string::npos;
        });
    return fmt::to_string(fmt::join(clauses, fmt::format("{} {} ", brief ? "" : ",", word)));
  };
  Words words = clause(joined(texts, joint), joined(denials, dual));
  words.shape = shape;
  words.core = joint;
  return words;
}

// A list, or a chain of `or`, of anything but conditions.
Words Phraser::either(std::vector<Words> parts) {
  const bool ways = names_way(parts[0]), cells = names_cells(parts[0]);
  if (cells) {
    const Words nothing = parts[0];
    std::erase_if(parts, [](const Words& part) { return part.fixed.has_value(); });
    if (parts.empty()) return nothing;
  }
  if (parts.size() == 1) return parts[0];
  const bool routes = ways && std::ranges::any_of(parts, &Words::route);
  const bool pieces = std::ranges::all_of(parts, &Words::pieces);
  const bool names =
      std::ranges::all_of(parts, [](const Words& part) { return part.core == "cells"; });
  std::vector<std::string> texts, ones;
  bool simple = !routes;
  for (const Words& whole : parts) {
    const Words part = whole.core == "either" ? whole : tight(routes ? as_path(whole) : whole);
    simple = simple &&
             (part.shape == Shape::closed || (part.core == "either" && part.shape == Shape::open));
    texts.push_back(part.text);
    ones.push_back(part.other);
  }
  Words words = made(parts[0], "", "", simple ? Shape::open : Shape::loose);
  words.text = simple ? listed(texts, ways ? "or" : "and")
                      : fmt::to_string(fmt::join(texts, ways ? ", or " : ", and also "));
  if (cells) words.other = simple ? listed(ones, "or") : fmt::to_string(fmt::join(ones, ", or "));
  words.pieces = pieces;
  words.single = false;
  words.route = routes;
  words.core = names ? "cells" : "either";
  return words;
}

Words Phraser::both(Words a, Words b) {
  if (a.fixed || b.core == "board") return a;
  if (b.fixed || a.core == "board") return b;
  if (a.core == "empty") std::swap(a, b);
  const bool noun = a.shape == Shape::closed && !a.pieces && a.text.starts_with("the ") &&
                    a.text.find('\'') == std::string::npos;
  if (b.core == "empty" && noun && (a.single || a.other.starts_with('a'))) {
    const std::string text = "the empty" + a.text.substr(3);
    return made(a, text, a.single ? text : "an empty" + a.other.substr(a.other.find(' ')),
                Shape::closed);
  }
  // The head of the phrase is a single cell, or the emptiness, or the pieces, or else the simpler.
  const auto claim = [](const Words& words) {
    return std::tuple(words.single && !words.pieces && words.core != "cells" && words.name.empty(),
                      words.shape == Shape::closed && words.core == "empty",
                      words.shape == Shape::closed, words.pieces);
  };
  if (a.provisos.empty() && (claim(b) > claim(a) || (b.single && a.core == "empty")))
    std::swap(a, b);
  b = tight(b);
  if (a.single && b.core == "empty") return extended(a, " while it is empty", Shape::open);
  if (a.single) {
    Words it = a, subject = a;
    it.text = "it";
    if (!a.provisos.empty()) subject.text = a.head;
    Words words = extended(a, (a.provisos.empty() ? ", if " : " and ") + membership(it, b).text,
                           Shape::loose);
    if (a.shape != Shape::closed && a.provisos.empty()) return words;
    words.head = subject.text;
    words.provisos = a.provisos;
    words.provisos.push_back(membership(subject, b));
    return words;
  }
  const char* link = a.pieces == b.pieces ? "among" : a.pieces ? "on" : "that hold";
  if (a.shape == Shape::closed) {
    const std::string tail = fmt::format(" {} {}", link, b.text);
    return made(a, a.text + tail,
                a.other + (!a.pieces && b.pieces ? " that holds " + b.other : tail), Shape::open);
  }
  return extended(a, fmt::format(", counting only those {} {}", link, b.text), Shape::loose);
}

Words Phraser::less(const Words& a, const Words& b) {
  if (a.fixed || b.fixed) return a;
  const Words gone = tight(b);
  if (a.shape != Shape::closed) {
    return extended(
        a, fmt::format(", leaving out {}{}", a.pieces && !b.pieces ? "any on " : "", gone.text),
        Shape::loose);
  }
  if (a.pieces == b.pieces) return extended(a, " other than " + gone.text, Shape::open);
  return extended(a, (a.pieces ? " not on " : " not held by ") + gone.text, Shape::open);
}

Words Phraser::way(const Words& a, const std::string& symbol, const Words& b) {
  if (symbol == "via") {
    const Words start = tight(a), path = tight(as_path(b));
    const std::string tail =
        b.route ? fmt::format("reached from {} by going {}", start.other, path.text)
                : fmt::format("one step {} from {}", tight(b).text, start.other);
    Words words{fmt::format("the {} {}", vocabulary_.cell(true), tail),
                fmt::format("{} {}", with_article(vocabulary_.cell()), tail), Shape::open};
    words.value.type = Type::cells;
    return words;
  }
  // What follows a repetition must not seem to be repeated with it.
  const Words first = a.core == "repeat" ? term(a, a.name) : tight(as_path(a));
  if (symbol == "onto") {
    const std::string end = place(tight(b));
    const char* link = !a.route ? " to " : first.core == "onto" ? " and on " : ", ending on ";
    return made(
        first,
        a.core == "anywhere" ? "straight to " + end : fmt::format("{}{}{}", first.text, link, end),
        "", a.route && a.core != "anywhere" ? Shape::loose : Shape::open);
  }
  const Words next = tight(as_path(b));
  if (first.core == "onto")
    return made(next, fmt::format("from {}, {}", first.other, next.text), "", Shape::open);
  return made(first, fmt::format("{} and then {}", first.text, next.text), "", Shape::open);
}

Words Phraser::arithmetic(const Words& a, const std::string& symbol, const Words& b) {
  const Words right =
      b.core == "sum" || b.core == "product" || b.core == "extreme" ? term(b, b.name) : tight(b);
  const Words left = a.core == "sum" || a.core == "product" ? a
                     : a.core == "extreme"                  ? term(a, a.name)
                                                            : tight(a);
  if (symbol == "to")
    return made(a, fmt::format("from {} to {}", left.text, right.text), "", Shape::open);
  const bool adds = symbol == "+" || symbol == "-";
  static const std::map<std::string, const char*> forms{
      {"+", "{} plus {}"},
      {"-", "{} minus {}"},
      {"*", "{} multiplied by {}"},
      {"/", "{} divided by {} and rounded down"},
      {"mod", "{} reduced to its remainder on division by {}"}};
  const bool pause = !adds && a.core == "sum";
  Words words = made(
      a,
      fmt::format(fmt::runtime(forms.at(symbol)), left.text + (pause ? ", all" : ""), right.text),
      "", pause ? Shape::loose : std::max(left.shape, Shape::open));
  words.core = adds ? "sum" : "product";
  return words;
}

Words Phraser::possession(const Syntax& written, std::size_t last, const Setting& setting) {
  if (last == 0) return phrase(written[0], setting);
  const Words player = tight(phrase(written[last], setting));
  if (written[last - 1].text == "for") {
    Setting seen = setting;
    seen.context.viewer = elaborator_->side(written[last], setting.context);
    seen.mover = player.text;
    seen.opponent = player.other;
    // With a side that changes from one member of a list to the next, the mover is a fair sample.
    if (player.varies) seen.context.viewer = of_mover().context.viewer;
    return possession(written, last - 2, seen);
  }
  const Words whole = possession(written, last - 2, setting);
  Words owned =
      made(whole, fmt::format("{}'s {}", player.text, whole.bare.empty() ? "pieces" : whole.bare),
           "", Shape::closed);
  owned.pieces = true;
  owned.single = whole.single && !whole.bare.empty();
  owned.other = owned.single ? owned.text : "one of " + owned.text;
  if (whole.bare.empty()) return both(owned, whole);
  if (!owned.single) owned.owner = player.text;
  return owned;
}

Words Phraser::membership(const Words& part, const Words& whole) {
  if (!part.single) {
    const char* link = part.pieces == whole.pieces ? "among" : part.pieces ? "on" : "held by";
    Words words = clause(
        fmt::format("{}, being at least one, are all {} {}", part.text, link, whole.text), "");
    words.other = "it is not so that " + words.text;
    return words;
  }
  if (whole.core == "empty") return copula(part, false, "empty");
  if (part.pieces || !whole.pieces)
    return copula(part, false, (part.pieces && !whole.pieces ? "on " : "") + whole.other);
  return clause(fmt::format("{} holds {}", part.text, whole.other),
                fmt::format("{} does not hold {}", part.text, whole.other));
}

Words Phraser::comparison(const Syntax& written, const Setting& setting) {
  const std::string& relation = written[1].text;
  const Words a = tight(phrase(written[0], setting)), b = tight(phrase(written[2], setting));
  if (relation == "in") return membership(a, b);
  const bool holding =
      a.core == "count" && !a.owner.empty() && !b.varies && core().is_constant(b.value.expr);
  const auto is = [&](const char* how) {
    return holding ? fmt::format("{} has {} {} {} on the board", a.owner, how, b.text, a.other)
                   : fmt::format("{} is {} {}", a.text, how, b.text);
  };
  if (relation == "<") return clause(is("less than"), is("at least"));
  if (relation == ">") return clause(is("more than"), is("at most"));
  if (relation == "<=" || relation == "≤") return clause(is("at most"), is("more than"));
  if (relation == ">=" || relation == "≥") return clause(is("at least"), is("less than"));

  Words same;
  if (a.value.type == Type::truth) {
    same = b.fixed   ? (*b.fixed ? a : denied(a))
           : a.fixed ? (*a.fixed ? b : denied(b))
                     : condition({condition({a, b}, true), condition({denied(a), denied(b)}, true)},
                                 false);
  } else if (a.core == "mover" && core()[a.value.expr].op == Op::mover &&
             setting.mover != "that side" && !b.varies && core().is_constant(b.value.expr)) {
    same =
        clause(fmt::format("it is {}'s turn", b.text), fmt::format("it is not {}'s turn", b.text));
  } else if (holding) {
    same = clause(is("exactly"), is("more or fewer than"));
  } else if (!names_cells(a)) {
    same = copula(a, false, b.text);
  } else if (a.fixed || b.fixed) {
    same = denied(any_of(a.fixed ? b : a));
  } else {
    same = copula(a, !a.single,
                  (a.single && b.single && a.pieces == b.pieces ? ""
                   : a.pieces == b.pieces                       ? "exactly "
                   : a.pieces                                   ? "on exactly "
                                                                : "exactly the place of ") +
                      b.text);
  }
  return relation == "=" ? same : denied(same);
}

Words Phraser::prefixed(const Syntax& written, const Value& value, const Setting& setting) {
  const std::string& symbol = written[0].text;
  const Words operand = phrase(written[1], setting);
  if (symbol == "not") return denied(operand);
  if (symbol == "-" && names_way(operand)) return reversed(tight(operand), value);
  if (symbol == "-")
    return made(operand,
                "the negative of " +
                    (operand.core == "sum" ? term(operand, operand.name) : tight(operand)).text,
                "", Shape::open);
  if (symbol == "onto") {
    const std::string where = place(tight(operand));
    Words words{"no further while on " + where, where, Shape::open};
    words.route = true;
    words.core = "onto";
    return words;
  }
  Words path = as_path(operand);
  if (symbol == "maybe" && path.text.find(" and then ") != std::string::npos)
    path.shape = Shape::loose;
  path = tight(path);
  Words words =
      made(path,
           (symbol == "maybe" ? "either nowhere or " : "by one or more stages that each go ") +
               path.text,
           "", Shape::open);
  words.core = "repeat";
  return words;
}

Words Phraser::choice(const Syntax& written, const Setting& setting) {
  const Words decided = phrase(written[1], setting);
  if (decided.fixed) return phrase(written[*decided.fixed ? 0 : 2], setting);
  Words yes = phrase(written[0], setting), no = phrase(written[2], setting);
  if (yes.value.type == Type::truth) {
    return condition({condition({decided, yes}, true), condition({denied(decided), no}, true)},
                     false);
  }
  if (yes.route || no.route) {
    yes = as_path(yes);
    no = as_path(no);
  }
  const Words test = tight(decided);
  yes = tight(yes);
  if (no.core != "if") no = tight(no);
  const auto form = [&](const std::string& a, const std::string& b) {
    return fmt::format("{} if {}, and otherwise {}", a, test.text, b);
  };
  Words words = made(yes, form(yes.text, no.text), form(yes.other, no.other), Shape::loose);
  words.pieces = (yes.pieces || yes.fixed) && (no.pieces || no.fixed);
  words.single = yes.single && no.single;
  words.core = "if";
  return words;
}

}  // namespace abax
