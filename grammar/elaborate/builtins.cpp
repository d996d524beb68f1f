// The names that the core itself provides.
#include <fmt/format.h>

#include <algorithm>

#include "abax/grammar/elaborate/elaborator.hpp"

namespace abax {
namespace {

constexpr std::int64_t most_times = 1000;

// Equal but for the numbers that tell one `bound` from another, which differ at each reading.
bool alike(const Expressions& core, Expr a, Expr b) {
  std::map<std::int64_t, std::int64_t> binders;
  std::set<std::pair<Expr, Expr>> seen;
  for (std::vector<std::pair<Expr, Expr>> pending{{a, b}}; !pending.empty();) {
    const auto pair = pending.back();
    pending.pop_back();
    if (pair.first == pair.second || !seen.insert(pair).second) continue;
    const Node &x = core[pair.first], &y = core[pair.second];
    const bool binds = x.op == Op::prune || x.op == Op::gather || x.op == Op::bound;
    const std::int64_t value = binds ? binders.emplace(x.value, y.value).first->second : x.value;
    if (x.op != y.op || x.sort != y.sort || value != y.value) return false;
    pending.insert(pending.end(), {{x.a, y.a}, {x.b, y.b}, {x.c, y.c}});
  }
  return true;
}

}  // namespace

const std::vector<std::string>& builtin_names() {
  static const std::vector<std::string> names{
      "board",     "none",     "empty",  "friends",     "enemies",    "mover",     "opponent",
      "first",     "second",   "nobody", "true",        "false",      "from",      "to",
      "axes",      "anywhere", "layout", "captured",    "last_file",  "last_rank", "just_moved",
      "count",     "any",      "min",    "max",         "offset",     "cell",      "file",
      "rank",      "points",   "times",  "occurrences", "first_cell", "die",       "dice_left",
      "pips_left", "track",    "tally",  "piles_of",    "piled",      "captures"};
  return names;
}

const Syntax& just_moved_declaration() {
  static const Syntax declaration{Tag::state,
                                  "",
                                  {},
                                  0,
                                  {{Tag::name, "just_moved", {}, 0, {}},
                                   {Tag::type, "", {}, 0, {{Tag::name, "cell", {}, 0, {}}}}}};
  return declaration;
}

Expr Elaborator::position_leaf(Op op, Expr player, std::int64_t value) {
  return core_.leaf({.op = op,
                     .sort = Sort::cells,
                     .a = player,
                     .value = value,
                     .high = core_.board().size(),
                     .uses = uses_position});
}

Expr Elaborator::opponent_of(Expr side) { return core_.make(Op::subtract, core_.number(1), side); }

std::optional<Value> Elaborator::builtin_name(const std::string& name, const Context& context) {
  const auto owned = [&](Expr player) { return position_leaf(Op::owned, player, 0); };
  const auto of_move = [&](Op op, Uses uses, std::int64_t most) {
    return core_.leaf({.op = op, .sort = Sort::cells, .high = most, .uses = uses});
  };
  if (name == "board") return Value{Type::cells, core_.cells(core_.board())};
  if (name == "none") return Value{Type::cell, core_.cells({})};
  if (name == "friends") return Value{Type::cells, owned(context.viewer)};
  if (name == "enemies") return Value{Type::cells, owned(opponent_of(context.viewer))};
  if (name == "empty") return Value{Type::cells, position_leaf(Op::empty, Expr::none, 0)};
  if (name == "mover") return Value{Type::player, context.viewer};
  if (name == "opponent") return Value{Type::player, opponent_of(context.viewer)};
  if (name == "first") return Value{Type::player, core_.player(Player::first)};
  if (name == "second") return Value{Type::player, core_.player(Player::second)};
  if (name == "nobody") return Value{Type::player, core_.player(Player::nobody)};
  if (name == "true" || name == "false") return Value{Type::truth, core_.truth(name == "true")};
  if (name == "from") return Value{Type::cell, of_move(Op::from, uses_from, 1)};
  if (name == "to") return Value{Type::cell, of_move(Op::to, uses_to, 1)};
  if (name == "captured") {
    return Value{Type::cells, of_move(Op::captured, uses_effects, core_.board().size())};
  }
  if (name == "just_moved") return variable(just_moved_declaration(), context.viewer);
  if (name == "last_file") return Value{Type::number, core_.number(rules_.board.width)};
  if (name == "last_rank") return Value{Type::number, core_.number(rules_.board.height)};
  if (name == "anywhere") {
    return Value{Type::path, core_.leaf({.op = Op::anywhere, .sort = Sort::path})};
  }
  if (name != "axes") return std::nullopt;
  Value axes{Type::list};
  for (const Direction& axis : rules_.board.axes)
    axes.items.push_back({Type::dir, core_.step(axis)});
  return axes;
}

std::optional<Value> Elaborator::builtin_call(const Syntax& call, const Context& context) {
  const std::string& name = call[0].text;
  const Board& board = rules_.board;
  const auto take = [&](std::size_t count) {
    if (call.parts.size() == count + 1) return;
    fail(call, fmt::format("`{}` takes {}", name, count == 1 ? "one argument" : "two arguments"));
  };
  const auto fixed_number = [&](std::size_t i) {
    return core_[constant(Type::number, call[i], context)].value;
  };
  if (name == "count" || name == "any") {
    take(1);
    const Expr cells = as(Type::cells, call[1], context).expr;
    return name == "any" ? Value{Type::truth, core_.make(Op::any, cells)}
                         : Value{Type::number, core_.make(Op::count, cells)};
  }
  if (name == "first_cell") {
    take(1);
    return Value{Type::cell, core_.make(Op::earliest, as(Type::cells, call[1], context).expr)};
  }
  if (name == "min" || name == "max") {
    take(2);
    const Expr a = as(Type::number, call[1], context).expr;
    const Expr b = as(Type::number, call[2], context).expr;
    return Value{Type::number, core_.make(name == "min" ? Op::least : Op::greatest, a, b)};
  }
  if (name == "offset" || name == "cell") {
    take(2);
    const std::int64_t x = fixed_number(1), y = fixed_number(2);
    return name == "offset" ? Value{Type::dir, core_.step(board.offset(x, y))}
                            : Value{Type::cell, core_.cells(CellSet(board.at(x - 1, y - 1)))};
  }
  if (name == "file" || name == "rank") {
    take(1);
    const Expr cell = as(Type::cell, call[1], context).expr;
    std::vector<Value> numbers;
    for (const Cell c : board.cells) {
      const int number = 1 + (name == "file" ? board.file_of(c) : board.rank_of(c));
      const bool wanted = core_.is_constant(cell) && core_.set_of(cell).contains(c);
      if (wanted) return Value{Type::number, core_.number(number)};
      if (!core_.is_constant(cell)) numbers.push_back({Type::number, core_.number(number)});
    }
    return Value{Type::number, numbers.empty() ? core_.number(0) : weighed(cell, numbers)};
  }
  if (name == "points") {
    CellSet points;
    for (std::size_t i = 1; i < call.parts.size(); ++i) {
      const std::string number = std::to_string(fixed_number(i));
      const Cell point = board.named(number);
      if (point == Cell::none && !context.dead && !board.leaves_out(number)) {
        fail(call[i], "the board has no such point");
      }
      points.insert(point);
    }
    return Value{Type::cells, core_.cells(points)};
  }
  if (name == "times") {
    take(2);
    const Expr number = as(Type::number, call[1], context).expr;
    const Value path = value_of(call[2], context);
    const Expr once = coerced(path, Type::path, call[2], context).expr;
    const Type type = path.type == Type::dir ? Type::dir : Type::path;
    if (!core_.is_constant(number)) {
      if (core_[number].high > most_times) {
        fail(call[1],
             "a number of steps that play decides is at most 1,000, and this could be more; "
             "declare its state with a range, or use `min`");
      }
      return Value{type, core_.make(Op::times, number, once)};
    }
    const std::int64_t count = core_[number].value;
    if (count < 0 && !context.dead) fail(call[1], "a path cannot be taken fewer than 0 times");
    Expr whole = count > 0 ? once : core_.make(Op::onto, core_.cells(core_.board()));
    for (std::int64_t i = 1; i < count; ++i) whole = core_.make(Op::then, whole, once);
    return Value{type, whole};
  }
  if (name == "track") return track(call, context);
  if (name == "tally" || name == "piles_of") return pile_reading(call, context);
  if (name == "occurrences") return occurrences(call, context);
  return std::nullopt;
}

Value Elaborator::occurrences(const Syntax& call, const Context& context) {
  // Positions are compared as the player to move sees them, whoever asks.
  Context outside = context;
  outside.viewer = context_of_mover().viewer;
  Repetition compared;
  for (std::size_t i = 1; i < call.parts.size(); ++i) {
    if (call[i].tag == Tag::name && call[i].text == "layout") {
      compared.layout = true;
      continue;
    }
    const Expr e = plain(value_of(call[i], outside), call[i], outside).expr;
    if (core_[e].sort == Sort::path) fail(call[i], "paths cannot be compared between positions");
    forbid_uses(e, ~(uses_position | uses_bound), call[i], "in what a repetition compares");
    compared.values.push_back(e);
  }
  if (!context.dead) {
    const auto& earlier = rules_.repetition;
    const auto same = [this](Expr a, Expr b) { return alike(core_, a, b); };
    if (earlier && (earlier->layout != compared.layout ||
                    !std::ranges::equal(earlier->values, compared.values, same))) {
      fail(call, "every `occurrences` in a game must compare the same things");
    }
    rules_.repetition = compared;
  }
  return {Type::number, core_.leaf({.op = Op::occurrences,
                                    .low = 1,
                                    .high = 1'000'000'000,
                                    .uses = uses_history | uses_position})};
}

}  // namespace abax
