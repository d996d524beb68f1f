#include "abax/web/server/scene.hpp"

#include <algorithm>

#include "abax/api/description_json.hpp"
#include "abax/explain/diagram/tray.hpp"
#include "abax/explain/prose/prose.hpp"
#include "abax/explain/sheet/rule_sheet.hpp"
#include "abax/grammar/rules/tracks.hpp"
#include "abax/lab/rules_digest.hpp"

namespace abax::web {
namespace {

template <class Cells>
Json names_of(const Board& board, const Cells& cells) {
  Json names = Json::array();
  for (const Cell cell : cells) names.push_back(board.name_of(cell));
  return names;
}

Json side_json(Player side) { return side == Player::nobody ? Json() : Json(index_of(side)); }

// From each cell of a grid to its neighbours.
void add_grid_lines(Json& lines, const Board& board) {
  for (const Direction& axis : board.axes) {
    for (const Cell cell : board.cells) {
      const Cell next = axis[index_of(cell)];
      if (next != Cell::none) lines.push_back(names_of(board, std::array{cell, next}));
    }
  }
}

Json hands_json(const Rules& rules, const Position& position) {
  const auto hand = std::ranges::find(rules.variables, "hand", &Variable::name);
  if (hand == rules.variables.end() || !hand->each_side) return Json::array({0, 0});
  const auto& stored = position.variables[hand - rules.variables.begin()];
  return Json::array({stored[0].number, stored[1].number});
}

// On the board, in hand and on the bar.
std::int64_t pieces_in_play(const Rules& rules, const Position& position, Player side) {
  std::int64_t total = 0;
  for (const Piece piece : position.pieces) total += piece.count_of(side);
  for (const SideCount& count : side_counts(rules, position)) {
    if (count.name == "hand" || count.name == "bar") total += count.values[index_of(side)];
  }
  return total;
}

// A position does not record the pieces borne off, so they are those missing since the start.
Json counts_json(const Rules& rules, const Position& position) {
  Json counts = Json::array();
  for (const auto& [name, label, values] : side_counts(rules, position))
    counts.push_back({{"name", name}, {"label", label}, {"values", values}});
  if (!rules.offers(MoveKind::bear_off)) return counts;
  Json gone = Json::array();
  for (const Player side : {Player::first, Player::second}) {
    gone.push_back(std::max<std::int64_t>(
        0, pieces_in_play(rules, rules.start, side) - pieces_in_play(rules, position, side)));
  }
  counts.push_back({{"name", "off"}, {"label", "off"}, {"values", gone}});
  return counts;
}

}  // namespace

Json game_json(const Rules& rules) {
  const Prose prose(rules);
  Json json{{"description", description_json(rules)},
            {"board", board_json(rules)},
            {"instructions", Json::array()},
            {"wins",
             {{"first", prose.wins(Player::first)},
              {"second", prose.wins(Player::second)},
              {"draw", prose.wins(Player::nobody)}}},
            {"rules_digest", rules_digest(rules)},
            {"training_key", training_key(rules)}};
  for (const auto& [heading, paragraphs] : instructions(rules)) {
    json["instructions"].push_back({{"heading", heading}, {"paragraphs", paragraphs}});
  }
  return json;
}

Json board_json(const Rules& rules) {
  constexpr std::array shapes{"squares", "hexes", "lines"};
  const Board& board = rules.board;
  Json json{{"shape", shapes[static_cast<std::size_t>(board.shape)]},
            {"crossings", board.crossings},
            {"piled", rules.pile_room > 0},
            {"faces", rules.faces},
            {"bears_off", rules.offers(MoveKind::bear_off)}};
  for (const char* list : {"cells", "lines", "circles", "regions", "kinds", "tracks", "strides"})
    json[list] = Json::array();
  for (const Cell cell : board.cells) {
    const Coordinates at = board.drawn_at[index_of(cell)];
    json["cells"].push_back({{"name", board.name_of(cell)}, {"x", at.x}, {"y", at.y}});
  }
  for (const auto& line : board.lines) json["lines"].push_back(names_of(board, line));
  if (board.crossings) add_grid_lines(json["lines"], board);
  for (const auto& [line, centre, radius] : board.circles) {
    json["circles"].push_back(
        {{"line", line}, {"x", centre.x}, {"y", centre.y}, {"radius", radius}});
  }
  for (const Region& region : rules.regions) {
    json["regions"].push_back({{"name", region.name},
                               {"cells", Json::array({names_of(board, region.cells[0]),
                                                      names_of(board, region.cells[1])})}});
  }
  for (const Track& track : tracks_of(rules)) {
    json["tracks"].push_back(
        {{"cells", names_of(board, track.cells)}, {"side", side_json(track.side)}});
  }
  for (const auto& [from, to, side] : strides_of(rules)) {
    json["strides"].push_back(
        {{"from", board.name_of(from)}, {"to", board.name_of(to)}, {"side", side_json(side)}});
  }
  for (const PieceKind& kind : rules.kinds) {
    json["kinds"].push_back(
        {{"name", kind.name},
         {"letters", std::string(kind.letters.begin(), kind.letters.end())},
         {"sides", !kind.owner                     ? Json::array({0, 1})
                   : *kind.owner == Player::nobody ? Json::array()
                                                   : Json::array({index_of(*kind.owner)})}});
  }
  return json;
}

Json piece_json(const Rules& rules, Cell cell, Piece piece) {
  Json json{
      {"cell", rules.board.name_of(cell)}, {"kind", piece.kind}, {"side", side_json(piece.owner)}};
  if (piece.is_pile()) json["pile"] = piece.pile;
  return json;
}

Json pieces_json(const Rules& rules, const Position& position) {
  Json pieces = Json::array();
  for (const Cell cell : rules.board.cells) {
    const Piece piece = position.pieces[index_of(cell)];
    if (piece.present()) pieces.push_back(piece_json(rules, cell, piece));
  }
  return pieces;
}

Json scene_json(const Rules& rules, const Position& position) {
  return {{"pieces", pieces_json(rules, position)},
          {"hands", hands_json(rules, position)},
          {"counts", counts_json(rules, position)},
          {"dice", position.dice}};
}

Json move_json(const Game& game, Move move) {
  constexpr std::array kinds{"place", "move", "remove", "pass", "bear_off", "choose", "roll"};
  // The page tells a player to choose a pit, not to place on it.
  const bool chooses = move.kind() == MoveKind::place && !game.rules().offers(MoveKind::place);
  Json json{{"text", game.text_of(move)},
            {"kind", kinds[static_cast<std::size_t>(chooses ? MoveKind::choose : move.kind())]}};
  if (move.from() != Cell::none) json["from"] = game.rules().board.name_of(move.from());
  if (move.to() != Cell::none) json["to"] = game.rules().board.name_of(move.to());
  return json;
}

}  // namespace abax::web
