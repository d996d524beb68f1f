#pragma once

#include <string>

#include "abax/study/findings.hpp"

namespace abax::study {

// A paragraph of plain text that says how the study was run, for a paper's methods section.
std::string methods_text(const Study& study, const Findings& findings);

// "1,234 games", "1 game"
std::string counted(std::uint64_t count, const std::string& thing);

}  // namespace abax::study
