#include "abax/cli/play/ugi_limits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "abax/base/text.hpp"

namespace abax::cli {
namespace {

constexpr double longest_search = 1e6;

std::optional<std::int64_t> value_after(std::span<const std::string> words, const char* key) {
  const auto found = std::ranges::find(words, key);
  if (found == words.end()) return std::nullopt;
  const auto value = found + 1 == words.end() ? std::nullopt : whole_number(found[1]);
  if (!value) throw Error(fmt::format("`{}` takes a whole number", key));
  return std::max<std::int64_t>(*value, 0);
}

}  // namespace

SearchLimits SearchLimits::parsed(std::span<const std::string> words, Player mover,
                                  std::int64_t overhead) {
  SearchLimits limits{value_after(words, "nodes"), value_after(words, "depth")};
  limits.infinite = std::ranges::count(words, "infinite") != 0;
  const auto allow = [&](double milliseconds) {
    limits.seconds =
        std::clamp(milliseconds / 1000, 0.001, limits.seconds.value_or(longest_search));
  };
  const auto delay = static_cast<double>(overhead);
  if (const auto time = value_after(words, "movetime")) {
    const auto whole = static_cast<double>(*time);
    allow(whole - std::min(delay, whole / 2));
  }
  const bool first = mover == Player::first;
  if (const auto time = value_after(words, first ? "p1time" : "p2time")) {
    // A busy machine delays many answers in a row, so time for twenty is never touched.
    const double left = static_cast<double>(*time) - 20 * delay;
    const auto gain =
        static_cast<double>(value_after(words, first ? "p1inc" : "p2inc").value_or(0));
    allow(std::min(left / 40 + gain / 2, left / 3));
  }
  if (limits.infinite) limits.seconds = longest_search;
  return limits;
}

}  // namespace abax::cli
