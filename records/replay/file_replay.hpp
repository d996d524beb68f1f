// The games of a file of any kind that Abax reads, one at a time.
#pragma once

#include "abax/records/formats/formats.hpp"
#include "abax/records/replay/game_finder.hpp"
#include "abax/records/replay/replay.hpp"
#include "abax/records/replay/statements.hpp"

namespace abax {

struct ReplayRequest {
  EngineRequest engine = {};
  Settings settings = {};              // for the options that the file leaves out
  std::optional<GivenGame> game = {};  // which only our own records can do without
  std::string notation = {};        // of other files: one of the game's, or "abax". Else its first
  std::filesystem::path file = {};  // where the input is, if on a disk
};

struct ReplayedGame {
  TextPlace begins;
  TextPlace at;         // of the fault, or else where the game begins
  std::string excerpt;  // from there
  std::optional<Replay> replay = {};
  std::string error = {};  // without a replay
  // The rules that it is summed up under: those before any option that this game alone needed.
  std::shared_ptr<Ruleset> group = {};

  // As `abax replay --json` prints it.
  std::string answer() const;
};

class FileReplay {
 public:
  // Throws an `Error` for a game, option or notation that does not exist.
  FileReplay(std::istream& input, const std::string& name, ReplayRequest request);

  // A bad game is answered with its error, and the rest are still read. So is a whole file of an
  // unknown kind, once.
  std::optional<ReplayedGame> next();
  // Whether the file as a whole could not be read.
  bool refused() const { return !records_ && !transcripts_; }

 private:
  using Attempt = std::function<Replay(const std::shared_ptr<Ruleset>&)>;

  void read_record(ReplayedGame& game);
  void recall_path(Record& record);
  void read_transcript(const Transcript& transcript, ReplayedGame& game);
  void play_transcript(const Transcript& transcript, Settings options, ReplayedGame& game);
  std::string notation_for(const Transcript& transcript, Ruleset& rules) const;
  Settings options_for_size(const Transcript& transcript) const;
  Replay with_advice(const std::shared_ptr<Ruleset>& rules, std::size_t length,
                     const Attempt& attempt);

  ReplayRequest request_;
  GameFinder finder_;
  std::optional<Ruleset> given_;  // on the interpreter, so that no kernel is built in vain
  FileTags tags_;                 // of the given game
  std::pair<std::string, std::string> last_own_game_;  // its name and digest, and its path
  TextInput input_;
  std::istream stream_{&input_};
  std::optional<RecordReader> records_;
  std::unique_ptr<TranscriptReader> transcripts_;
  std::string refusal_;  // of the whole file
  int advice_left_ = 20;
};

}  // namespace abax
