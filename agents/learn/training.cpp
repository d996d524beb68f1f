#include "abax/agents/learn/training.hpp"

#include <charconv>
#include <cmath>

namespace abax {

std::optional<std::uint64_t> Training::work_named(std::string_view level) {
  if (level == "quick") return quick;
  if (level == "full") return full;
  double seconds = 0;
  const auto [end, fault] = std::from_chars(level.data(), level.data() + level.size(), seconds);
  if (fault != std::errc{} || end != level.data() + level.size()) return std::nullopt;
  if (std::isnan(seconds) || seconds < 0.001 || seconds > 100'000) return std::nullopt;
  return std::llround(seconds * second);
}

}  // namespace abax
