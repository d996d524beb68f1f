// Shorthand for the tests.
#pragma once

#include <string>
#include <vector>

#include "abax/base/text.hpp"
#include "abax/grammar/load/description.hpp"
#include "abax/grammar/notation.hpp"
#include "abax/records/notation/playthrough.hpp"

namespace abax::testing {

inline Game interpreted(const std::string& name, const Settings& settings = {},
                        const std::vector<std::string>& evaluations = {}) {
  return Game(load_rules(name, settings, evaluations), {EngineChoice::interpreter});
}

inline Game compiled(const std::string& name, const Settings& settings = {},
                     const std::vector<std::string>& evaluations = {}) {
  return Game(load_rules(name, settings, evaluations), {EngineChoice::compiled});
}

// The rules of a file called test.game with this text.
inline Rules rules_from(const std::string& text, const Settings& settings = {}) {
  return build_rules(describe(decoded("test.game", text)), settings);
}

// The state after moves such as "c3 d4", from a position or from the start.
inline State after(const Game& game, const std::string& position, const std::string& moves) {
  State state = read_state(game, position);
  play_written(game, state, words_in(moves));
  return state;
}

}  // namespace abax::testing
