#include "abax/study/analyse/search.hpp"

#include <algorithm>

#include "abax/study/analyse/ranking.hpp"
#include "abax/study/plan/search_history.hpp"

namespace abax::study {
namespace {

using Point = Trail::Point;

// Those that differ on one axis: by one or two steps along a range, or else in any way.
std::vector<Point> neighbours_of(const Point& point, const SearchPlan& plan) {
  std::vector<Point> found;
  const auto& axes = plan.spaces[point.first];
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const std::size_t own = point.second[i], reach = axes[i].ordered ? 2 : axes[i].steps;
    for (std::size_t step = own - std::min(own, reach); step <= own + reach && step < axes[i].steps;
         ++step) {
      if (step != own) found.emplace_back(point).second[i] = step;
    }
  }
  return found;
}

// Best first, and only one of those that play the same.
std::vector<Point> best_of(const Study& study, const Store& store) {
  std::vector<Point> best;
  std::set<std::pair<std::string, std::size_t>> known;
  for (const RankedVariant& ranked : ranking_of(study, rounds_of(study, store))) {
    const Variant& variant = study.variants[study.cells[ranked.cells[0]].variant];
    if (known.emplace(variant.rules, variant.space).second)
      best.emplace_back(variant.space, variant.point);
  }
  return best;
}

// Half as many as were first drawn. The better a variant, the sooner its neighbours have a turn.
std::vector<Point> next_generation(const Study& study, const SearchPlan& plan, const Trail& trail,
                                   const std::vector<Point>& best) {
  const std::size_t wanted = (plan.candidates + 1) / 2;
  const std::size_t each = (wanted + plan.keep - 1) / plan.keep;
  std::set<Point> tried;
  for (const Variant& variant : study.variants) tried.emplace(variant.space, variant.point);
  for (const auto& generation : trail.generations)
    tried.insert(generation.begin(), generation.end());
  Random random(combined(study.seed, trail.generations.size()));
  std::vector<Point> generation;
  for (const Point& parent : best) {
    std::vector<Point> near = neighbours_of(parent, plan);
    random.shuffle(std::span(near));
    const std::size_t room = std::min(wanted, generation.size() + each);
    for (const Point& point : near) {
      if (generation.size() < room && tried.insert(point).second) generation.push_back(point);
    }
    if (generation.size() == wanted) break;
  }
  return generation;
}

}  // namespace

bool has_next_stage(const Study& study) {
  return study.search && Trail::of(study.source).chosen.empty();
}

StudySource next_stage(const Study& study, const Store& store) {
  const SearchPlan& plan = study.search.value();
  Trail trail = Trail::of(study.source);
  std::vector<Point> best = best_of(study, store), generation;
  if (trail.generations.size() < plan.generations)
    generation = next_generation(study, plan, trail, best);
  if (generation.empty()) {
    best.resize(std::min(best.size(), plan.keep));
    trail.chosen.insert(best.begin(), best.end());
  } else {
    trail.generations.push_back(std::move(generation));
  }
  StudySource source = study.source;
  source.folder.reset();  // the rules stay as they were when the search began
  trail.keep_in(source);
  return source;
}

}  // namespace abax::study
