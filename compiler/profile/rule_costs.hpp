// Which rules a random game spends its work on.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "abax/compiler/plan/program.hpp"
#include "abax/engine/engine.hpp"

namespace abax::compiler {

struct RuleCost {
  std::size_t clause = 0;
  double share = 0;
  std::string advice;  // empty if the rule is as cheap as its kind can be
};

struct RuleCosts {
  std::optional<double> operations;  // on words, in the mean ply; unknown if the rules look ahead
  std::vector<RuleCost> rules;  // the dearest first; what every game needs is in no rule's share
};

// Counted in positions from random games on `engine`, which must run a kernel of these rules.
RuleCosts rule_costs(Program& program, const Engine& engine);

}  // namespace abax::compiler
