// Works out a measure from a cell's games.
#pragma once

#include "abax/study/analyse/verdict.hpp"
#include "abax/study/run/observations.hpp"

namespace abax::study {

// For tables and figures: of the games as far as they were played.
Estimate estimate_of(const Measure& measure, const Observations& seen, const Condition& cell);
// For verdicts: whatever would become of the unfinished and the forfeited games.
Measurement measurement_of(const Measure& measure, const Observations& seen, const Condition& cell);

std::uint64_t forfeits_in(const Observations::Counts& endings);

}  // namespace abax::study
