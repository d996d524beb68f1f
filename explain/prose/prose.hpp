// A game's rules in plain words.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "abax/grammar/rules/rules.hpp"

namespace abax {

// An author's sentence stands for as long as it is about the rule as it now is. Any other is
// composed from the rule's parts. The rules must outlive this, and one thread may use it at a time.
class Prose {
 public:
  explicit Prose(const Rules& rules);
  Prose(Prose&&) noexcept;
  ~Prose();

  // One or more sentences. An unnamed effect has those of its move, which cover it. Only
  // bookkeeping outside a move has none.
  std::string of(std::size_t clause) const;
  std::string of(const Option& option) const;
  // Of a result that has just ended a game, with `mover` to move. `nobody` wins a draw.
  std::string ending(std::size_t clause, Player winner, Player mover) const;

  std::string side(Player player) const;  // "the attackers", "the first player"
  std::string wins(Player winner) const;  // "The attackers win", "The game is drawn"
  std::string piece(std::size_t kind, bool plural = false) const;
  std::string cell(bool plural = false) const;  // "square", "point", "cell" or "pit"
  // Cells in their order, such as a track's: "d1 to a1, then a2 to h2"
  std::string route(const std::vector<Cell>& cells) const;

  // What is wrong with the sentences that the game's own file writes.
  std::vector<Error> faults() const;

 private:
  class Writer;
  std::unique_ptr<Writer> writer_;
};

}  // namespace abax
