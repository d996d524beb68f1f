// Plays a study's pending units on this machine's threads.
#pragma once

#include <functional>

#include "abax/study/store.hpp"

namespace abax::study {

// The callbacks run one at a time.
struct RunCallbacks {
  std::function<void(double seconds)> estimate = {};  // once, after a few trial units
  std::function<void(std::uint64_t games, double part)> progress = {};  // the part of the work done
  Interruption interruption = {};
  std::function<void(const std::string&)> notice = {};  // the first about an engine
};

// Stores units as they end. Throws `Interrupted` if told to stop. 0 threads uses every core.
void play_units(const Study& study, const std::vector<Unit>& units, Store& store, int threads,
                const RunCallbacks& callbacks = {});

}  // namespace abax::study
