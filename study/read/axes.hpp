// The axes of a `[[rules]]` table, and the combinations of their values.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "abax/grammar/load/options.hpp"
#include "abax/study/read/document.hpp"

namespace abax::study {

constexpr std::size_t most_variants = 20'000;

struct Axis {
  struct Step {
    std::string value;  // an option's value, or the label of several
    Settings options;
    bool quick = true;  // whether a quick run plays it
  };

  std::string name;
  bool joint = false;  // it sets several options together
  std::vector<Step> steps;
  std::set<std::string> options = {};  // that any step sets
  bool is_range = false;
};

struct Grid {
  std::vector<Axis> axes;
  // A step of each axis. The last axis changes fastest.
  std::vector<std::vector<std::size_t>> points;
  // It makes combinations that nobody asked for, so a game may rule some out.
  bool lenient = false;
  std::vector<std::string> remarks;  // on what was covered
};

// Reads `options`, `sweep` and `sample`, and checks each value against the game's `options`.
// For a search, the points are more than enough to pick `candidates` from, in the order to try
// them.
Grid grid_of(const Entry& rules, const std::vector<Option>& options, std::uint64_t seed,
             std::size_t candidates = 0);

}  // namespace abax::study
