// A study's folder: a report beside its store, which replaces only files that are as Abax left
// them.
#pragma once

#include "abax/study/report/page.hpp"
#include "abax/study/store.hpp"

namespace abax::study {

// Throws an `Error` if the study's report could replace one of its inputs or, without `force`,
// someone's work.
void check_room_for_report(const Study& study, const std::filesystem::path& folder, bool force);

// Makes this the store's study. An earlier report stays until a new one is written.
void begin_study(const Study& study, const Shard& shard, Store& store);
// What is left of the old report then goes, unless it has been edited.
void write_report(const Study& study, const Findings& findings, Store& store, bool force = false);

// The old files stay until all of the new ones are on the disk.
void write_in_folder(const ReportFiles& files, Store& store, bool force);

}  // namespace abax::study
