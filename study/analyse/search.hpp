// From one stage of a search to the next.
#pragma once

#include "abax/study/store.hpp"

namespace abax::study {

// Whether the study is a search that has yet to choose what to confirm.
bool has_next_stage(const Study& study);

// For such a study whose games are all in the store: the same, with the untried neighbours of its
// best variants or, after the last generation, with the cells that confirm the best.
StudySource next_stage(const Study& study, const Store& store);

}  // namespace abax::study
