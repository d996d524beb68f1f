#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace abax {

// Which learnt weights an agent plays by. With the rules, it settles every one of them.
struct Training {
  // Work is counted, never timed. A unit takes about a nanosecond on a compiled kernel.
  static constexpr std::uint64_t second = 1'000'000'000, quick = 3 * second, full = 30 * second;
  static constexpr std::string_view levels = "quick, full or a number from 0.001 to 100000";

  // One of `levels`, where a number counts in `second`s.
  static std::optional<std::uint64_t> work_named(std::string_view level);

  std::uint64_t work = full, seed = 1;
  std::string seek = {};  // the ending that is paid in full, if only one is
  std::string file = {};  // weights to read, in place of all the above

  friend auto operator<=>(const Training&, const Training&) = default;
};

}  // namespace abax
