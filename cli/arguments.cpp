#include "abax/cli/arguments.hpp"

#include <fmt/format.h>

#include "abax/grammar/notation.hpp"
#include "abax/records/notation/playthrough.hpp"

namespace abax::cli {

void print_notice(const std::string& notice) { fmt::print(stderr, "abax: notice: {}\n", notice); }

Settings CommonArguments::parsed_settings() const {
  Settings parsed;
  for (const std::string& setting : settings) {
    const std::size_t sign = setting.find('=');
    parsed[setting.substr(0, sign)] = setting.substr(sign + 1);
  }
  return parsed;
}

EngineRequest CommonArguments::engine_request(EngineChoice unless_named) const {
  return {engine.empty() ? unless_named : engine_named(engine), print_notice};
}

Game CommonArguments::load(const std::string& game, const std::vector<AgentSpec>& players) const {
  return Game(load_rules(game, parsed_settings(), evaluations_of(players)),
              players.empty() ? without_batches(engine_request()) : engine_request());
}

Opening StartArguments::opening() const {
  if (position == "") throw Error("--position is empty: give a board and the side to move");
  // The moves stay one text, since a comment among them may have spaces.
  if (words_in(moves).empty()) return {position.value_or("")};
  return {position.value_or(""), {moves}};
}

State StartArguments::state_in(const Game& game) const {
  const Opening start = opening();
  State state = read_state(game, start.position);
  play_written(game, state, start.moves);
  return state;
}

}  // namespace abax::cli
