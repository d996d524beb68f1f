// The board and the pieces: what they are, how they start, and how they are written down.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "abax/explain/sheet/writer.hpp"
#include "abax/grammar/elaborate/notation_builder.hpp"
#include "abax/grammar/notation.hpp"

namespace abax::sheet {
namespace {

template <class Cells>
std::vector<std::string> names_of(const Board& board, const Cells& cells) {
  std::vector<std::string> names;
  names.reserve(cells.size());
  for (const Cell cell : cells) names.push_back(board.name_of(cell));
  return names;
}

bool named_by_file_and_rank(const Board& board) {
  for (const Cell cell : board.cells) {
    int file = 0, rank = 0;
    if (!is_lattice_name(board.name_of(cell), file, rank) || board.at(file, rank) != cell)
      return false;
  }
  return true;
}

CellSet neighbours_of(const Board& board, Cell cell) {
  CellSet near;
  for (const Direction& axis : board.axes) {
    for (const Cell other : board.cells) {
      if (axis[index_of(cell)] == other || axis[index_of(other)] == cell) near.insert(other);
    }
  }
  return near;
}

void write_geometry(Draft& draft) {
  const Board& board = draft.rules.board;
  if (named_by_file_and_rank(board)) {
    const bool facing = draft.rules.sides[0] == "first" && board.shape != Board::Shape::hexes;
    draft.paragraph(fmt::format(
        "Files (columns) are lettered from a at the left, and ranks (rows) are numbered from 1 at "
        "the bottom. Each {} is named by its file and rank.{}",
        draft.prose.cell(),
        facing ? " The first player sits at the bottom, and the second at the top." : ""));
  }
  if (board.shape == Board::Shape::lines) {
    draft.paragraph("Points are next to each other, or in a row, only along one line.");
    return;
  }
  if (board.shape == Board::Shape::squares && draft.rules.tracks.empty())
    draft.paragraph("Unless a rule speaks of diagonals, “next to” means along a rank or file.");
  const Cell middle = board.at(board.width / 2, board.height / 2);
  if (board.shape == Board::Shape::hexes && middle != Cell::none) {
    draft.paragraph(fmt::format("For example, {} is next to {}.", board.name_of(middle),
                                listed(names_of(board, neighbours_of(board, middle)), "and")));
  }
}

std::string letters_of(const PieceKind& kind) {
  if (kind.owner) return fmt::format("The letter in diagrams is {}.", kind.letters[0]);
  return fmt::format("In diagrams, {} is a black one and {} a white one.", kind.letters[0],
                     kind.letters[1]);
}

// Whether a piece may change direction within a move, and so reach a cell in several ways.
bool may_turn(const Expressions& core, Expr path) {
  return core.mentions(
      path, [&](const Node& node) { return node.op == Op::repeat && core[node.a].op == Op::fork; });
}

// The samples are the first and last named cells of the lowest rank, and the last of all.
void write_other_names(Draft& draft, const Notation& notation) {
  const Board& board = draft.rules.board;
  std::vector<Cell> named;
  for (const Cell cell : board.cells) {
    if (!notation.cells.empty() && !notation.cells[index_of(cell)].empty()) named.push_back(cell);
  }
  if (named.empty()) return;
  const auto above = std::ranges::find_if(
      named, [&](Cell cell) { return board.rank_of(cell) != board.rank_of(named[0]); });
  std::vector<std::string> samples;
  for (const Cell cell : std::set{named[0], above[-1], named.back()}) {
    samples.push_back(
        fmt::format("our {} is {}", board.name_of(cell), notation.cells[index_of(cell)]));
  }
  draft.paragraph(fmt::format("In the notation called “{}”, {}.{}{}", notation.name,
                              listed(samples, "and"), notation.about.empty() ? "" : " ",
                              notation.about));
}

}  // namespace

void write_equipment(Draft& draft) {
  const Rules& rules = draft.rules;
  draft.section("Equipment");
  for (const std::size_t board : draft.clauses_of(Clause::Kind::board)) draft.rule(board);
  write_geometry(draft);
  for (const std::size_t clause : draft.clauses_of(Clause::Kind::region)) {
    const auto region = std::ranges::find(rules.regions, rules.clauses[clause].name, &Region::name);
    if (region->cells[0].empty() && region->cells[1].empty()) continue;
    draft.rule(clause);
  }
  write_tracks(draft);
  draft.paragraph(fmt::format(
      "There are two sides: {} (black) and {} (white). {}", draft.prose.side(Player::first),
      draft.prose.side(Player::second),
      rules.pile_room > 0
          ? fmt::format("One {} can hold many pieces{}.", draft.prose.cell(),
                        rules.kinds[0].owner ? ""
                                             : ", of either side where the rules allow. A piece "
                                               "moves alone, and captures nothing just by landing")
          : fmt::format("No {} holds more than one piece.", draft.prose.cell())));
  for (const std::size_t clause : draft.clauses_of(Clause::Kind::piece)) {
    const auto kind = std::ranges::find(rules.kinds, rules.clauses[clause].name, &PieceKind::name);
    draft.rule(clause, 0, letters_of(*kind));
  }
}

void write_setup(Draft& draft) {
  draft.section("Set-up");
  const auto& pieces = draft.start.pieces;
  if (std::ranges::none_of(pieces, &Piece::present)) draft.paragraph("The board starts empty.");
  for (const std::size_t setup : draft.clauses_of(Clause::Kind::setup)) draft.rule(setup);
  draft.add(Pictures{std::make_shared<Rules>(draft.rules), {{"", draft.start}}});
  draft.paragraph(
      fmt::format("The first turn belongs to {}.", draft.prose.side(draft.start.turn.mover)));
  const auto openers = draft.clauses_of(Clause::Kind::opener);
  draft.told.insert(draft.told.end(), openers.begin(), openers.end());
}

void write_notation(Draft& draft) {
  const Board& board = draft.rules.board;
  std::set<MoveKind> kinds;
  bool routes = false;
  const Throw* sample_throw = nullptr;
  for (std::size_t i = draft.start.turn.phase; i < draft.rules.stages.size(); ++i) {
    const std::vector<Throw>& throws = draft.rules.stages[i].throws;
    if (!throws.empty()) sample_throw = &throws[throws.size() / 2];
    for (const MoveRule& rule : draft.rules.stages[i].moves) {
      kinds.insert(rule.kind);
      routes =
          routes || (rule.kind == MoveKind::move && may_turn(draft.rules.expressions, rule.path));
    }
  }
  const Cell from = *board.cells.begin();
  const CellSet near = neighbours_of(board, from);
  const Cell to = near.empty() ? from : *near.begin();
  const std::string cell = draft.prose.cell();
  std::vector<std::string> forms;
  const auto add_form = [&](MoveKind kind, const std::string& what) {
    if (!kinds.contains(kind)) return;
    const Move sample(kind,
                      kind == MoveKind::move || kind == MoveKind::bear_off ? from : Cell::none,
                      kind == MoveKind::pass || kind == MoveKind::bear_off ? Cell::none : to, 0);
    forms.push_back(fmt::format(fmt::runtime(what), move_text(board, sample), cell));
  };
  if (sample_throw != nullptr) {
    forms.push_back(fmt::format(
        "A throw is written with = before it, such as {}.{}", move_text(board, sample_throw->move),
        draft.rules.dice_differ ? " Its dice go in rising order, and each that is played is one "
                                  "move. If two dice allow the same move, it spends the smaller."
                                : ""));
  }
  add_form(MoveKind::choose, "Choosing a {1} is written as its name, such as {0}.");
  add_form(MoveKind::place, "Placing a piece is written as its {1}, such as {0}.");
  add_form(MoveKind::move, "Moving a piece is written as where it starts and ends, such as {0}.");
  if (routes) forms.emplace_back("That is one and the same move by any route.");
  add_form(MoveKind::bear_off, "Bearing a piece off is written as its {1} and off, such as {0}.");
  add_form(MoveKind::remove, "Lifting a piece is written as x and its {1}, such as {0}.");
  add_form(MoveKind::pass, "A pass is a move too, and is written {0}, even when it is forced.");
  if (draft.rules.sides[0] != "first") {
    forms.push_back(fmt::format("A result calls {} first, and {} second.",
                                draft.prose.side(Player::first), draft.prose.side(Player::second)));
  }
  draft.section("Writing a game down");
  draft.paragraph(fmt::format("Each move is written on its own. {}", fmt::join(forms, " ")));
  draft.paragraph(fmt::format(
      "A board is written rank by rank from the top, each from the left, with a slash between "
      "ranks. A piece is its letter, and a number is a run of places with no piece{}.",
      board.cells.size() == static_cast<int>(board.size())
          ? ""
          : fmt::format(", counting those of the {} by {} grid that have no {}", board.width,
                        board.height, cell)));
  if (draft.rules.pile_room > 1) {
    draft.paragraph(
        fmt::format("Several pieces on one {} go in brackets, with their number before the letter, "
                    "as in (2{}).",
                    cell, draft.rules.kinds[0].letters[0]));
  }
  for (const Notation& notation : notations_of(draft.rules)) write_other_names(draft, notation);
}

}  // namespace abax::sheet
