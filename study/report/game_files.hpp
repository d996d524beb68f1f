// A study's rules as game files that stand together in one folder, without the study.
#pragma once

#include <string>

#include "abax/study/analyse/findings.hpp"

namespace abax::study {

// Adds the spec's own files, and returns the name of its game: a shipped one's, or a file's.
std::string add_game_files(const PlaySpec& spec, Texts& files);

// Adds `reading-RANK.game`, for a variant that was shown to meet so many criteria.
void add_reading(const Study& study, const PlaySpec& spec, std::size_t rank, std::size_t met,
                 Texts& files);

// `reading-1.game` and so on for the variants that a search played afresh, with what they extend.
Texts reading_files(const Study& study, const Findings& findings);

}  // namespace abax::study
