// Writes game records, each of which says what its rules were and where to find them.
#pragma once

#include <filesystem>
#include <string>

#include "abax/base/files.hpp"
#include "abax/lab/json.hpp"

namespace abax {

// How a game was given.
struct GameSource {
  std::string name;                 // as the user called it
  std::filesystem::path file = {};  // unless it is shipped, or was given as
  std::string text = {};

  // `name` is a path or the name of a shipped game.
  static GameSource named(const std::string& name);
};

class RecordWriter {
 public:
  // `destination` is the file that will hold the records, if that is known.
  RecordWriter(const GameSource& source, const Game& game,
               const std::filesystem::path& destination = {});

  // Without a line end. An empty `position` is the game's own start. `more` overrules.
  std::string line(const std::string& position, const Moves& moves, Outcome outcome,
                   const Json& more = Json::object()) const;
  std::string line(const MatchPlan& plan, const PlayedGame& played) const;

 private:
  const Game& game_;
  Json head_, tail_;
};

// A file that grows by whole records, and keeps them if it is never finished.
class RecordFile {
 public:
  RecordFile(const std::filesystem::path& path, bool force,
             std::vector<std::filesystem::path> inputs);

  void add(const std::string& line);
  void flush();
  void finish();
  // Of a file that is not finished: says where its games are, if it has any.
  std::string kept() const;

 private:
  OutputFile file_;
  std::string waiting_;
};

}  // namespace abax
