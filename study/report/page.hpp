// The texts of a report's files. Nothing in them depends on when, where or in what order the games
// were played.
#pragma once

#include <string>
#include <vector>

#include "abax/study/figures/figures.hpp"

namespace abax::study {

// Each has its path within the folder, and its text.
using ReportFiles = std::vector<std::pair<std::string, std::string>>;

ReportFiles report_files(const Study& study, const Findings& findings, const CellReader& read);
// The one that stands under the answer.
Figure first_figure(const Study& study, const Findings& findings, const CellReader& read);
// The paths of the files, before anything is played. A report leaves out those that would be empty.
std::vector<std::string> possible_files(const Study& study);

// A paragraph of plain text that says how the study was run, for a paper's methods section.
std::string methods_text(const Study& study, const Findings& findings);

}  // namespace abax::study
