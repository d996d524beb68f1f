#include "abax/study/analyse/ranking.hpp"

#include <algorithm>
#include <cmath>

namespace abax::study {
namespace {

// How far the estimate could lie outside the range, however the unfinished games ended.
double distance_outside(const Bounds& bounds, const Range& range) {
  if (std::isnan(bounds.least.value)) return infinity;
  return std::max(std::isinf(range.low) ? -infinity : range.low - bounds.least.value,
                  std::isinf(range.high) ? -infinity : bounds.most.value - range.high);
}

void add_criterion(RankedVariant& variant, const Study& study, const Rounds& rounds,
                   std::size_t number) {
  const Range& range = study.criteria[number].range;
  const auto result_of = [&](std::size_t cell) { return rounds.criteria.at(cell)[number]; };
  // A cell that cannot give the measure counts only if none can.
  const std::size_t cell = *std::ranges::max_element(variant.cells, {}, [&](std::size_t of) {
    const TestResult result = result_of(of);
    return std::tuple(result.games > 0, result.standing, distance_outside(result.bounds, range));
  });
  const TestResult result = result_of(cell);
  variant.worst_cells.push_back(cell);
  variant.results.push_back(result);
  // Shares are on one scale already. Anything else is measured against its own size.
  const double outside = distance_outside(result.bounds, range);
  const double scale =
      study.criteria[number].measure.is_share ? 1 : std::abs(result.bounds.value) + outside;
  if (outside > 0) variant.shortfall += std::isinf(outside) ? 1 : outside / scale;
}

}  // namespace

std::size_t RankedVariant::count(Standing standing) const {
  return std::ranges::count(results, standing, &TestResult::standing);
}

Ranking ranking_of(const Study& study, const Rounds& rounds, const std::string& agent) {
  std::map<std::size_t, RankedVariant> variants;
  for (const auto& [cell, results] : rounds.criteria) {
    if (!agent.empty() && study.cells[cell].players() != agent) continue;
    RankedVariant& variant = variants[study.cells[cell].variant];
    if (study.cells[cell].confirms && !variant.confirmed) variant = {.confirmed = true};
    variant.cells.push_back(cell);
    variant.failures += std::ranges::count(results, Standing::fails, &TestResult::standing);
  }
  Ranking ranking;
  for (auto& [number, variant] : variants) {
    for (std::size_t i = 0; i < study.criteria.size(); ++i)
      add_criterion(variant, study, rounds, i);
    ranking.push_back(std::move(variant));
  }
  std::ranges::stable_sort(ranking, {}, [&](const RankedVariant& ranked) {
    const Variant& variant = study.variant_of(ranked.cells[0]);
    // What a search leaves open in screening is for the confirmation to settle.
    const bool screened = study.search && !ranked.confirmed;
    const std::size_t open = ranked.count(Standing::open);
    return std::tuple(screened, ranked.failures, screened ? 0 : open, ranked.shortfall,
                      variant.unattested, variant.invented, open);
  });
  return ranking;
}

}  // namespace abax::study
