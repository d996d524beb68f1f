// Orders variants by how well they meet a study's criteria.
#pragma once

#include <vector>

#include "abax/study/analyse/rounds.hpp"

namespace abax::study {

struct RankedVariant {
  CellNumbers cells;  // those that confirm it, if there are any
  // By criterion: the cell whose standing is worst, or whose value is furthest out, and its test.
  CellNumbers worst_cells = {};
  std::vector<TestResult> results = {};
  double shortfall = 0;
  bool confirmed = false;    // it was played afresh by a search's strong agents
  std::size_t failures = 0;  // of a criterion under an agent

  std::size_t count(Standing standing) const;
};

using Ranking = std::vector<RankedVariant>;  // best first

// Under one agent or pairing, or else under all together.
Ranking ranking_of(const Study& study, const Rounds& rounds, const std::string& agent = "");

}  // namespace abax::study
