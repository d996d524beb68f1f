// What the rules that a study played rest on.
#pragma once

#include "abax/lab/text_table.hpp"
#include "abax/study/plan/study.hpp"

namespace abax::study {

// Each rule and option value that was played, in English, with its evidence.
TextTable evidence_table(const Study& study);
// The sources that those cite.
TextTable sources_table(const Study& study);

}  // namespace abax::study
