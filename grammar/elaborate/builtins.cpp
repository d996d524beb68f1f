// The table of the words that the core itself provides.
#include <fmt/format.h>

#include <algorithm>

#include "abax/grammar/elaborate/elaborator.hpp"

namespace abax {
namespace {

constexpr std::int64_t most_times = 1000;
constexpr std::array argument_counts{"one argument", "two arguments", "three arguments"};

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

using Use = Builtin::Use;

Expr argument(const Use& u, std::size_t i, Type type) {
  return i < u.call.parts.size() ? u.words.as(type, u.call[i], u.context).expr : Expr::none;
}

// One operation of the core, on one or two arguments of the type `given`.
auto operation(Type type, Op op, Type given) {
  return [=](const Use& u) {
    const Expr a = argument(u, 1, given), b = argument(u, 2, given);
    return Value{type, u.core.make(op, a, b)};
  };
}

Expr rival(const Use& u) { return u.core.make(Op::subtract, u.core.number(1), u.context.viewer); }

auto player_called(Player who) {
  return [=](const Use& u) { return Value{Type::player, u.core.player(who)}; };
}

auto cells_of_move(Type type, Op op, Uses uses) {
  return [=](const Use& u) {
    const std::int64_t most = type == Type::cell ? 1 : u.core.board().size();
    return Value{type, u.core.leaf({.op = op, .sort = Sort::cells, .high = most, .uses = uses})};
  };
}

std::int64_t fixed_argument(const Use& u, std::size_t i) {
  return u.core[u.words.constant(Type::number, u.call[i], u.context)].value;
}

Value at_coordinates(const Use& u, Type type) {
  const std::int64_t x = fixed_argument(u, 1), y = fixed_argument(u, 2);
  return {type, type == Type::dir ? u.core.step(u.rules.board.offset(x, y))
                                  : u.core.cells(CellSet(u.rules.board.at(x - 1, y - 1)))};
}

Value coordinate(const Use& u, int (Board::*of)(Cell) const) {
  const Expr cell = argument(u, 1, Type::cell);
  std::vector<Value> numbers;
  for (const Cell c : u.rules.board.cells) {
    if (u.core.is_constant(cell) && !u.core.set_of(cell).contains(c)) continue;
    numbers.push_back({Type::number, u.core.number(1 + (u.rules.board.*of)(c))});
    if (u.core.is_constant(cell)) return numbers[0];
  }
  return {Type::number, numbers.empty() ? u.core.number(0) : u.words.weighed(cell, numbers)};
}

Value board_axes(const Use& u) {
  Value axes{Type::list};
  for (const Direction& axis : u.rules.board.axes)
    axes.items.push_back({Type::dir, u.core.step(axis)});
  return axes;
}

Value numbered_points(const Use& u) {
  CellSet points;
  for (std::size_t i = 1; i < u.call.parts.size(); ++i) {
    const std::string number = std::to_string(fixed_argument(u, i));
    const Cell point = u.rules.board.named(number);
    if (point == Cell::none && !u.context.dead && !u.rules.board.leaves_out(number))
      u.words.fail(u.call[i], "the board has no such point");
    points.insert(point);
  }
  return {Type::cells, u.core.cells(points)};
}

Value repeated_path(const Use& u) {
  const Expr number = argument(u, 1, Type::number);
  const Value path = u.words.value_of(u.call[2], u.context);
  const Expr once = u.words.coerced(path, Type::path, u.call[2], u.context).expr;
  const Type type = path.type == Type::dir ? Type::dir : Type::path;
  if (!u.core.is_constant(number)) {
    if (u.core[number].high > most_times) {
      u.words.fail(u.call[1],
                   "a number of steps that play decides is at most 1,000, and this could be more; "
                   "declare its state with a range, or use `min`");
    }
    return {type, u.core.make(Op::times, number, once)};
  }
  const std::int64_t count = u.core[number].value;
  if (count < 0 && !u.context.dead)
    u.words.fail(u.call[1], "a path cannot be taken fewer than 0 times");
  Expr whole = count > 0 ? once : u.core.make(Op::onto, u.core.cells(u.core.board()));
  for (std::int64_t i = 1; i < count; ++i) whole = u.core.make(Op::then, whole, once);
  return {type, whole};
}

Value die_played(const Use& u) {
  const Dice faces = u.rules.has_dice() ? u.rules.faces : Dice{1};
  const Node die{.op = Op::die, .low = faces.front(), .high = faces.back(), .uses = uses_die};
  return {Type::number, u.core.leaf(die)};
}

Value pips_left(const Use& u) {
  Expr pips = u.core.number(0);
  for (const int face : u.rules.faces) {
    const Expr showing = u.words.dice_showing(face);
    pips = u.core.make(Op::add, pips, u.core.make(Op::multiply, showing, u.core.number(face)));
  }
  return {Type::number, pips};
}

Value pieces_captured(const Use& u) {
  const Expr cells =
      u.core.make(Op::count, cells_of_move(Type::cells, Op::captured, uses_effects)(u).expr);
  if (u.rules.pile_room == 0) return {Type::number, cells};
  return {Type::number, u.core.leaf({.op = Op::captures, .a = cells, .high = 1'000'000'000})};
}

}  // namespace

const std::vector<Builtin>& Elaborator::builtins() {
  using enum Reading::Kind;
  using enum Type;
  using U = const Use&;
  constexpr unsigned late = Builtin::yields_to_points, of_dice = late | Builtin::needs_dice;
  // clang-format off
  static const std::vector<Builtin> table{
    {"board", "Every cell.", {"the {cells}", "{a_cell}"},
     [](U u) { return Value{cells, u.core.cells(u.core.board())}; }, extent},
    {"none", "No cell.", {}, [](U u) { return Value{cell, u.core.cells({})}; }},
    {"empty", "The cells without a piece.", {"the empty {cells}", "an empty {cell}"},
     [](U u) { return Value{cells, u.words.position_leaf(Op::empty)}; }, pieces},
    {"friends", "The mover's pieces, of every kind.",
     {"{mover}'s pieces", "one of {mover}'s pieces"},
     [](U u) { return Value{cells, u.words.position_leaf(Op::owned, u.context.viewer)}; }, pieces},
    {"enemies", "The opponent's pieces, of every kind.",
     {"{opponent}'s pieces", "one of {opponent}'s pieces"},
     [](U u) { return Value{cells, u.words.position_leaf(Op::owned, rival(u))}; }, pieces},
    {"mover", "The player whose move it is.", {"{mover}", "{opponent}"},
     [](U u) { return Value{player, u.context.viewer}; }},
    {"opponent", "The other player.", {"{opponent}", "{mover}"},
     [](U u) { return Value{player, rival(u)}; }},
    {"first", "The first of the two sides.", {"{first}"}, player_called(Player::first)},
    {"second", "The second of the two sides.", {"{second}"}, player_called(Player::second)},
    {"nobody", "Neither player.", {}, player_called(Player::nobody)},
    {"true", "Always so.", {}, [](U u) { return Value{truth, u.core.truth(true)}; }},
    {"false", "Never so.", {}, [](U u) { return Value{truth, u.core.truth(false)}; }},
    {"from", "Under a move, the cell where it began.", {"the {cell} {from}"},
     cells_of_move(cell, Op::from, uses_from)},
    {"to", "Under a move, the cell where it ended.", {"the {cell} {to}"},
     cells_of_move(cell, Op::to, uses_to)},
    {"axes", "One direction along each family of the board's lines.", {"along {a_line}"},
     board_axes, lines},
    {"anywhere", "A path to every cell.", {"straight to any {cell}"},
     [](U u) { return Value{path, u.core.leaf({.op = Op::anywhere, .sort = Sort::path})}; },
     name, Builtin::is_route},
    {"layout", "Inside `occurrences`, where all the pieces stand.", {}, nullptr},
    {"captured", "Under a move, the cells captured so far.",
     {"the {cells} where this move has captured"},
     cells_of_move(cells, Op::captured, uses_effects), pieces},
    {"last_file", "The number of the last file.", {},
     [](U u) { return Value{number, u.core.number(u.rules.board.width)}; }, extent},
    {"last_rank", "The number of the last rank.", {},
     [](U u) { return Value{number, u.core.number(u.rules.board.height)}; }, extent},
    {"just_moved", "Where this turn's previous move ended.",
     {"the {cell} where this turn's previous move ended"},
     [](U u) { return u.words.variable(just_moved_declaration(), u.context.viewer); }},
    {"count(cells)", "How many cells there are.", {"the number of {0}"},
     operation(number, Op::count, cells)},
    {"any(cells)", "Whether there is a cell at all.", {}, operation(truth, Op::any, cells)},
    {"min(a, b)", "The smaller of two numbers.", {"the smaller of {0} and {1}", "", "extreme"},
     operation(number, Op::least, number)},
    {"max(a, b)", "The larger of two numbers.", {"the larger of {0} and {1}", "", "extreme"},
     operation(number, Op::greatest, number)},
    {"offset(files, ranks)", "The direction of that fixed step.",
     {"by a jump of as many files to the right as {0} and as many ranks up as {1}"},
     [](U u) { return at_coordinates(u, dir); }, shape, Builtin::is_route},
    {"cell(file, rank)", "The cell on that file and rank, counted from 1.",
     {"the {cell} whose file is {0} and whose rank is {1}", "", "cells"},
     [](U u) { return at_coordinates(u, cell); }, extent},
    {"file(cell)", "The number of the cell's file, from 1.", {"the file number of {0}"},
     [](U u) { return coordinate(u, &Board::file_of); }},
    {"rank(cell)", "The number of the cell's rank, from 1.", {"the rank number of {0}"},
     [](U u) { return coordinate(u, &Board::rank_of); }},
    {"points(number, ...)", "The points of a drawn board that have these numbers.",
     {"the points numbered {arguments}", "", "cells"}, numbered_points, extent},
    {"times(n, path)", "The path, exactly n times.", {"{1} as many times over as {0}"},
     repeated_path, name, Builtin::is_route},
    {"occurrences(layout, ...)", "How often a position alike in these things has arisen.", {},
     [](U u) { return u.words.occurrences(u.call, u.context); }},
    {"first_cell(cells)", "The first in the order a1, b1, and so on.",
     {"the lowest and then leftmost of {0}"}, operation(cell, Op::earliest, cells)},
    {"die", "Under a move, what the die that it plays shows.", {"{the_die}"}, die_played,
     name, of_dice},
    {"dice_left", "How many dice are still to play.", {"the number of dice still to play"},
     [](U u) { return Value{number, u.words.dice_showing(-1)}; }, name, of_dice},
    {"pips_left", "The sum of the dice that are still to play.",
     {"the total of the dice still to play"}, pips_left, name, of_dice},
    {"track(a1 to h1, ...)", "The direction that leads along these cells, in this order.", {},
     [](U u) { return u.words.track(u.call, u.context); }},
    {"tally(cells, ...)", "How many pieces are on these cells. A player may follow.", {},
     [](U u) { return u.words.pile_reading(true, u.call, u.context); }, pieces},
    {"piles_of(n, ...)", "The cells that hold at least n pieces. A player may follow.", {},
     [](U u) { return u.words.pile_reading(false, u.call, u.context); }, pieces},
    {"piled", "Whether this game has piles.", {},
     [](U u) { return Value{truth, u.core.truth(u.rules.pile_room > 0)}; }, pieces, late},
    {"captures", "Under a move, how many pieces it has captured so far.",
     {"the number of pieces that this move has captured"}, pieces_captured, pieces, late}};
  // clang-format on
  return table;
}

const Builtin* Elaborator::builtin_called(const std::string& name) const {
  const auto word = std::ranges::find(builtins(), name, &Builtin::name);
  if (word == builtins().end()) return nullptr;
  const bool is_point = rules_.board.named(name) != Cell::none || rules_.board.leaves_out(name);
  return (word->traits & Builtin::yields_to_points) != 0 && is_point ? nullptr : &*word;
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

Value Elaborator::builtin(const Builtin& word, const Syntax& call, const Context& context) {
  if ((word.traits & Builtin::needs_dice) != 0 && !rules_.has_dice() && !context.dead) {
    fail(call, fmt::format("`{}` needs dice: give a phase a line such as `throw 1 of (1 to 6)`",
                           word.name()));
  }
  const std::size_t commas = std::ranges::count(word.signature, ',');
  if (!word.signature.ends_with("...)") && call.tag == Tag::call && call.parts.size() != commas + 2)
    fail(call, fmt::format("`{}` takes {}", word.name(), argument_counts.at(commas)));
  return word.meaning({*this, core_, rules_, call, context});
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
