// What a cell's agents read from outside the study: weights, and other programs.
#pragma once

#include "abax/study/plan/study.hpp"

namespace abax::study {

// Sets the cell's `learnt_rules`, `weights_files` and `programs`. The source keeps what was found,
// so that a store says what played. Throws an `Error` for weights or an ending that these rules do
// not have. Returns the rules' `training_key`, if any agent reads them as a learner does.
std::string add_agent_inputs(Condition& cell, const Rules& rules, StudySource& source);

// So that they are looked at again, since they may have changed.
void forget_programs(StudySource& source);

}  // namespace abax::study
