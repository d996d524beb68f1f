// Writes a finished study's report, figures and tables beside its store.
#pragma once

#include "abax/study/analyse/findings.hpp"

namespace abax::study {

// Makes this the store's study. An earlier report stays until a new one is written.
void begin_study(const Study& study, const Shard& shard, Store& store);

// Nothing in the files depends on when, where or in what order the games were played.
// Only with `force` does it replace a file that no report wrote.
void write_report(const Study& study, const Findings& findings, Store& store, bool force = false);

}  // namespace abax::study
