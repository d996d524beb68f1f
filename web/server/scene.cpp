#include "abax/web/server/scene.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "abax/agents/ladder.hpp"
#include "abax/api/description_json.hpp"
#include "abax/explain/diagram/artwork.hpp"
#include "abax/explain/diagram/board_plan.hpp"
#include "abax/explain/diagram/looks.hpp"
#include "abax/explain/diagram/tray.hpp"
#include "abax/explain/prose/prose.hpp"
#include "abax/explain/sheet/rule_sheet.hpp"
#include "abax/grammar/rules/tracks.hpp"
#include "abax/grammar/rules_digest.hpp"

namespace abax::web {
namespace {

template <class Cells>
Json names_of(const Board& board, const Cells& cells) {
  Json names = Json::array();
  for (const Cell cell : cells) names.push_back(board.name_of(cell));
  return names;
}

Json side_json(Player side) { return side == Player::nobody ? Json() : Json(index_of(side)); }

// In cells.
Json point_json(svg::Point at) {
  const auto scaled = [](double length) {
    return std::round(length / BoardPlan::cell_size * 1e3) / 1e3;
  };
  return {{"x", scaled(at.x)}, {"y", scaled(at.y)}};
}

Json points_json(const std::vector<svg::Point>& points) {
  Json json = Json::array();
  for (const svg::Point at : points) json.push_back(point_json(at));
  return json;
}

Json lettering_json(const std::string& text) {
  Json json{{"text", text}};
  if (const auto strokes = artwork::strokes_of(text); !strokes.empty()) json["strokes"] = strokes;
  return json;
}

Json look_json(const Look& look) {
  Json json{{"name", look.name}};
  if (!look.text.empty()) json["face"] = lettering_json(look.text);
  const artwork::Shape* shape = artwork::shape_called(look.name);
  if (shape == nullptr) return json;
  json.update(
      {{"outline", shape->outline}, {"lines", shape->lines}, {"figure", shape->is_figure()}});
  if (!shape->is_figure()) json["middle"] = shape->middle / artwork::cell_span - 0.5;
  return json;
}

// The page knows only the declared kinds.
std::size_t shown_kind(const Rules& rules, std::size_t kind) {
  return std::ranges::count(std::span(rules.kinds).first(kind + 1), 0, &PieceKind::visit) - 1;
}

Json layer_json(const Rules& rules, const Piece& layer) {
  Json json{{"kind", shown_kind(rules, layer.kind)}, {"side", side_json(layer.owner)}};
  if (const int visit = rules.kinds[layer.kind].visit; visit > 0) json["visit"] = visit + 1;
  return json;
}

Json sides_json(const Rules& rules) {
  Json sides = Json::array();
  for (const auto& [colour, facing] : liveries_of(rules)) {
    const Player side = player_at(sides.size());
    sides.push_back({{"colour", colour},
                     {"emblem", artwork::emblem_of(side)},
                     {"facing", facing},
                     {"team", std::countr_zero(static_cast<unsigned>(rules.team_of(side)))}});
  }
  return sides;
}

Json kinds_json(const Rules& rules) {
  Json kinds = Json::array();
  for (const std::size_t kind : declared_kinds(rules)) {
    Json looks = Json::array();
    for (const Player side : rules.seats())
      looks.push_back(look_json(look_of(rules, rules.piece(kind, side))));
    kinds.push_back({{"name", rules.kinds[kind].name},
                     {"looks", looks},
                     {"side", side_json(rules.piece(kind, Player::first).owner)}});
  }
  return kinds;
}

Json region_json(const Board& board, const Region& region, const std::vector<Mark>& marks) {
  Json json{{"name", region.name}, {"cells", Json::array()}};
  for (const CellSet& cells : region.cells) json["cells"].push_back(names_of(board, cells));
  if (const Mark* mark = mark_showing(marks, region))
    json["sign"] = mark->kind == Mark::Kind::sign ? artwork::sign_called(mark->text) : "";
  return json;
}

// Those that stand at a place. The rest are among the plan's lines and rivers.
void add_marks(Json& json, const BoardPlan& plan, const std::vector<Mark>& marks) {
  for (const Mark& mark : marks) {
    if (mark.kind >= Mark::Kind::line) continue;
    for (const Coordinates at : mark.places) {
      Json& list = json[mark.kind == Mark::Kind::shade ? "shaded" : "signs"];
      Json& sign = list.emplace_back(point_json(plan.on_page(at)));
      if (mark.kind == Mark::Kind::sign) sign["path"] = artwork::sign_called(mark.text);
      if (mark.kind == Mark::Kind::words) sign["words"] = lettering_json(mark.text);
    }
  }
}

// Under the name of each result.
Json wins_json(const Rules& rules, const Prose& prose) {
  Json wins{{"draw", prose.wins(Player::nobody)}, {"lost", "The game is lost"}};
  for (const Player side : rules.seats())
    wins[std::string(name_of(win_for(side)))] = prose.wins(side);
  return wins;
}

// On the board, or waiting beside it.
std::int64_t pieces_in_play(const Rules& rules, const Position& position, Player side) {
  std::int64_t total = 0;
  for (const Piece& piece : position.pieces) total += piece.count_of(side);
  for (const SideCount& count : side_counts(rules, position))
    total += count.is_waiting() ? count.values[index_of(side)] : 0;
  return total;
}

// A position does not record the pieces borne off, so they are those missing since the start.
Json counts_json(const Rules& rules, const Position& position) {
  Json counts = Json::array();
  for (const auto& [kind, label, values, piece] : side_counts(rules, position)) {
    constexpr std::array kinds{"dealt", "hit", "held", "number", "truth", "shared"};
    counts.push_back(
        {{"kind", kinds[static_cast<std::size_t>(kind)]}, {"label", label}, {"values", values}});
    if (kind == SideCount::Kind::held) counts.back()["piece"] = shown_kind(rules, piece);
  }
  if (!rules.offers(MoveKind::bear_off)) return counts;
  Json gone = Json::array();
  for (const Player side : rules.seats()) {
    gone.push_back(std::max<std::int64_t>(
        0, pieces_in_play(rules, rules.start, side) - pieces_in_play(rules, position, side)));
  }
  counts.push_back({{"kind", "off"}, {"label", "off"}, {"values", gone}});
  return counts;
}

}  // namespace

Json game_json(const Rules& rules) {
  const Prose prose(rules);
  return {{"description", description_json(rules)},
          {"board", board_json(rules)},
          {"instructions", instructions_json(how_to_play(rules).whole)},
          {"wins", wins_json(rules, prose)},
          {"rules_digest", rules_digest(rules)},
          {"training_key", training_key(rules)},
          {"rungs", rung_names}};
}

Json board_json(const Rules& rules) {
  const Board& board = rules.board;
  const std::vector<Mark> marks = marks_of(rules);
  const BoardPlan plan(board, marks, 1.2);
  // Lettering keeps its size on the screen, so it grows with the number of cells.
  const svg::Point low = plan.top_left(), high = plan.bottom_right();
  const double lettering = std::min(20.0, 4 + 0.02 * std::max(high.x - low.x, high.y - low.y));
  Json json{{"shape", plan.on_points()                     ? "lines"
                      : board.shape == Board::Shape::hexes ? "hexes"
                                                           : "squares"},
            {"dotted", board.shape == Board::Shape::lines},
            {"pits", board.pits},
            {"stacked", rules.stack_room > 0},
            {"sides", sides_json(rules)},
            {"kinds", kinds_json(rules)},
            {"low", point_json(low)},
            {"high", point_json(high)},
            {"lettering", lettering / BoardPlan::cell_size},
            {"faces", rules.faces},
            {"bears_off", rules.offers(MoveKind::bear_off)}};
  for (const char* list :
       {"cells", "lines", "labels", "shaded", "signs", "rivers", "regions", "tracks", "strides"})
    json[list] = Json::array();
  for (const Cell cell : board.cells)
    json["cells"].emplace_back(point_json(plan.place_of(cell)))["name"] = board.name_of(cell);
  for (const auto& [centre, text] : plan.labels(lettering))
    json["labels"].emplace_back(point_json(centre))["name"] = text;
  for (const auto& line : plan.lines()) json["lines"].push_back(points_json(line));
  for (const auto& river : plan.rivers()) json["rivers"].push_back(points_json(river));
  add_marks(json, plan, marks);
  for (const Region& region : marked_regions(rules))
    json["regions"].push_back(region_json(board, region, marks));
  for (const Track& track : tracks_of(rules)) {
    json["tracks"].push_back(
        {{"cells", names_of(board, track.cells)}, {"side", side_json(track.side)}});
  }
  for (const auto& [from, to, side] : strides_of(rules)) {
    json["strides"].push_back({{"from", board.name_of(from)},
                               {"to", board.name_of(to)},
                               {"side", side_json(side)},
                               {"way", points_json(plan.way(from, to))}});
  }
  return json;
}

Json piece_json(const Rules& rules, Cell cell, const Piece& piece) {
  Json json = layer_json(rules, piece);
  json["cell"] = rules.board.name_of(cell);
  if (piece.number != 0) json["number"] = piece.number;
  if (!piece.is_pile()) return json;
  std::vector<Piece> layers = piece.layers();
  if (rules.stack_room > 0) std::ranges::reverse(layers);
  for (const Piece& layer : layers)
    json["pile"].emplace_back(layer_json(rules, layer))["count"] = layer.count();
  return json;
}

Json pieces_json(const Rules& rules, const Position& position) {
  Json pieces = Json::array();
  for (const Cell cell : rules.board.cells) {
    const Piece& piece = position.pieces[index_of(cell)];
    if (piece.present()) pieces.push_back(piece_json(rules, cell, piece));
  }
  return pieces;
}

Json scene_json(const Rules& rules, const Position& position) {
  return {{"pieces", pieces_json(rules, position)},
          {"counts", counts_json(rules, position)},
          {"dice", position.dice}};
}

Json move_json(const Game& game, Move move) {
  constexpr std::array kinds{"place", "move", "remove", "pass", "bear_off", "choose", "roll"};
  Json json{{"text", game.text_of(move)}, {"kind", kinds[static_cast<std::size_t>(move.kind())]}};
  if (move.from() != Cell::none) json["from"] = game.rules().board.name_of(move.from());
  if (move.to() != Cell::none) json["to"] = game.rules().board.name_of(move.to());
  if (move.choice() != 0) json["choice"] = game.rules().choices[move.choice() - 1].text;
  return json;
}

Json legal_json(const Game& game, const State& state) {
  const Rules& rules = game.rules();
  const Moves legal = game.engine().legal_moves(state);
  std::map<std::pair<Cell, Cell>, int> with_cells;
  for (const Move move : legal) ++with_cells[{move.from(), move.to()}];
  const auto piece_of = [&](Move move, const MoveRule& rule) -> std::optional<std::size_t> {
    if (move.choice() != 0 && rules.choices[move.choice() - 1].kind == Choice::Kind::piece)
      return rules.choices[move.choice() - 1].piece;
    if (rule.kind == MoveKind::place) return rule.piece;
    if (move.kind() != MoveKind::move || with_cells[{move.from(), move.to()}] == 1) return {};
    State after = state;
    game.engine().apply(after, move, after);
    const Piece landed = game.engine().position(after).pieces[index_of(move.to())];
    return landed.present() ? std::optional<std::size_t>(landed.kind) : std::nullopt;
  };
  Json moves = Json::array();
  for (const Move move : legal) {
    moves.push_back(move_json(game, move));
    if (move.is_throw()) continue;
    const MoveRule& rule = rules.stages[state.turn().stage].moves[move.rule()];
    // The page tells a player to choose a pit, not to place on it.
    if (rule.kind == MoveKind::choose) moves.back()["kind"] = "choose";
    if (const auto piece = piece_of(move, rule)) moves.back()["piece"] = shown_kind(rules, *piece);
  }
  return moves;
}

}  // namespace abax::web
