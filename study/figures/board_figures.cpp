// The figures that are drawn on the game's own board.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "abax/explain/diagram/board_plan.hpp"
#include "abax/explain/figures/drawing.hpp"
#include "abax/study/figures/figures.hpp"

namespace abax::study {
namespace {

constexpr std::size_t most_maps = 16, across = 4;
constexpr double pitch = (figure_width - 14) / across, map_width = pitch - 24, map_height = 190;
constexpr double darkest = 3;  // times an even share

// Pale to dark, so that it also reads in grey.
std::string shade(double times_even) {
  constexpr std::array<std::array<double, 3>, 4> stops{
      {{255, 252, 225}, {150, 212, 185}, {40, 140, 190}, {10, 30, 90}}};
  const double at = std::min(times_even / darkest, 0.9999) * (stops.size() - 1);
  const auto stop = static_cast<std::size_t>(at);
  std::string colour = "#";
  for (std::size_t i = 0; i < 3; ++i) {
    colour += fmt::format(
        "{:02x}", std::lround(std::lerp(stops[stop][i], stops[stop + 1][i], at - std::floor(at))));
  }
  return colour;
}

struct Map {
  std::string heading, remark;
  Board board;
  std::map<std::uint32_t, double> amounts;  // by `Place::number`. Any other place is not known
};

// Returns its height.
double draw_map(Drawing& drawing, Point corner, const Map& map) {
  const BoardPlan plan(map.board);
  const double scale = std::min({map_width / plan.width(), map_height / plan.height(), 0.8});
  const auto on_page = [&](Point at) {
    return Point{corner.x + scale * at.x, corner.y + scale * at.y};
  };
  std::array<double, 2> totals{}, places{};  // of lines, and of cells
  for (const auto& [number, amount] : map.amounts) {
    totals[Place::numbered(number).is_cell() ? 1 : 0] += amount;
    ++places[Place::numbered(number).is_cell() ? 1 : 0];
  }
  const auto times_even = [&](std::uint32_t number) {
    const std::size_t kind = Place::numbered(number).is_cell() ? 1 : 0;
    return totals[kind] > 0 ? map.amounts.at(number) / totals[kind] * places[kind] : 0;
  };
  const double side = scale * BoardPlan::cell_size;
  for (std::vector<Point> line : plan.lines()) {
    std::ranges::transform(line, line.begin(), on_page);
    drawing.line(line, {"#ccc", 0.7});
  }
  for (const auto& [number, amount] : map.amounts) {
    const auto [from, to] = Place::numbered(number);
    if (from == to || amount == 0) continue;
    const double times = times_even(number);
    drawing.line({on_page(plan.place_of(from)), on_page(plan.place_of(to))},
                 {shade(times), std::max(1.0, side * (0.15 + 0.12 * std::min(times, darkest)))});
  }
  const bool tiles =
      places[0] == 0 && !plan.on_points() && map.board.shape == Board::Shape::squares;
  for (const Cell cell : map.board.cells) {
    const std::uint32_t number = Place{cell, cell}.number();
    const std::string colour = map.amounts.contains(number) ? shade(times_even(number)) : "#fff";
    const Point at = on_page(plan.place_of(cell));
    if (tiles) {
      drawing.box({at.x - side / 2 + 0.3, at.y - side / 2 + 0.3}, side - 0.6, side - 0.6, colour);
    } else {
      drawing.disc(at, side * (places[0] == 0 || plan.on_points() ? 0.42 : 0.26), colour,
                   {"#555", 0.5});
    }
  }
  const double size = std::clamp(side * 0.85, 5.0, 10.0);
  for (const auto& [centre, text] : plan.labels()) {
    const Point at = on_page(centre);
    drawing.text({at.x, at.y + size / 3}, text, {"middle", size, false, "#555"});
  }
  return scale * plan.height();
}

std::string sheet_of(const std::vector<Map>& maps, const std::string& title, const char* key) {
  Drawing drawing(figure_width, title);
  double top = drawing.top;
  for (std::size_t first = 0; first < maps.size(); first += across) {
    const std::size_t count = std::min(across, maps.size() - first);
    const auto left = [](std::size_t i) { return 14 + pitch * static_cast<double>(i); };
    double heading = 0, height = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Map& map = maps[first + i];
      const double used = drawing.paragraph({left(i), top + 11}, map_width, map.heading,
                                            {.size = 11, .bold = true});
      heading = std::max(heading, used + drawing.paragraph({left(i), top + 11 + used}, map_width,
                                                           map.remark, {.size = 11}));
    }
    for (std::size_t i = 0; i < count; ++i)
      height = std::max(height, draw_map(drawing, {left(i), top + heading + 3}, maps[first + i]));
    top += heading + height + 14;
  }
  constexpr int steps = 30;
  for (int step = 0; step < steps; ++step)
    drawing.box({20 + 6.0 * step, top}, 6.3, 10, shade(darkest * (step + 0.5) / steps));
  for (int times = 0; times <= darkest; ++times) {
    drawing.text({20 + 6.0 * steps * times / darkest, top + 23},
                 fmt::format("{}{}", times, times == darkest ? "+" : ""), {"middle", 10});
  }
  drawing.text({40 + 6.0 * steps, top + 10}, fmt::format("{}, as a multiple of an even share", key),
               {.size = 11});
  return drawing.svg(top + 34);
}

// Without amounts if the store lacks them.
Map map_of(const Condition& cell, const Observations& seen, std::string label, bool of_traffic) {
  Map map{fmt::format("{} ({})", cell.players(), sample_size_text({seen.game_prints.size()})),
          std::move(label),
          cell.spec.rules().board,
          {}};
  if (of_traffic ? seen.traffic.empty() : seen.arrivals.size() < map.board.size()) return map;
  for (const Place place : places_on(map.board, seen.traffic)) {
    if (!of_traffic && !place.is_cell()) continue;
    map.amounts[place.number()] = static_cast<double>(
        of_traffic ? count_in(seen.traffic, place.number()) : seen.arrivals[index_of(place.to)]);
  }
  return map;
}

// Whole variants, spread evenly through the study.
CellNumbers chosen_cells(const Study& study, const CellNumbers& cells) {
  if (cells.size() <= most_maps) return cells;
  std::vector<CellNumbers> variants;
  std::size_t largest = 1;
  for (const std::size_t cell : cells) {
    if (variants.empty() || study.cells[variants.back()[0]].variant != study.cells[cell].variant)
      variants.emplace_back();
    variants.back().push_back(cell);
    largest = std::max(largest, variants.back().size());
  }
  const std::size_t wanted = std::max<std::size_t>(1, most_maps / largest);
  CellNumbers chosen;
  for (std::size_t i = 0; i < wanted; ++i) {
    const CellNumbers& more = variants[i * variants.size() / wanted];
    chosen.insert(chosen.end(), more.begin(), more.end());
  }
  chosen.resize(std::min(chosen.size(), most_maps));
  return chosen;
}

}  // namespace

