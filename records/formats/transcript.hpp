// One game as another program's file gives it, before any rules have read it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "abax/records/notation/tokens.hpp"

namespace abax {

// The one reason for an ending that has no result.
inline constexpr const char* double_forfeit = "double-forfeit";

// Something that a file says of how its game was played.
struct Statement {
  // The game by its number in the format, the game by a name that people choose, or one rule.
  enum class Of : std::uint8_t { game, name, rule };

  Of of;
  std::string tag, value;
  bool usual = false;   // it holds for a game that says nothing of this tag
  bool written = true;  // and not the format's default
};

struct Transcript {
  static constexpr std::size_t most_words = 100'000, most_bytes = std::size_t{4} << 20;
  static constexpr std::size_t most_tags = 64, longest_tag = 200;

  struct Word {
    std::string text;
    TextPlace at = {};
    std::string side = {};      // whose move it is, if the file says
    std::uint32_t choices = 0;  // how many legal moves the file counts before it, if any
  };
  // What the cells go by: the game's first notation, our names, or numbers in an order not given.
  enum class Cells : std::uint8_t { usual, ours, sites };

  TextPlace at = {};
  std::vector<std::pair<std::string, std::string>> tags = {};
  std::optional<std::pair<std::int64_t, std::int64_t>> size = {};  // width and height
  std::string position = {};
  std::vector<Word> words = {};
  std::size_t bytes = 0;            // of those
  std::string winner = {};          // a side by any name, or "draw"
  std::string closing_winner = {};  // by the score after the moves, which ought to be the same
  std::string reason = {};
  std::vector<Statement> statements = {};
  std::vector<std::string> warnings = {};  // to be warned of
  Cells cells = Cells::usual;
  std::vector<std::int64_t> start_sites = {};  // with `sites`, those that the set-up fills

  // The first thing that is wrong with it. A reader goes on to the game's end all the same.
  std::optional<Word> fault = {};

  void add(Word word);
  void add_tag(const std::string& name, const std::string& value);
  // The name ignores case. Empty if there is none.
  std::string tag(const std::string& name) const;
  void refuse(const TextPlace& place, std::string cause);
  void state(Statement::Of of, const std::string& tag, const std::string& value);
  void warn(std::string warning);
  void warn_of_result(const std::string& written);
  // Sets `reason` if the account speaks of resigning, of the clock or of a forfeit.
  void note_reason(const std::string& account);
};

class TranscriptReader {
 public:
  virtual ~TranscriptReader() = default;
  // Nothing at the end of the file.
  virtual std::optional<Transcript> next() = 0;
};

}  // namespace abax
