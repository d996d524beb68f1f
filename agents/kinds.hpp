// The table of agents. To add one, write its `read_` function and give it a row.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "abax/agents/agent.hpp"
#include "abax/agents/arena.hpp"

namespace abax {

class SettingsReader;

// Roughly what one decision costs, for those who share out work.
enum class Effort : std::uint8_t { one_ply, search, playouts };

struct AgentKind {
  struct Default {
    std::string_view key, value;
  };
  // A stronger agent has `times * now + plus` of this setting.
  struct Budget {
    std::string_view key;
    std::uint64_t times, plus;
  };

  std::string_view name;
  std::unique_ptr<Agent> (*read)(SettingsReader&, const Arena&);
  Effort effort;
  std::vector<Default> defaults = {};
  std::string_view hints = {};       // for the help, on settings that have no default
  std::vector<Budget> budgets = {};  // the first that has a value is the one to enlarge
  std::string_view node_limit = {};  // the setting that caps `Decision::nodes`
  std::string_view over_dice = {};   // the kind whose search it is in a game with dice, if another

  // Empty if the setting has none.
  std::string_view default_of(std::string_view key) const;
};

const std::vector<AgentKind>& agent_kinds();
// Throws `std::invalid_argument`, naming the agents that there are.
const AgentKind& agent_kind(const std::string& name);

// A line for each agent, with its settings.
std::string agents_help();

}  // namespace abax
