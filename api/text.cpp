#include "abax/api/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "abax/base/text.hpp"

namespace abax::api {

std::string table_text(std::vector<Row> rows, std::string_view alignment) {
  std::vector<std::size_t> widths(alignment.size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], character_count(row[i]));
  }
  Row& rule = *rows.emplace(rows.begin() + 1);
  for (const std::size_t width : widths) rule.emplace_back(std::min<std::size_t>(width, 60), '-');
  std::string table;
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - character_count(row[i]), ' ');
      const std::string text = printable(row[i], row[i].size());
      line += alignment[i] == 'r' ? padding + text : text + padding;
      line += "  ";
    }
    table += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return table;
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

}  // namespace abax::api
