// What a study must settle beforehand for agents that play by learnt weights.
#pragma once

#include "abax/study/plan/study.hpp"

namespace abax::study {

// Gives the cell the files of weights that its agents name, keeps them among the source's texts,
// and sets `learnt_rules`. Throws an `Error` for weights or an ending that these rules do not have.
// Returns the rules' `training_key`, if any agent reads them as a learner does.
std::string plan_learning(Condition& cell, const Rules& rules, StudySource& source);

}  // namespace abax::study
