// What the core's words for dice, tracks and piles mean.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "abax/grammar/elaborate/elaborator.hpp"

namespace abax {
namespace {

// Every cell on the straight line from one to the other.
std::vector<Cell> cells_between(const Board& board, Cell first, Cell last) {
  const int files = board.file_of(last) - board.file_of(first);
  const int ranks = board.rank_of(last) - board.rank_of(first);
  const int steps = std::gcd(files, ranks);
  std::vector<Cell> cells{first};
  for (int i = 1; i <= steps; ++i) {
    cells.push_back(board.at(board.file_of(first) + i * files / steps,
                             board.rank_of(first) + i * ranks / steps));
  }
  return cells;
}

bool is_in_line(const Board& board, Cell first, Cell last) {
  const int files = std::abs(board.file_of(last) - board.file_of(first));
  const int ranks = std::abs(board.rank_of(last) - board.rank_of(first));
  return files == 0 || ranks == 0 || files == ranks;
}

}  // namespace

Expr Elaborator::dice_showing(int face) {
  return core_.leaf({.op = Op::dice,
                     .value = face,
                     .high = std::max(rules_.most_dice, 1),
                     .uses = uses_dice | uses_position});
}

Value Elaborator::track(const Syntax& call, const Context& context) {
  const Board& board = rules_.board;
  const auto cell_of = [&](const Value& value, const Syntax& phrase) {
    if (!core_.is_constant(value.expr) && value.type != Type::word) {
      fail(phrase,
           "a track's cells are fixed; give each side its own with `A if mover = first else B`");
    }
    if (value.type != Type::number) {
      const CellSet& cells = core_.set_of(coerced(value, Type::cell, phrase, context).expr);
      return cells.empty() ? Cell::none : *cells.begin();
    }
    const std::string number = std::to_string(core_[value.expr].value);
    if (board.named(number) == Cell::none && !context.dead && !board.leaves_out(number))
      fail(phrase, "the board has no point " + number);
    return board.named(number);
  };
  std::vector<Cell> cells;
  for (std::size_t i = 1; i < call.parts.size(); ++i) {
    const Syntax& part = call[i];
    const bool is_run = part.tag == Tag::chain && part.parts.size() == 3 && part[1].text == "to";
    const Value start = value_of(is_run ? part[0] : part, context);
    if (!is_run || start.type == Type::number) {
      const Value whole = value_of(part, context);
      for (const Value& item : whole.type == Type::list ? whole.items : std::vector{whole})
        cells.push_back(cell_of(item, part));
      continue;
    }
    const Cell first = cell_of(start, part[0]), last = cell_of(value_of(part[2], context), part[2]);
    if (first != Cell::none && last != Cell::none && is_in_line(board, first, last)) {
      std::ranges::copy(cells_between(board, first, last), std::back_inserter(cells));
    } else if (!context.dead) {
      fail(part, "a stretch of a track joins two cells of one rank, file or diagonal");
    }
  }
  // One stretch may start where the last ended.
  std::erase(cells, Cell::none);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());

  Direction direction(board.size(), Cell::none);
  CellSet met;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const bool closes_ring = i + 1 == cells.size() && cells[i] == cells[0];
    if (met.contains(cells[i]) && !closes_ring) {
      if (context.dead) break;
      fail(call,
           fmt::format("this track comes to {} twice; only a ring may, by ending where it began",
                       board.name_of(cells[i])));
    }
    met.insert(cells[i]);
    if (i > 0) direction[index_of(cells[i - 1])] = cells[i];
  }
  if (!context.dead && std::ranges::count(rules_.tracks, cells) == 0)
    rules_.tracks.push_back(cells);
  return {Type::dir, core_.step(direction)};
}

// `tally(CELLS)` and `piles_of(NUMBER)`, each perhaps with a player. Both serve without piles too.
Value Elaborator::pile_reading(bool is_tally, const Syntax& call, const Context& context) {
  if (call.parts.size() > 3) {
    fail(call, is_tally ? "`tally` takes cells, and perhaps a player"
                        : "`piles_of` takes a number, and perhaps a player");
  }
  const Expr given = as(is_tally ? Type::cells : Type::number, call[1], context).expr;
  const Expr player = call.parts.size() == 3 ? as(Type::player, call[2], context).expr : Expr::none;
  if (rules_.pile_room == 0) {
    const Expr pieces = player != Expr::none ? position_leaf(Op::owned, player)
                                             : core_.make(Op::except, core_.cells(core_.board()),
                                                          position_leaf(Op::empty));
    if (is_tally)
      return {Type::number, core_.make(Op::count, core_.make(Op::intersect, given, pieces))};
    const Expr several = core_.make(Op::less, core_.number(1), given);
    return {Type::cells, core_.make(Op::choose, several, core_.cells({}), pieces)};
  }
  const std::int64_t sides = player != Expr::none || rules_.kinds[0].owner ? 1 : 2;
  const Node node{
      .op = is_tally ? Op::tally : Op::piles,
      .sort = is_tally ? Sort::number : Sort::cells,
      .a = given,
      .b = player,
      .high = is_tally ? core_[given].high * sides * rules_.pile_room : core_.board().size(),
      .uses = uses_position};
  return {is_tally ? Type::number : Type::cells, core_.leaf(node)};
}

}  // namespace abax
