#include "abax/cli/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "abax/base/system.hpp"
#include "abax/base/text.hpp"

namespace abax::cli {

void print_table(const std::vector<Row>& rows, std::string_view alignment) {
  std::vector<std::size_t> widths(alignment.size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], character_count(row[i]));
  }
  const auto print = [&](const Row& row) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - character_count(row[i]), ' ');
      const std::string text = printable(row[i], row[i].size());
      line += alignment[i] == 'r' ? padding + text : text + padding;
      line += "  ";
    }
    fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  };
  Row rule;
  for (const std::size_t width : widths) rule.emplace_back(std::min<std::size_t>(width, 60), '-');
  for (std::size_t i = 0; i < rows.size(); ++i) {
    print(rows[i]);
    if (i == 0) print(rule);
  }
  std::fflush(stdout);
}

std::string percent_text(const Estimate& part) {
  if (std::isnan(part.value)) return "-";
  return fmt::format("{:.1f}% ({:.1f}-{:.1f})", 100 * part.value, 100 * part.low, 100 * part.high);
}

std::string estimate_text(const Estimate& estimate, int decimals, bool cut_off) {
  if (std::isinf(estimate.high)) {
    return fmt::format("{0}{1:.{3}f} ({2:.{3}f} or more)", cut_off ? "at least " : "",
                       estimate.value, estimate.low, decimals);
  }
  return fmt::format("{0:.{3}f} ({1:.{3}f}-{2:.{3}f})", estimate.value, estimate.low, estimate.high,
                     decimals);
}

std::string grouped(double number) {
  if (number < 100 && number != std::floor(number)) return fmt::format("{:.3g}", number);
  return with_commas(static_cast<std::uint64_t>(std::round(number)));
}

std::string variant_name(const std::string& game, const Settings& settings) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : settings) parts.push_back(fmt::format("{}={}", name, value));
  return parts.empty() ? game : fmt::format("{} ({})", game, fmt::join(parts, ", "));
}

std::string duration_text(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::max(1.0, seconds));
  return seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60)
                        : fmt::format("{:.1f} h", seconds / 3600);
}

Progress::Progress(std::string label, InLogs in_logs)
    : label_(std::move(label)), in_logs_(in_logs), on_terminal_(is_terminal(stderr)) {}

Progress::~Progress() {
  if (on_terminal_ && shown_at_ > 0) std::fputs("\r\033[K", stderr);
}

void Progress::show(std::uint64_t games, double part) {
  if (!on_terminal_ && in_logs_ == InLogs::silent) return;
  const double now = clock_.seconds();
  if (now < shown_at_ + (on_terminal_ ? 0.1 : 15) || !(part > 0)) return;
  shown_at_ = now;
  fmt::print(stderr, "{}{}: {:.0f}%, {}, about {} to go{}", on_terminal_ ? "\r\033[K" : "",
             printable(label_, 20), 100 * part, counted(games, "game"),
             duration_text(now / part - now), on_terminal_ ? "" : "\n");
}

}  // namespace abax::cli
