// What a UGI `go` command asks for.
#pragma once

#include <span>

#include "abax/agents/spec.hpp"

namespace abax::cli {

struct SearchLimits {
  std::optional<std::int64_t> nodes, depth;
  std::optional<double> seconds;
  bool infinite = false;

  // From the words after `go`. Throws an `Error` for a value that is not a whole number.
  // `overhead` is how many milliseconds an answer may take to arrive.
  static SearchLimits parsed(std::span<const std::string> words, Player mover,
                             std::int64_t overhead);

  // The agent with those of the limits that it has a setting for.
  AgentSpec applied_to(const AgentSpec& agent) const;
};

}  // namespace abax::cli
