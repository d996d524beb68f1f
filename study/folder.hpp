// Which files of a study's folder are still as Abax wrote them, and replacing those alone.
#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "abax/study/store.hpp"

namespace abax::study {

// Each has its path within the folder, and its text.
using ReportFiles = std::vector<std::pair<std::string, std::string>>;

// Throws an `Error` if the study's report could replace one of its inputs or, without `force`,
// someone's work.
void check_room_for_report(const Study& study, const std::filesystem::path& folder, bool force);

// Before the store is given a study. A file in its folder that the study reads is someone's work
// from now on.
void take_stock(const Study& study, Store& store);

// The old files stay until all of the new ones are on the disk.
void write_in_folder(const ReportFiles& files, Store& store, bool force);
// The same, and then what is left of the old report goes, unless it has been edited.
void replace_report(const ReportFiles& files, Store& store, bool force);

}  // namespace abax::study
