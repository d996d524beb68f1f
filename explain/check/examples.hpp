// The examples in a game file.
#pragma once

#include <vector>

#include "abax/lab/game.hpp"

namespace abax {

struct ExampleReport {
  std::size_t examples = 0, runs = 0;  // an example runs once in each of its symmetries
  std::vector<Error> failures;
};

// The options that an example sets.
Settings settings_of(const Syntax& example);

// Examples run under the game's default options and their own. `all_symmetries` treats each one
// that starts from a diagram as if it said `in every symmetry`.
ExampleReport run_examples(const std::shared_ptr<const Description>& game,
                           const EngineRequest& engine, bool all_symmetries = false);

}  // namespace abax
