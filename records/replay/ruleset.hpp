// A game with its options, as replaying needs it.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "abax/records/notation/move_reader.hpp"
#include "abax/records/writer.hpp"

namespace abax {

class Ruleset {
 public:
  struct Variation {
    std::string option, value;
    std::shared_ptr<Ruleset> rules;  // on the interpreter
  };

  explicit Ruleset(Game played, GameSource given = {}, std::string remark = {});
  Ruleset(const Ruleset&) = delete;
  Ruleset& operator=(const Ruleset&) = delete;

  // By the notation's name, or ours if that is empty. Throws an `Error` if the game has no such.
  MoveReader& reader(const std::string& notation = "");
  // The same rules with one of the options that are not numbers changed.
  const std::vector<Variation>& variations();
  // If the position has a piece that only another option brings: that option, unless it is `fixed`.
  Settings options_for(const std::string& position, const Settings& fixed);
  const RecordWriter& writer(const std::filesystem::path& destination);

  const Game game;
  const GameSource source;
  const std::string warning;
  std::map<std::string, std::string> files;  // the others that `source.text` names

 private:
  bool reads(const std::string& position);

  std::map<std::string, MoveReader> readers_;
  std::optional<std::vector<Variation>> variations_;
  std::optional<RecordWriter> writer_;
};

}  // namespace abax
