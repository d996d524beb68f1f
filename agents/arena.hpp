#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "abax/agents/agent.hpp"
#include "abax/agents/learn/training.hpp"
#include "abax/engine/engine.hpp"

namespace abax {

namespace learn {
class Model;
}

// The game in progress, kept up to date by whoever runs it.
struct Line {
  std::uint64_t game = 0;  // changes with each new game
  std::string start = {};  // a position, or empty for the game's own start
  Moves moves = {};
};

// All that an agent is told about a game.
struct Arena {
  const Engine* engine = nullptr;
  std::function<Evaluation(const std::string&)> evaluation_named;
  std::uint8_t main_phase = 0;  // the phases before it are the opening

  // For agents that speak to another program
  std::function<std::string(Move)> move_text = {};
  std::function<std::string(const State&)> position_text = {};
  std::map<std::string, std::string> options = {};  // those that are not at their defaults
  std::shared_ptr<const Line> line = {};            // where the moves so far are known

  // The state for a `Line::start`.
  std::function<State(const std::string&)> state_at = {};
  // What has been learnt about the game, after training if need be. Null if the interruption's
  // flag stops that; its deadline does not.
  std::function<std::shared_ptr<const learn::Model>(const Training&, const Interruption&)> model =
      {};
  // Is shown what an agent will ask of `model`, as the agent is made.
  std::function<void(const Training&)> on_training = {};
  // Whether the rules were built with an evaluation of that name.
  std::function<bool(const std::string&)> has_evaluation = {};

  bool has_dice() const { return engine != nullptr && engine->has_dice(); }
};

}  // namespace abax
