#include "abax/grammar/rules/board.hpp"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/sequential_vertex_coloring.hpp>
#include <cmath>

#include "abax/base/text.hpp"

namespace abax {

bool is_lattice_name(std::string_view name, int& file, int& rank) {
  if (name.size() < 2 || name.size() > 3 || name[0] < 'a' || name[0] > 'z') return false;
  const auto number = whole_number(name.substr(1));
  if (!number || *number < 1 || name[1] == '0') return false;
  file = name[0] - 'a';
  rank = static_cast<int>(*number) - 1;
  return true;
}

Board Board::lattice(Shape shape, int width, int height, const CellSet& absent) {
  Board board;
  board.shape = shape;
  board.width = width;
  board.height = height;
  const bool hexes = shape == Shape::hexes;
  for (std::size_t i = 0; i < board.size(); ++i) {
    const int file = board.file_of(cell_at(i)), rank = board.rank_of(cell_at(i));
    if (!absent.contains(cell_at(i))) board.cells.insert(cell_at(i));
    board.names.push_back(static_cast<char>('a' + file) + std::to_string(rank + 1));
    board.drawn_at.push_back(
        {hexes ? file + 0.5 * (height - 1 - rank) : file, hexes ? rank * std::sqrt(0.75) : rank});
  }
  board.axes = {board.offset(1, 0), board.offset(0, 1)};
  if (hexes) board.axes.push_back(board.offset(1, 1));
  return board;
}

Cell Board::at(std::int64_t file, std::int64_t rank) const {
  if (file < 0 || file >= width || rank < 0 || rank >= height) return Cell::none;
  const Cell cell = cell_at(rank * width + file);
  return cells.contains(cell) ? cell : Cell::none;
}

Cell Board::named(std::string_view name) const {
  for (const Cell cell : cells) {
    if (name_of(cell) == name) return cell;
  }
  return Cell::none;
}

bool Board::leaves_out(std::string_view name) const {
  for (const Cell cell : left_out) {
    if (name_of(cell) == name) return true;
  }
  return false;
}

bool Board::has_lattice_names() const {
  for (const Cell cell : cells) {
    int file = 0, rank = 0;
    if (!is_lattice_name(name_of(cell), file, rank) || at(file, rank) != cell) return false;
  }
  return true;
}

Direction Board::offset(std::int64_t files, std::int64_t ranks) const {
  Direction next(size(), Cell::none);
  for (const Cell cell : cells) {
    next[index_of(cell)] = at(file_of(cell) + files, rank_of(cell) + ranks);
  }
  return next;
}

void Board::derive_axes() {
  // Colouring parallel lines one after another gives them one colour, which compiles best.
  std::vector<std::vector<Cell>> sorted = lines;
  for (auto& line : sorted) {
    if (line[0] > line.back()) std::ranges::reverse(line);
  }
  std::ranges::stable_sort(sorted, {}, [this](const std::vector<Cell>& line) {
    const int files = file_of(line[1]) - file_of(line[0]);
    const int ranks = rank_of(line[1]) - rank_of(line[0]);
    return ranks == 0 ? 0 : files == 0 ? 1 : files * ranks > 0 ? 2 : 3;
  });

  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> meetings(sorted.size());
  std::vector<CellSet> points(sorted.size());
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    for (const Cell cell : sorted[i]) points[i].insert(cell);
    for (std::size_t j = 0; j < i; ++j) {
      if (points[i].meets(points[j])) boost::add_edge(i, j, meetings);
    }
  }
  std::vector<std::size_t> colour(sorted.size());
  const std::size_t colours = boost::sequential_vertex_coloring(meetings, colour.data());

  axes.assign(colours, Direction(size(), Cell::none));
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    for (std::size_t k = 0; k + 1 < sorted[i].size(); ++k) {
      axes[colour[i]][index_of(sorted[i][k])] = sorted[i][k + 1];
    }
  }
}

}  // namespace abax
