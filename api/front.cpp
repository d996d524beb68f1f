#include "abax/api/front.hpp"

#include <fmt/ranges.h>

#include "abax/records/notation/playthrough.hpp"

namespace abax::api {

GameSpec Front::game_from(const Json& given) {
  if (!given.is_string()) throw Error("a game is a path, or the name of a shipped one");
  return {given.get<std::string>()};
}

Game Front::load(const GameSpec& game, Use use, const std::vector<AgentSpec>& agents) {
  EngineRequest request =
      engine_request(use == Use::position ? EngineChoice::interpreter : EngineChoice::fastest);
  if (use == Use::rules) request.choice = EngineChoice::interpreter;
  request.batches = use == Use::matches;
  return Game(game.rules(evaluations_of(agents)), request);
}

EngineRequest Front::engine_request(EngineChoice unless_named) {
  return {engine.empty() ? unless_named : engine_named(engine),
          [this](const std::string& text) { notice(text); }};
}

Start Front::after(const Game& game, const Opening& opening) const {
  Start start{read_state(game, opening.position), {}};
  if (!opening.position.empty()) start.line.start = game.text_of(start.state);
  start.line.moves = play_written(game, start.state, opening.moves, deadline());
  return start;
}

std::string Front::collected() const {
  std::string all = fmt::to_string(fmt::join(answers_, json ? "," : ""));
  if (json) std::erase(all, '\n');
  return fmt::format("[{}]", json ? all : line_of(all));
}

}  // namespace abax::api
