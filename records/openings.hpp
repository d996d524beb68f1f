// Records as the starts of a match's games.
#pragma once

#include <string>
#include <vector>

#include "abax/records/reader.hpp"

namespace abax {

// Openings as people write them, in our own notation. Throws an `Error` if one cannot be played, or
// leaves nothing to play.
std::vector<Opening> read_openings(const Game& game, std::vector<Opening> openings);

// Only a record's `position` and `moves` count: the match says which game is played.
class OpeningBook {
 public:
  // Throws an `Error` that names the line.
  OpeningBook(std::istream& input, const std::string& name);

  const std::vector<Opening>& openings() const { return openings_; }
  // The settings under which to play: the given ones, unless some opening was recorded before a
  // correction that rules it out. Then they have the earlier value.
  Settings settings_for(const std::shared_ptr<const Description>& game, Settings settings) const;
  const std::string& digest_of(std::size_t opening) const { return records_[opening].rules_digest; }
  // A notice if some openings say that they come from other rules, else nothing.
  std::string warning(const Rules& rules) const;

 private:
  std::string name_;
  std::vector<Opening> openings_;
  std::vector<Record> records_;  // without their moves
};

}  // namespace abax
