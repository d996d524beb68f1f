// Agents by name: `alphabeta:depth=3,eval=material`.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "abax/agents/agent.hpp"

namespace abax {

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
};

class AgentSpec {
 public:
  // Throws `std::invalid_argument`, naming what is unknown or out of range.
  explicit AgentSpec(const std::string& text);

  // An agent of the caller's own, shown under `label`.
  using Factory = std::function<std::unique_ptr<Agent>(const Arena&)>;
  AgentSpec(std::string label, Factory factory)
      : text_(std::move(label)), factory_(std::move(factory)) {}

  const std::string& text() const { return text_; }
  // The kind of search: `random`, `greedy`, `alphabeta`, `mcts`, `flat` or `ugi`.
  const std::string& architecture() const { return name_; }
  bool plays_uniformly() const { return name_ == "random" && settings_.empty(); }
  const std::map<std::string, std::string>& settings() const { return settings_; }
  // Whether playing it runs another program.
  bool starts_commands() const;
  // The evaluations that the rules must be built with.
  std::vector<std::string> evaluations() const;
  // The same agent with one setting changed, or without it if `value` is empty.
  AgentSpec with(const std::string& key, const std::string& value) const;
  // The same agent with a larger budget, if it has one to enlarge.
  std::optional<AgentSpec> stronger() const;

  std::unique_ptr<Agent> make(const Arena& arena) const;

 private:
  std::string text_, name_;
  std::map<std::string, std::string> settings_;
  Factory factory_;
};

}  // namespace abax
