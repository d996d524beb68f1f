// What charts need beyond shapes: scales, series, a title and a legend.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "abax/explain/diagram/svg.hpp"

namespace abax::chart {

using svg::Pen;
using svg::Point;
using svg::text_width;
using svg::Type;
using svg::wrapped;

constexpr double figure_width = 900;

// A colour and a dash pattern for each series, told apart without colour vision or in grey.
Pen series_pen(std::size_t series);

// Maps a range of values to a range of the page.
struct Scale {
  double low = 0, high = 1, from = 0, to = 1;
  bool logarithmic = false;

  // Widened to round numbers.
  static Scale covering(double low, double high, double from, double to);
  // Values beyond the ends stay at the ends.
  double operator()(double value) const;
  std::vector<double> ticks() const;
};

// "250", "10k", or with `is_share` "50%"
std::string tick_text(double value, bool is_share = false);

// "n = 200", or "n = 16 to 256"
std::string sample_size_text(const std::set<std::uint64_t>& games);

class Drawing : public svg::Canvas {
 public:
  // What is drawn next starts at `top`, below the title.
  Drawing(double width, const std::string& title);

  // The shape differs from one series to the next.
  void marker(Point at, std::size_t series);
  // Adds a row of keys at `top`, and moves `top` down.
  void legend(const std::vector<std::pair<std::string, Pen>>& keys, bool with_markers);

  std::string svg(double height) const { return document(width_, height, title_); }

  double top = 10;

 private:
  double width_;
  std::string title_;
};

}  // namespace abax::chart
