// How far a search has come. It is kept among a study's texts, so that a store can plan it again.
#pragma once

#include <set>
#include <utility>
#include <vector>

#include "abax/study/plan/study.hpp"
#include "abax/study/read/document.hpp"

namespace abax::study {

// Reads `[search]`.
SearchPlan search_plan_of(const Entry& top, bool quick);

struct Trail {
  using Steps = std::vector<std::size_t>;
  using Point = std::pair<std::size_t, Steps>;  // a variant's `space` and `point`

  std::vector<std::vector<Point>> generations;  // after the first, which is drawn from the seed
  std::set<Point> chosen;                       // for confirmation, which ends the search

  // Each throws an `Error` if the store is damaged.
  static Trail of(const StudySource& source);
  std::vector<Steps> points_in(std::size_t space, const std::vector<SearchPlan::Axis>& axes) const;

  void keep_in(StudySource& source) const;
};

}  // namespace abax::study
