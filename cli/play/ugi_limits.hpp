// What a UGI `go` command asks for.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "abax/engine/types.hpp"

namespace abax::cli {

struct SearchLimits {
  std::optional<std::int64_t> nodes, depth;
  std::optional<double> seconds;
  bool infinite = false;

  // From the words after `go`. Throws an `Error` for a value that is not a whole number.
  // `overhead` is how many milliseconds an answer may take to arrive.
  static SearchLimits parsed(std::span<const std::string> words, Player mover,
                             std::int64_t overhead);
};

}  // namespace abax::cli
