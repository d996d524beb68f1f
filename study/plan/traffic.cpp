#include "abax/study/plan/traffic.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

namespace abax::study {
namespace {

// Round a ring, the shorter way.
std::vector<Cell> along(const std::vector<Cell>& line, Cell from, Cell to) {
  const bool ring = line.front() == line.back();
  const std::ptrdiff_t size = std::ssize(line) - (ring ? 1 : 0);
  const std::ptrdiff_t start = std::ranges::find(line, from) - line.begin();
  const std::ptrdiff_t end = std::ranges::find(line, to) - line.begin();
  if (start >= size || end >= size) return {};
  const bool forward = (end > start) != (ring && 2 * std::abs(end - start) > size);
  std::vector<Cell> cells{from};
  for (std::ptrdiff_t at = start; at != end;) {
    at = (at + (forward ? 1 : size - 1)) % size;
    cells.push_back(line[at]);
  }
  return cells;
}

// The cells from one to the other, both included, along a drawn line, or else a rank, file or
// diagonal. None if they are not in line.
std::vector<Cell> way_between(const Board& board, Cell from, Cell to) {
  std::vector<Cell> cells;
  if (board.shape == Board::Shape::lines) {
    for (const std::vector<Cell>& line : board.lines) {
      if (line.size() < 2) continue;
      std::vector<Cell> way = along(line, from, to);
      if (!way.empty() && (cells.empty() || way.size() < cells.size())) cells = std::move(way);
    }
    return cells;
  }
  const int files = board.file_of(to) - board.file_of(from);
  const int ranks = board.rank_of(to) - board.rank_of(from);
  const bool diagonal = files == -ranks || (files == ranks && board.shape != Board::Shape::hexes);
  if (files != 0 && ranks != 0 && !diagonal) return {};
  const int steps = std::max(std::abs(files), std::abs(ranks));
  cells.push_back(from);
  for (int step = 1; step <= steps; ++step) {
    cells.push_back(board.at(board.file_of(from) + files / steps * step,
                             board.rank_of(from) + ranks / steps * step));
    if (cells.back() == Cell::none) return {};
  }
  return cells;
}

}  // namespace

std::vector<Place> places_on(const Board& board, const Traffic& traffic) {
  std::vector<Place> all;
  std::set<std::uint32_t> lines;
  for (const Cell cell : board.cells) {
    all.push_back({cell, cell});
    for (const Direction& axis : board.axes) {
      if (const Cell next = axis[index_of(cell)]; next != Cell::none)
        lines.insert(Place::between(cell, next).number());
    }
  }
  const auto is_there = [&](Cell cell) {
    return index_of(cell) < board.size() && board.cells.contains(cell);
  };
  for (const auto& [number, moves] : traffic) {
    const Place place = Place::numbered(number);
    if (!place.is_cell() && is_there(place.from) && is_there(place.to)) lines.insert(number);
  }
  for (const std::uint32_t number : lines) all.push_back(Place::numbered(number));
  return all;
}

void count_moves(MoveCounts& counts, const Moves& moves) {
  for (const Move move : moves) {
    if (move.kind() != MoveKind::move && move.kind() != MoveKind::place) continue;
    const bool travels = move.kind() == MoveKind::move;
    ++counts[Place{travels ? move.from() : move.to(), move.to()}.number()];
  }
}

Traffic traffic_of(const MoveCounts& counts, const Board& board) {
  Traffic traffic;
  for (const auto& [ends, times] : counts) {
    const auto [from, to] = Place::numbered(ends);
    traffic[Place{to, to}.number()] += times;
    const std::vector<Cell> way = from == to ? std::vector<Cell>() : way_between(board, from, to);
    for (std::size_t i = 1; i < way.size(); ++i) {
      traffic[Place::between(way[i - 1], way[i]).number()] += times;
      if (way[i] != to) traffic[Place{way[i], way[i]}.number()] += times;
    }
  }
  return traffic;
}

std::vector<Place> places_of(const WornPlace& worn, const Board& board) {
  const Cell from = board.named(worn.from), to = board.named(worn.to);
  if (from == Cell::none || to == Cell::none) return {};
  if (from == to) return {{from, to}};
  const std::vector<Cell> way = way_between(board, from, to);
  std::vector<Place> steps;
  for (std::size_t i = 1; i < way.size(); ++i) steps.push_back(Place::between(way[i - 1], way[i]));
  return steps;
}

}  // namespace abax::study
