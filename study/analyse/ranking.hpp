// Orders variants by how well they meet a study's criteria.
#pragma once

#include <vector>

#include "abax/study/analyse/rounds.hpp"

namespace abax::study {

struct RankedVariant {
  CellNumbers cells;                // those that confirm it, if there are any
  std::vector<Standing> standings;  // by criterion: the worst under any agent
  double shortfall = 0;
  CellNumbers worst_cells = {};          // by criterion: that whose value is furthest out
  std::vector<TestResult> results = {};  // and its test
  bool confirmed = false;                // it was played afresh by a search's strong agents
  std::size_t failures = 0;              // of a criterion under an agent

  std::size_t count(Standing standing) const;
};

using Ranking = std::vector<RankedVariant>;  // best first

// Under one agent or pairing, or else under all together.
Ranking ranking_of(const Study& study, const Rounds& rounds, const std::string& agent = "");

}  // namespace abax::study
