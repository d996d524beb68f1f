#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "abax/explain/diagram/diagram.hpp"
#include "abax/explain/diagram/tray.hpp"
#include "abax/explain/prose/names.hpp"
#include "abax/explain/prose/prose.hpp"
#include "abax/grammar/rules/tracks.hpp"

namespace abax {
namespace {

class Canvas {
 public:
  void put(int column, int row, std::string_view text) {
    if (std::ssize(rows_) <= row) rows_.resize(row + 1);
    std::string& line = rows_[row];
    line.resize(std::max(line.size(), column + text.size()), ' ');
    line.replace(column, text.size(), text);
  }

  // Crossing diagonals become an x of their own.
  void stroke(int column, int row, int to_column, int to_row) {
    const int across = to_column - column, down = to_row - row;
    const char mark = down == 0 ? '-' : across == 0 ? '|' : across * down > 0 ? '\\' : '/';
    const int steps = down == 0 ? std::abs(across) : std::abs(down);
    for (int i = 1; i < steps; ++i) {
      const int x = column + static_cast<int>(std::lround(1.0 * across * i / steps)),
                y = row + down * i / steps;
      const char old = y < std::ssize(rows_) && x < std::ssize(rows_[y]) ? rows_[y][x] : ' ';
      put(x, y, std::string(1, old == ' ' || old == mark ? mark : '*'));
    }
  }

  std::string text() const {
    std::string all;
    for (const std::string& line : rows_)
      all += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    return all;
  }

 private:
  std::vector<std::string> rows_;
};

// A small region shows through its empty cells.
bool shows(const Region& region) {
  return region.cells[0] == region.cells[1] && !region.cells[0].empty() &&
         region.cells[0].size() <= 5;
}

CellSet special_cells(const Rules& rules) {
  CellSet special;
  for (const Region& region : rules.regions) {
    if (shows(region)) special |= region.cells[0];
  }
  return special;
}

// "3x", "1x2o", or the bare number of what belongs to neither side.
std::string pile_text(const PieceKind& kind, Piece piece) {
  if (piece.owner == Player::nobody) return std::to_string(piece.count());
  if (piece.count() == 1) return {kind.letter(piece.owner)};
  std::string text;
  for (const Player side : {Player::first, Player::second}) {
    if (piece.count_of(side) > 0)
      text += fmt::format("{}{}", piece.count_of(side), kind.letter(side));
  }
  return text;
}

std::string tray_text(const Rules& rules, const Position& position) {
  std::string text;
  for (const SideCount& count : side_counts(rules, position)) {
    text += fmt::format("{}: {} {}, {} {}\n", capitalised(count.label), rules.sides[0],
                        count.values[0], rules.sides[1], count.values[1]);
  }
  if (!position.dice.empty()) text += fmt::format("To play: {}\n", fmt::join(position.dice, " "));
  return text;
}

}  // namespace

std::string diagram_text_key(const Rules& rules) {
  std::vector<std::string> names;
  for (const Region& region : rules.regions) {
    if (shows(region)) names.push_back("the " + spaced(region.name));
  }
  return names.empty() ? "" : fmt::format("+ marks {} when empty", listed(names, "and"));
}

std::string tracks_text(const Rules& rules) {
  std::string text;
  for (const Track& track : tracks_of(rules)) {
    text +=
        fmt::format("Track{}: {}\n",
                    track.side == Player::nobody ? "" : " of " + rules.sides[index_of(track.side)],
                    Prose(rules).route(track.cells));
  }
  return text;
}

std::string diagram_text(const Rules& rules, const Position& position, const CellSet& marked) {
  const Board& board = rules.board;
  const bool drawn = board.shape == Board::Shape::lines, hexes = board.shape == Board::Shape::hexes;
  const CellSet special = special_cells(rules);
  std::vector<std::string> contents(board.size());
  int widest = rules.pile_room > 0 ? 2 : 1;
  for (const Cell cell : board.cells) {
    const Piece piece = position.pieces[index_of(cell)];
    std::string& text = contents[index_of(cell)];
    text = piece.is_pile()          ? pile_text(rules.kinds[piece.kind], piece)
           : piece.present()        ? std::string{rules.kinds[piece.kind].letter(piece.owner)}
           : special.contains(cell) ? "+"
                                    : ".";
    widest = std::max(widest, static_cast<int>(text.size()));
  }
  const int cell_width = widest + (drawn || hexes ? 3 : 2), cell_height = drawn ? 2 : 1,
            margin = 3 + widest;
  const auto row_of = [&](int rank) { return (board.height - 1 - rank) * cell_height; };
  const auto indent_of = [&](int rank) { return hexes ? 2 * (board.height - 1 - rank) : 0; };
  const auto column_of = [&](Cell cell) {
    return margin + indent_of(board.rank_of(cell)) + board.file_of(cell) * cell_width;
  };

  Canvas canvas;
  for (const auto& line : board.lines) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      canvas.stroke(column_of(line[i - 1]), row_of(board.rank_of(line[i - 1])), column_of(line[i]),
                    row_of(board.rank_of(line[i])));
    }
  }
  std::vector<std::vector<std::string>> own_names(board.height);
  bool lattice_names = true;
  for (const Cell cell : board.cells) {
    const std::string& text = contents[index_of(cell)];
    const int row = row_of(board.rank_of(cell));
    const int start = column_of(cell) + 1 - static_cast<int>(text.size());
    canvas.put(start, row, text);
    if (marked.contains(cell)) {
      canvas.put(start - 1, row, "[");
      canvas.put(column_of(cell) + 1, row, "]");
    }
    int file = 0, rank = 0;
    lattice_names = lattice_names && is_lattice_name(board.name_of(cell), file, rank) &&
                    board.at(file, rank) == cell;
    own_names[board.rank_of(cell)].push_back(board.name_of(cell));
  }
  for (int rank = 0; rank < board.height; ++rank) {
    if (lattice_names) {
      canvas.put(indent_of(rank), row_of(rank), fmt::format("{:>2}", rank + 1));
    } else {
      canvas.put(margin + board.width * cell_width, row_of(rank),
                 fmt::to_string(fmt::join(own_names[rank], ", ")));
    }
  }
  for (int file = 0; lattice_names && file < board.width; ++file) {
    canvas.put(margin + indent_of(-1) + file * cell_width, row_of(0) + 1,
               std::string(1, static_cast<char>('a' + file)));
  }
  return canvas.text() + tray_text(rules, position);
}

}  // namespace abax
