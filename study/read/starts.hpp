// Where a study's games start, if not where the rules say.
#pragma once

#include <memory>
#include <string>

#include "abax/records/openings.hpp"
#include "abax/study/plan/study.hpp"
#include "abax/study/read/document.hpp"

namespace abax::study {

struct StudyStart {
  const Entry* entry = nullptr;                  // none for the usual start
  std::string text;                              // what tells it from other starts
  std::vector<Opening> openings = {};            // as they are written
  std::shared_ptr<const OpeningBook> book = {};  // if they come from one
};

// Reads a table's `position`, `moves` and `openings`. The source keeps a file's openings.
StudyStart start_in(const Entry& table, StudySource& source);

// Throws an `Error` if one cannot be played from under these rules.
Starts read_starts(const StudyStart& start, const Game& game);
// Of the positions and moves that they stand for there.
std::string starts_key(const Starts& starts, const Game& game);

}  // namespace abax::study
