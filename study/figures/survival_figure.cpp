#include <set>

#include "abax/explain/figures/survival.hpp"
#include "abax/study/figures/figures.hpp"

namespace abax::study {
namespace {

using Curve = Survival::Curve;

Curve curve_of(const Observations& seen, bool after_opening) {
  Curve curve;
  const Histogram& lengths = after_opening ? seen.play_plies : seen.plies;
  curve.ended = lengths.counts();
  curve.games = lengths.size();
  curve.last = curve.ended.back().first;
  std::uint64_t stopped = seen.count(Result::none);
  if (after_opening) {
    const auto stops = seen.stopped_plies.counts();
    stopped = stops.empty() ? 0 : stops[0].second;
    if (!stops.empty()) curve.last = stops[0].first;
  }
  std::erase_if(curve.ended, [&](const auto& entry) { return entry.first > curve.last; });
  curve.ended.back().second -= stopped;
  return curve;
}

}  // namespace

Figure survival_figure(const Study& study, const CellReader& read, const FigurePlan& plan) {
  // The axes that choose a curve do not also choose a row.
  std::vector<std::string> ignored{plan.curves};
  if (plan.curves == "board" || plan.curves == "grid")
    ignored.insert(ignored.end(), {"board", "width", "height", "size"});
  if (plan.curves == "game") ignored.emplace_back("rules");
  const auto labels = study.labels(plan.cells, ignored, true);
  NameList rows(12), columns(5), series(14);
  std::vector<Curve> curves;
  std::set<std::array<std::size_t, 3>> taken;
  for (const std::size_t cell : plan.cells) {
    const std::string name = study.trait(cell, plan.curves);
    const auto row = rows.place_of(labels.at(cell));
    const auto column =
        row ? columns.place_of(plan.curves == "agent" ? "" : study.cells[cell].players()) : row;
    const auto own = column ? series.place_of(name.empty() ? "other" : name) : column;
    if (!own || !taken.insert({*row, *column, *own}).second) continue;
    const Observations seen = read(cell);
    if (plan.after_opening && seen.play_plies.size() == 0) continue;
    Curve& curve = curves.emplace_back(curve_of(seen, plan.after_opening));
    curve.sampling = study.cells[cell].design.sampling(curve.games);
    std::tie(curve.row, curve.column, curve.series) = std::tuple(*row, *column, *own);
  }
  if (curves.empty()) return {};
  const Survival figure{plan.title,    rows.names,
                        columns.names, series.names,
                        curves,        plan.highlight,
                        plan.mark,     plan.after_opening ? "Plies after the opening" : "Plies"};
  return {survival_svg(figure),
          survival_caption(figure) + omission(curves.size(), plan.cells.size())};
}

}  // namespace abax::study
