// Weights that were learnt before, in this process or on this disk.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "abax/agents/learn/weights_file.hpp"

namespace abax::learn {

using SharedLearnt = std::shared_ptr<const Learnt>;

// Equal where training gives the same weights. `rules` is their `training_key`.
std::string weights_key(const std::string& rules, const Training& training);

// Calls `train` unless the weights are at hand and `fit`. Threads that want the same ones wait for
// the first. Null if `train` gives null, or if the flag is raised while waiting.
SharedLearnt cached_weights(const std::string& key, const std::atomic<bool>* stop,
                            const std::function<bool(const Learnt&)>& fit,
                            const std::function<SharedLearnt()>& train);

// On the disk. Says once on stderr if it cannot.
void keep_weights(const std::string& key, const Learnt& learnt);

}  // namespace abax::learn
