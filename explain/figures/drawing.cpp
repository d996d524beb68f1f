#include "abax/explain/figures/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "abax/base/text.hpp"

namespace abax::chart {
namespace {

constexpr double margin = 14;

// 1, 2 or 5 times a power of ten, for at most five steps.
double round_step(double span) {
  const double power = std::pow(10.0, std::floor(std::log10(span / 5)));
  for (const double factor : {1, 2, 5}) {
    if (span / (factor * power) <= 5.001) return factor * power;
  }
  return 10 * power;
}

}  // namespace

Pen series_pen(std::size_t series) {
  // After Okabe and Ito's palette for readers with colour blindness.
  static const std::array colours{"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                  "#666666", "#d55e00", "#5b2c83"};
  static const std::array dashes{"", "5 2", "1.5 2", "7 2 1.5 2"};
  return {colours[series % colours.size()], 1.4, dashes[series % dashes.size()]};
}

Scale Scale::covering(double low, double high, double from, double to) {
  if (!(high > low)) high = low + 1;
  const double step = round_step(high - low);
  return {std::floor(low / step + 1e-9) * step, std::ceil(high / step - 1e-9) * step, from, to};
}

double Scale::operator()(double value) const {
  value = std::clamp(value, low, high);
  const double part =
      logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
  return from + part * (to - from);
}

std::vector<double> Scale::ticks() const {
  std::vector<double> values;
  if (logarithmic) {
    for (int power = 0; power <= 8; ++power) {
      // The rounder a value, the wider the range in which it has a tick.
      for (const auto& [factor, widest] : {std::pair(1, 1e9), {2, 150}, {3, 12}, {5, 150}}) {
        const double value = factor * std::pow(10.0, power);
        if (value >= low && value <= high && high / low < widest) values.push_back(value);
      }
    }
    return values;
  }
  const double step = round_step(high - low);
  for (auto i = std::llround(std::ceil(low / step - 1e-9)); i * step <= high + step * 1e-9; ++i)
    values.push_back(i * step);
  return values;
}

std::string tick_text(double value, bool is_share) {
  if (is_share) return fmt::format("{:g}%", 100 * value);
  return std::abs(value) >= 1000 ? fmt::format("{:g}k", value / 1000) : fmt::format("{:g}", value);
}

std::string sample_size_text(const std::set<std::uint64_t>& games) {
  if (games.empty()) return "";
  return fmt::format("n = {}{}", with_commas(*games.begin()),
                     games.size() > 1 ? " to " + with_commas(*games.rbegin()) : "");
}

Drawing::Drawing(double width, const std::string& title) : width_(width), title_(title) {
  top += paragraph({margin, top + 14}, width - 2 * margin, title, {.size = 15, .bold = true}) + 8;
}

void Drawing::marker(Point at, std::size_t series) {
  const auto [x, y] = at;
  const std::string colour = series_pen(series).colour;
  switch (series % 4) {
    case 0: disc(at, 3, colour); break;
    case 1: box({x - 2.7, y - 2.7}, 5.4, 5.4, colour); break;
    case 2: area({{x, y - 3.6}, {x + 3.6, y + 2.8}, {x - 3.6, y + 2.8}}, colour, 1); break;
    default: area({{x, y - 3.8}, {x + 3.8, y}, {x, y + 3.8}, {x - 3.8, y}}, colour, 1);
  }
}

void Drawing::legend(const std::vector<std::pair<std::string, Pen>>& keys, bool with_markers) {
  double x = margin;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const std::string name = wrapped(keys[i].first, width_ - 80)[0];
    const double room = 44 + text_width(name);
    if (x > margin && x + room > width_) {
      x = margin;
      top += 17;
    }
    line({{x, top + 6}, {x + 24, top + 6}}, keys[i].second);
    if (with_markers) marker({x + 12, top + 6}, i);
    text({x + 29, top + 10}, name);
    x += room;
  }
  top += 24;
}

}  // namespace abax::chart
