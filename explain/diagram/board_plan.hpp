// Where a board's cells, lines and names go, in print and in the page.
#pragma once

#include <string>
#include <vector>

#include "abax/explain/diagram/svg.hpp"
#include "abax/grammar/rules/board.hpp"

namespace abax {

class BoardPlan {
 public:
  static constexpr double cell_size = 40, piece_radius = 15, label_size = 13;

  struct Label {
    svg::Point centre;
    std::string text;
  };

  // Points that go by their own names are `name_spacing` cells apart at the least.
  explicit BoardPlan(const Board& board, double name_spacing = 2.1);

  double width() const { return size_.x; }
  double height() const { return size_.y; }
  // The corners of the box round the cells' centres and the lines.
  svg::Point top_left() const { return margin_; }
  svg::Point bottom_right() const { return on_page({high_.x, low_.y}); }
  // Whether the pieces stand where lines meet, and not in cells.
  bool on_points() const { return on_points_; }
  svg::Point place_of(Cell cell) const;
  // The lines of a board of points.
  const std::vector<std::vector<svg::Point>>& lines() const { return lines_; }
  // Files and ranks in the margins or, where those would not name the points, each point's own
  // name, clear of lines, pieces and other names.
  std::vector<Label> labels(double size = label_size) const;

 private:
  svg::Point on_page(Coordinates at) const;
  void trace_lines();
  std::vector<Label> margin_labels(double size) const;
  // The distance from a label to the nearest line, piece or earlier label.
  double clearance(const Label& label, double size, const std::vector<Label>& earlier) const;

  const Board& board_;
  bool on_points_, own_names_ = false;
  Coordinates low_, high_;
  double scale_ = cell_size;
  svg::Point margin_, size_;
  std::vector<std::vector<svg::Point>> lines_;
};

}  // namespace abax
