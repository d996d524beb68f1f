// A study as the page shows it.
#pragma once

#include "abax/lab/json.hpp"
#include "abax/study/results.hpp"

namespace abax::web {

// Its `title`, a table of what each cell has shown so far, and any variants that are `alike`.
Json progress_json(const study::Study& study, const study::Results& results);
// Of a finished study: its answer, its first figure, and the files that can be saved.
Json report_json(const study::Study& study, const study::Results& results);

}  // namespace abax::web
