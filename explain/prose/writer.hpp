// Moves and effects in words.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "abax/explain/prose/phraser.hpp"

namespace abax {

// Each answer is a clause, without its capital or full stop.
class Deeds {
 public:
  Deeds(const Rules& rules, const Vocabulary& vocabulary, Phraser& phraser)
      : rules_(rules), vocabulary_(vocabulary), phraser_(phraser) {}

  // `rule` is null for a move that the options switch off.
  std::string move(const Syntax& line, const Stage& stage, const MoveRule* rule,
                   const Setting& setting);
  // None for a line that does nothing. `setting` gains the name that a `let` gives.
  std::vector<std::string> effect(const Syntax& line, Setting& setting);
  // The same for a rule's own line, which is told as if the options had not switched it off.
  std::vector<std::string> rule(const Syntax& line, Setting& setting);
  // The same for a line of the set-up, as one side runs it.
  std::vector<std::string> setup(const Syntax& line, Player side);
  std::vector<std::string> action(const Syntax& declaration, const std::vector<Words>& arguments,
                                  const Setting& setting);
  // Gives `setting` the name of a `let` that the passage does not tell.
  void bind(const Syntax& let, Setting& setting);
  // What is left of a line's `when` without the parts that the options decide.
  std::optional<Words> proviso(const Syntax& line, const Setting& setting);
  // "the first player starts with 2 men, on a1 and b1"
  std::string starting(const Syntax& kind, Player owner, const CellSet& cells) const;
  // The same, by the size of each pile.
  std::string starting_piles(const Syntax& kind, Player owner,
                             const std::map<int, CellSet>& by_size) const;
  std::string roll(const Syntax& line, Setting setting);

 private:
  std::string again(const Syntax& line, const Setting& setting) const;
  std::string most(const Syntax& line, const Setting& setting);
  std::vector<std::string> unguarded(const Syntax& line, Setting& setting);
  std::string change(const Syntax& line, const Setting& setting);
  std::string put(const Syntax& line, const Setting& setting);
  std::string set(const Syntax& line, const Setting& setting);
  std::string ban(const Syntax& line, const Setting& setting);
  std::string noted(const Words& words, const std::string& name, Words& term, bool aloud = true);
  std::string kind(const Syntax& name, const Setting& setting, bool plural = false);

  const Rules& rules_;
  const Vocabulary& vocabulary_;
  Phraser& phraser_;
  std::optional<Player> setting_up_;
};

}  // namespace abax
