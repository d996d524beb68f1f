// Finds the game of each record.
#pragma once

#include <map>
#include <memory>

#include "abax/records/reader.hpp"
#include "abax/records/replay/ruleset.hpp"

namespace abax {

// What to tell the user about a record that `denies` the rules called `game`.
std::string other_rules_warning(const std::string& game);

// A game that the user names for a whole file.
struct GivenGame {
  GameSource source;
  std::shared_ptr<const Description> description;
  std::map<std::string, std::string> files = {};  // the others that `source.text` names
};

// Keeps recent games loaded, since records of one game usually come together.
class GameFinder {
 public:
  // `defaults` apply to options that a record leaves out. `file` holds the records, unless empty.
  GameFinder(EngineRequest engine, Settings defaults, const std::filesystem::path& file,
             std::optional<GivenGame> given);

  // `more` apply after the defaults. Throws an `Error` if there is no such game.
  std::shared_ptr<Ruleset> game_of(const Record& record, const Settings& more = {});

 private:
  std::vector<std::string> places_of(const Record& record) const;
  std::shared_ptr<Ruleset> find(const Record& record, const Settings& settings) const;

  EngineRequest engine_;
  Settings defaults_;
  std::filesystem::path folder_;
  std::optional<GivenGame> given_;
  std::map<std::pair<std::vector<std::string>, Settings>, std::shared_ptr<Ruleset>> games_;
};

}  // namespace abax
