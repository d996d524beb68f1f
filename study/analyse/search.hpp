// From one stage of a search to the next.
#pragma once

#include "abax/study/analyse/rounds.hpp"

namespace abax::study {

// For a search with a next stage, whose rounds are over: the same, with the untried neighbours of
// its best variants or, after the last generation, with the cells that confirm the best.
StudySource next_stage(const Study& study, const Rounds& rounds);

}  // namespace abax::study
