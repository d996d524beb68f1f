// What one game calls its sides, pieces and cells.
#pragma once

#include <map>
#include <string>

#include "abax/grammar/rules/rules.hpp"

namespace abax {

// These words may carry the marks of inflection.hpp, until they are `finished`.
class Vocabulary {
 public:
  explicit Vocabulary(const Rules& rules);

  std::string side(Player player) const;
  std::string piece(const Syntax& declaration, bool plural) const;
  const Syntax& declaration_of(std::size_t kind) const;
  // Whether there is never more than one such piece.
  bool is_unique(const Syntax& declaration) const;
  std::string cell(bool plural = false) const;
  // "a1 to g1, a2 and b2"
  std::string names(const CellSet& cells, std::string_view last = "and") const;
  std::string name(Cell cell) const;
  // In their order: "from d1 to a1, then a2 to h2, h1 and g1"
  std::string route(const std::vector<Cell>& cells) const;
  std::string finished(const std::string& text) const;

 private:
  const Rules& rules_;
  std::map<std::string, std::string> singulars_;
};

// In figures.
std::string number_words(std::int64_t number);

}  // namespace abax
