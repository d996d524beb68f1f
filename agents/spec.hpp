// Agents by name: `alphabeta:depth=3,eval=material`.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "abax/agents/agent.hpp"

namespace abax {

// All that an agent is told about a game.
struct Arena {
  const Engine* engine = nullptr;
  std::function<Evaluation(const std::string&)> evaluation_named;
  std::uint8_t main_phase = 0;  // the phases before it are the opening
};

class AgentSpec {
 public:
  // Throws `std::invalid_argument`, naming what is unknown or out of range.
  explicit AgentSpec(const std::string& text);

  const std::string& text() const { return text_; }
  // The kind of search: `random`, `greedy`, `alphabeta`, `mcts` or `flat`.
  const std::string& architecture() const { return name_; }
  bool plays_uniformly() const { return name_ == "random" && settings_.empty(); }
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
};

}  // namespace abax
