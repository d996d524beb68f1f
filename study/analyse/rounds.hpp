// Tests claims and criteria round by round, and so decides how many games each cell is to have.
// A study of fixed size is the case of one round. The intervals of any other hold wherever it
// stops.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "abax/study/analyse/verdict.hpp"
#include "abax/study/run/units.hpp"

namespace abax::study {

struct Rounds {
  // By cell. They are final, or else they end a round whose games are not all there.
  std::vector<std::uint64_t> games;
  std::vector<Judgement> judgements;                        // by claim
  std::map<std::size_t, std::vector<TestResult>> criteria;  // by cell, then by criterion
};

// A cell's first games, or nothing if some are still to be played.
using GamesReader =
    std::function<std::optional<Observations>(std::size_t cell, std::uint64_t games)>;

// Depends on the games alone, and never on how many more were played. A shard knows only its own
// cells, so it may ask for more games than the whole study will use, but never for fewer.
Rounds rounds_of(const Study& study, const GamesReader& read, const Shard& shard = {});
// For a study that was finished under another rule for stopping, as releases up to 0.2.0 had. It is
// judged on the games that are there.
Rounds rounds_as_played(const Study& study, const GamesReader& read, const Shard& shard);

}  // namespace abax::study