Figure board_figure(const Study& study, const CellReader& read, const FigurePlan& plan) {
  const CellNumbers cells = chosen_cells(study, plan.cells);
  const auto labels = study.labels(cells, {}, true);
  // On a drawn board it is the lines that are used.
  const bool of_traffic =
      plan.kind == FigurePlan::Kind::traffic || std::ranges::all_of(cells, [&](std::size_t cell) {
        return study.cells[cell].spec.rules().board.shape == Board::Shape::lines &&
               !read(cell).traffic.empty();
      });
  std::vector<Map> maps;
  for (const std::size_t cell : cells) {
    Map map = map_of(study.cells[cell], read(cell), labels.at(cell), of_traffic);
    if (!map.amounts.empty()) maps.push_back(std::move(map));
  }
  if (maps.empty()) return {};
  return {sheet_of(maps, plan.title,
                   of_traffic ? "Moves on a line or a cell" : "Moves that end on a cell"),
          (of_traffic ? "The moves that run along each line, and that cross or end on each cell."
                      : "Where moves end, after the opening.") +
              omission(maps.size(), plan.cells.size())};
}

Figure wear_figure(const Study& study, const Findings& findings, const CellReader& read) {
  CellNumbers cells;
  for (std::size_t rank = 0; rank < std::min(across - 1, findings.wear.size()); ++rank)
    cells.push_back(findings.wear[rank].cell);
  const auto labels = study.labels(study.played(), {}, true);
  std::vector<Map> maps{{"Observed wear", "", study.cells[cells[0]].spec.rules().board, {}}};
  for (const WornPlace& worn : study.wear) {
    for (const Place place : places_of(worn, maps[0].board))
      maps[0].amounts[place.number()] = worn.wear;
  }
  for (const std::size_t cell : cells) {
    Map map = map_of(study.cells[cell], read(cell),
                     fmt::format("{}. {}", maps.size(), labels.at(cell)), true);
    std::erase_if(map.amounts, [&](const auto& it) { return !maps[0].amounts.contains(it.first); });
    maps.push_back(std::move(map));
  }
  return {
      sheet_of(maps, study.titled("Wear, and the traffic that fits it best"), "Wear or traffic"),
      "Only the places whose wear was given are shaded."};
}

}  // namespace abax::study
