#pragma once

#include "abax/study/plan/study.hpp"
#include "abax/study/read/document.hpp"

namespace abax::study {

// Reads `[wear]`: how worn some lines and cells of a real board are.
std::vector<WornPlace> read_wear(const Entry& top);

// Reads the claims, criteria and figures of a study whose cells are known.
void read_questions(const Entry& top, Study& study);

}  // namespace abax::study
