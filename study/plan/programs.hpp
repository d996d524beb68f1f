// The outside programs that a study's agents start, which may change between two runs.
#pragma once

#include "abax/study/plan/study.hpp"

namespace abax::study {

// Covers each program, and each file that its command names, such as a script or a game. Empty if
// the agents start none. The source keeps what was found, so that a store says what played.
std::string programs_key(const PlaySpec& spec, StudySource& source);

// So that they are looked at again.
void forget_programs(StudySource& source);

}  // namespace abax::study
