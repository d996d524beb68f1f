#include "abax/web/server/scene.hpp"

#include <algorithm>

#include "abax/grammar/prose/prose.hpp"
#include "abax/lab/records/description_json.hpp"
#include "abax/lab/records/rules_digest.hpp"
#include "abax/lab/render/rule_sheet.hpp"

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
            {"rules_digest", rules_digest(rules)}};
  for (const auto& [heading, paragraphs] : instructions(rules)) {
    json["instructions"].push_back({{"heading", heading}, {"paragraphs", paragraphs}});
  }
  return json;
}

Json board_json(const Rules& rules) {
  constexpr std::array shapes{"squares", "hexes", "lines"};
  const Board& board = rules.board;
  Json json{{"shape", shapes[static_cast<std::size_t>(board.shape)]},
            {"crossings", board.crossings}};
  for (const char* list : {"cells", "lines", "circles", "regions", "kinds"})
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
  return {
      {"cell", rules.board.name_of(cell)}, {"kind", piece.kind}, {"side", side_json(piece.owner)}};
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
  return {{"pieces", pieces_json(rules, position)}, {"hands", hands_json(rules, position)}};
}

Json move_json(const Game& game, Move move) {
  constexpr std::array kinds{"place", "move", "remove", "pass"};
  Json json{{"text", game.text_of(move)}, {"kind", kinds[static_cast<std::size_t>(move.kind())]}};
  if (move.kind() == MoveKind::move) json["from"] = game.rules().board.name_of(move.from());
  if (move.kind() != MoveKind::pass) json["to"] = game.rules().board.name_of(move.to());
  return json;
}

Json location_json(const Location& at) {
  if (!at.file) return {};
  return {{"file", at.file->path}, {"line", at.line()}, {"column", at.column()}};
}

Json reason_json(const Rules& rules, const Reason& reason) {
  Json json{{"text", reason.text}, {"prose", reason.prose}, {"borrowed_from", nullptr}};
  if (!reason.clause) return json;
  const Clause& clause = rules.clauses[*reason.clause];
  Json rule{{"name", clause.name}, {"text", clause.wording}, {"prose", reason.prose}};
  add_evidence(rule, rules, clause.evidence);
  if (clause.at.file) rule.update(location_json(clause.at));
  json["borrowed_from"] = rule["borrowed_from"];
  json["rule"] = rule;
  return json;
}

}  // namespace abax::web
