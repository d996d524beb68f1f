// Tells games that cannot be won from agents that do not try.
#pragma once

#include "abax/lab/text_table.hpp"
#include "abax/study/analyse/findings.hpp"

namespace abax::study {

// Each cell with many unfinished games: what each test showed, and what follows.
TextTable stalls_table(const Study& study, const Findings& findings);
// Each cell with an agent that seeks one ending, beside the plain play of the same rules.
TextTable sought_table(const Study& study, const Findings& findings);

}  // namespace abax::study
