// The figures of a report.
#pragma once

#include <algorithm>
#include <string>

#include "abax/explain/figures/drawing.hpp"
#include "abax/study/analyse/findings.hpp"

namespace abax::study {

using namespace chart;

struct Figure {
  std::string svg;  // empty if there is nothing to draw
  std::string caption;
};

// The share of games still running against ply: a curve for each board, a panel for each agent.
Figure survival_figure(const Study& study, const CellReader& read, const FigurePlan& plan);
// A row for each variant, a mark for each agent, a panel for each measure.
Figure intervals_figure(const Study& study, const Findings& findings, const FigurePlan& plan);
// Where moves end, or the traffic on cells and lines.
Figure board_figure(const Study& study, const CellReader& read, const FigurePlan& plan);
// The observed wear, beside the traffic of the variants that fit it best.
Figure wear_figure(const Study& study, const Findings& findings, const CellReader& read);
// How far each axis moves each measure.
Figure effects_figure(const Study& study, const Findings& findings, const FigurePlan& plan);

// Names in the order met, up to a limit.
class NameList {
 public:
  explicit NameList(std::size_t most) : most_(most) {}

  // Its place, or nothing if the list is full.
  std::optional<std::size_t> place_of(const std::string& name) {
    const std::size_t place = std::ranges::find(names, name) - names.begin();
    if (place == most_) return {};
    if (place == names.size()) names.push_back(name);
    return place;
  }

  std::vector<std::string> names;

 private:
  std::size_t most_;
};

// For a caption: nothing if every cell is drawn.
inline std::string omission(std::size_t drawn, std::size_t cells) {
  if (drawn == cells) return "";
  return " There is room for " + std::to_string(drawn) + " of the " + std::to_string(cells) +
         " cells; a figure’s “where” chooses others.";
}

}  // namespace abax::study
