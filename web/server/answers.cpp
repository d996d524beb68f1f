#include "abax/web/server/answers.hpp"

#include <algorithm>

#include "abax/base/text.hpp"
#include "abax/explain/diagram/diagram.hpp"
#include "abax/grammar/elaborate/notation_builder.hpp"
#include "abax/grammar/load/catalogue.hpp"
#include "abax/grammar/load/description.hpp"
#include "abax/lab/earlier_rules.hpp"
#include "abax/records/notation/move_reader.hpp"
#include "abax/records/writer.hpp"
#include "abax/web/server/replay.hpp"
#include "abax/web/server/scene.hpp"

namespace abax::web {
namespace {

// The start, or for a game that starts empty, some way into a seeded random game.
Position picture_of(const Game& game) {
  const Engine& engine = game.engine();
  State state = engine.start();
  if (std::ranges::none_of(engine.position(state).pieces, &Piece::present)) {
    engine.playout(state, 1, std::min(40, game.rules().board.cells.size() / 2), nullptr);
  }
  return engine.position(state);
}

}  // namespace

Json gallery_entry(const Game& game) {
  const Rules& rules = game.rules();
  Json sources = Json::array();
  for (const Source& source : rules.description->sources) sources.push_back(source.citation);
  return {{"name", rules.name},
          {"title", rules.title},
          {"about", rules.description->about},
          {"aliases", aliases_of(*rules.description)},
          {"sources", sources},
          {"board", board_json(rules)},
          {"pieces", pieces_json(rules, picture_of(game))}};
}

Json gallery_json() {
  static const Json gallery = [] {
    Json games = Json::array();
    for (const std::string& name : shipped_games()) {
      try {
        games.push_back(gallery_entry(Game(load_rules(name), {EngineChoice::interpreter})));
      } catch (const Error& fault) {
        games.push_back({{"name", name}, {"title", name}, {"about", fault.cause()}});
      }
    }
    return games;
  }();
  return gallery;
}

Json answer_source(const Request& request, GameCache& /*games*/) {
  if (!request.has("library")) return {{"text", request.files().game.text}};
  const std::string name = request.text("library");
  if (std::ranges::count(shipped_libraries(), name) == 0) throw Error("there is no such library");
  return {{"text", read_source(shipped_library(name)).text}};
}

Json answer_view(const Request& request, GameCache& games) {
  const auto cached = games.of(request);
  Json json = replay_json(cached->fastest(), request);
  json.update(cached->unchanging_json());
  json["ignored"] = Json::array();
  for (const auto& [name, value] : request.options()) {
    if (!cached->settings().contains(name)) json["ignored"].push_back(name);
  }
  return json;
}

Json answer_options(const Request& request, GameCache& games) {
  const auto cached = games.of(request);
  const auto settings = settings_with_digest(cached->rules().description, cached->settings(),
                                             request.text("rules_digest"));
  return {{"options", settings ? settings_json(*settings) : Json()}};
}

Json answer_why(const Request& request, GameCache& games) {
  const auto cached = games.of(request);
  const Game& game = cached->fastest();
  const Explanation explanation = explain(game, state_after(game, request), request.text("move"));
  Json reasons = Json::array();
  for (const Reason& reason : explanation.reasons) {
    reasons.push_back(reason_json(game.rules(), reason));
  }
  return {{"legal", explanation.legal}, {"reasons", reasons}};
}

Json answer_diagram(const Request& request, GameCache& games) {
  const auto cached = games.of(request);
  const Game& game = cached->fastest();
  return {{"svg", diagram_svg(game.rules(), game.engine().position(state_after(game, request)))}};
}

Json answer_record(const Request& request, GameCache& games) {
  const auto cached = games.of(request);
  const Game& game = cached->fastest();
  // A text of one's own goes into the record, under the name of the file that the page saves.
  GameSource source{request.text("game"), {}, request.text("text", "")};
  if (!source.text.empty()) source.name += ".game";
  Moves moves;
  const Outcome outcome = game.engine().outcome(state_after(game, request, &moves));
  Json more = Json::object();
  if (const auto others = request.files().others; others && !others->empty())
    more["game_files"] = *others;
  const RecordWriter writer(source, game);
  return {{"record", writer.line(request.text("position", ""), moves, outcome, more)}};
}

}  // namespace abax::web
