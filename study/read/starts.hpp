// Where a study's games start, if not where the rules say.
#pragma once

#include <memory>
#include <string>

#include "abax/records/openings.hpp"
#include "abax/study/plan/study.hpp"
#include "abax/study/read/document.hpp"

namespace abax::study {

struct StudyStart {
  const Entry* entry = nullptr;  // none for the usual start
  std::string text;              // what tells it from other starts
  std::shared_ptr<const Starts> starts;
  std::shared_ptr<const OpeningBook> book = {};  // if they come from one
};

// Reads a table's `position`, `moves` and `openings`. The source keeps a file's openings.
StudyStart start_in(const Entry& table, StudySource& source);

// Of the positions and moves that the texts stand for under these rules. Throws an `Error` if one
// cannot be played from.
std::string starts_key(const Starts& starts, const Game& game);
// The same starts, under the same digest, in our own notation.
std::shared_ptr<const Starts> read_starts(std::shared_ptr<const Starts> written, const Game& game);

}  // namespace abax::study
