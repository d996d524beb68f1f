// The cells, pieces and sides that a word names, by our names or those of a game's notations.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "abax/grammar/elaborate/notation_builder.hpp"

namespace abax {

// One cell of a written move.
struct Stop {
  // What stands before it: nothing, `-`, a capture mark, or `/` or the like.
  enum class Joint : std::uint8_t { none, dash, cross, slash };

  Joint joint = Joint::none;
  char letter = 0;  // of a piece, in lower case
  std::string name = {};
  std::vector<Cell> cells = {};  // several may share a name, and `off` is `Cell::none`

  bool names(Cell cell) const;
};

// Whether a letter in lower case is the kind's own, or the first of its name.
bool stands_for(char letter, const PieceKind& kind);

// The rules must outlive it. It works out their notations only when a word needs one.
class Spelling {
 public:
  // A word is read by the first names that fit it: `preferred`, then ours, then any others.
  explicit Spelling(const Rules& rules, std::optional<Notation> preferred = {});

  const Rules& rules() const { return rules_; }
  bool prefers_our_names() const { return !preferred_ || preferred_->cells.empty(); }
  const std::vector<Notation>& notations();

  // None unless all of the word is cells, with their joints, letters and closing marks.
  std::vector<Stop> stops_in(const std::string& word);
  bool means_pass(const std::string& word);
  // By `x` or `o`, seat, name or colour.
  std::optional<Player> side_named(const std::string& word);
  // As the preferred notation has it.
  const std::string& name_of(Cell cell) const;

 private:
  struct Names {
    std::map<std::string, std::vector<Cell>, std::less<>> cells;
    std::size_t longest = 0;

    bool take(std::string_view& text, Stop& stop) const;
  };

  std::vector<Stop> stops_by(const std::vector<std::string>& cells, std::string_view word);

  const Rules& rules_;
  std::optional<Notation> preferred_;
  std::optional<std::vector<Notation>> notations_;
  std::map<const std::string*, Names> indexes_;  // by the list that each was made from
};

}  // namespace abax
