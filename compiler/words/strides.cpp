// A path taken a number of times that play decides, such as a track by the throw of a die.
#include "abax/compiler/words/lower.hpp"
#include "abax/compiler/words/selector.hpp"

namespace abax::compiler {
namespace {

constexpr std::int64_t most_unrolled = 6, most_rows = 130;
// A set is looked up this many bits at a time, and one cell by its place, which is 64 for none.
constexpr int chunk = 4, places = 65;

}  // namespace

// A table has a row for each count from `lowest` on.
struct Lowering::Rows {
  Word index;
  std::int64_t lowest, size;
};

// A ply that is thrown away may work out any number at all, so only bits are trusted.
Lowering::Rows Lowering::rows_of(Expr count) {
  const Word n = word(count);
  const std::int64_t high = std::max<std::int64_t>(algebra_[count].high, 0);
  if (graph_.possible(n) <= 3 * static_cast<std::uint64_t>(high) + 1) {
    return {n, 0, static_cast<std::int64_t>(graph_.possible(n)) + 1};
  }
  const Word above =
      graph_.operation(ir::Op::greatest, {graph_.add(n, graph_.constant(1)), graph_.constant(0)});
  return {graph_.operation(ir::Op::least, {above, graph_.constant(high + 1)}, 0xffff), -1,
          high + 2};
}

std::optional<Words> Lowering::strode_by_table(const Words& start, const Node& times,
                                               Expr start_set) {
  const Expressions& core = algebra_.core;
  const BoardLayout& board = algebra_.layout.board();
  const bool fixed = core.is_constant(start_set) && start == words(start_set);
  const bool single = core[start_set].high <= 1, lanes = width_ == Width::lanes;
  const Rows rows = rows_of(times.a);
  if (core[times.b].uses != 0 || rows.size > most_rows) return std::nullopt;
  if (!fixed && (start.size() > 1 || (lanes && !single))) return std::nullopt;

  // By word, an entry for each row and then for each of the starts.
  const auto tables_from = [&](const std::vector<CellSet>& starts) {
    std::vector<ir::Table> tables(start.size(), ir::Table(rows.size * starts.size()));
    for (std::size_t column = 0; column < starts.size(); ++column) {
      CellSet reached = starts[column];
      for (std::int64_t row = -rows.lowest; row < rows.size && !reached.empty(); ++row) {
        const auto bits = board.packed(reached);
        for (std::size_t i = 0; i < bits.size(); ++i)
          tables[i][row * starts.size() + column] = bits[i];
        reached = core.reach(reached, times.b, [&](Expr filter) { return core.set_of(filter); });
      }
    }
    return tables;
  };
  const auto entry = [&](const std::vector<CellSet>& starts, Word column) {
    const Word row =
        graph_.arithmetic(ir::Op::multiply, rows.index, graph_.constant(starts.size()));
    return looked_up(tables_from(starts)[0], graph_.add(row, column));
  };
  if (fixed) {
    Words reached;
    const Selector row(graph_, width_, rows.index, rows.size);
    for (const ir::Table& table : tables_from({core.set_of(start_set)})) {
      reached.push_back(lanes && rows.size <= 2 * most_unrolled
                            ? row.table([&](std::size_t i) { return table[i]; })
                            : looked_up(table, rows.index));
    }
    return reached;
  }
  std::vector<CellSet> by_place(places);
  for (const Cell cell : core.board()) by_place[board.bit_of(cell)].insert(cell);
  if (single) {
    const bool placed = core[start_set].op == Op::to;
    return Words{
        entry(by_place, placed ? to_place_ : graph_.operation(ir::Op::first_index, start, 127))};
  }
  Words parts;
  for (std::uint64_t rest = graph_.possible(start[0]); rest != 0;) {
    const int lowest = std::countr_zero(rest);
    std::vector<CellSet> subsets(1 << chunk);
    for (std::size_t bits = 1; bits < subsets.size(); ++bits) {
      const int place = std::min(lowest + std::countr_zero(bits), places - 1);
      subsets[bits] = subsets[bits & (bits - 1)] | by_place[place];
    }
    parts.push_back(
        entry(subsets, graph_.masked(graph_.shift(start[0], -lowest), subsets.size() - 1)));
    rest &= shifted(all_ones, lowest + chunk);
  }
  for (std::size_t i = 0; i + 1 < parts.size(); i += 2)
    parts.push_back(graph_.bit_or(parts[i], parts[i + 1]));
  return parts.empty() ? start : Words{parts.back()};
}

Words Lowering::strode(const Words& start, Node times, Expr start_set) {
  if (auto found = strode_by_table(start, times, start_set)) return *found;
  const Node count = algebra_[times.a];
  const Word n = word(times.a), zero = graph_.constant(0);
  const auto either = [this](Word condition, Words yes, const Words& no) {
    for (std::size_t i = 0; i < yes.size(); ++i) yes[i] = graph_.select(condition, yes[i], no[i]);
    return yes;
  };
  Words reached =
      count.low < 0 ? either(graph_.less(n, zero), Words(start.size(), zero), start) : start;
  if (count.high <= most_unrolled) {
    for (std::int64_t done = 0; done < count.high; ++done) {
      const Words further = follow(reached, times.b);
      reached = done < count.low ? further
                                 : either(graph_.less(graph_.constant(done), n), further, reached);
    }
    return reached;
  }
  std::vector<std::uint64_t> possible = board_words();
  possible.push_back(all_ones);
  const Words carried = graph_.parameters(possible);
  const Words so_far(carried.begin(), carried.end() - 1);
  const Word goes_on = graph_.less(zero, carried.back());
  Words next = either(goes_on, follow(so_far, times.b), so_far);
  next.push_back(graph_.add(carried.back(), goes_on));  // a mask that holds is -1
  reached.push_back(graph_.operation(ir::Op::least, {n, graph_.constant(count.high)}));
  reached = graph_.loop(reached, carried, next);
  reached.pop_back();
  return reached;
}

}  // namespace abax::compiler
