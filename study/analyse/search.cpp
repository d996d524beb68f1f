#include "abax/study/analyse/search.hpp"

#include <algorithm>

#include "abax/lab/json.hpp"
#include "abax/study/analyse/ranking.hpp"

namespace abax::study {
namespace {

using Point = SearchPlan::Point;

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
std::vector<Point> best_of(const Study& study, const Rounds& rounds) {
  std::vector<Point> best;
  std::set<std::pair<std::string, std::size_t>> known;
  for (const RankedVariant& ranked : ranking_of(study, rounds)) {
    const Variant& variant = study.variant_of(ranked.cells[0]);
    if (known.emplace(variant.rules, variant.space).second)
      best.emplace_back(variant.space, variant.point);
  }
  return best;
}

// Half as many as were first drawn. The better a variant, the sooner its neighbours have a turn.
std::vector<Point> next_generation(const Study& study, const SearchPlan& plan,
                                   const std::vector<Point>& best) {
  const std::size_t wanted = (plan.candidates + 1) / 2;
  const std::size_t each = (wanted + plan.keep - 1) / plan.keep;
  std::set<Point> tried;
  for (const Variant& variant : study.variants) tried.emplace(variant.space, variant.point);
  for (const auto& generation : plan.tried) tried.insert(generation.begin(), generation.end());
  Random random(combined(study.seed, plan.tried.size()));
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

StudySource next_stage(const Study& study, const Rounds& rounds) {
  SearchPlan plan = study.search.value();
  std::vector<Point> best = best_of(study, rounds), generation;
  if (plan.tried.size() < plan.generations) generation = next_generation(study, plan, best);
  if (generation.empty()) {
    best.resize(std::min(best.size(), plan.keep));
    plan.chosen.insert(best.begin(), best.end());
  } else {
    plan.tried.push_back(std::move(generation));
  }
  StudySource source = study.source;
  source.folder.reset();  // the rules stay as they were when the search began
  source.texts[search_text] = line_of({{"generations", plan.tried}, {"chosen", plan.chosen}});
  return source;
}

}  // namespace abax::study
