// Training with a report: how play improved, and where pieces came to be worth most.
#pragma once

#include "abax/lab/json.hpp"

namespace abax::learn {

// Always trains, and leaves the weights in the cache, and in `file` unless that is empty. `force`
// replaces even a file of another kind. Throws `Interrupted` if told to stop.
Json learning_report(const Game& game, const Training& training, const std::string& file,
                     bool force, const Interruption& interruption);

}  // namespace abax::learn
