#pragma once

#include "abax/lab/json.hpp"
#include "abax/study/analyse/findings.hpp"

namespace abax::study {

// `claims`, each with its `text`, `verdict` and `why`, the `agents` behind it, whether any of them
// `searches` and the `more_games` that would settle it. Then `warnings`, the `conclusions` on
// a ranking and on wear, and whether the run was `quick`.
Json verdicts_json(const Study& study, const Findings& findings);

}  // namespace abax::study
