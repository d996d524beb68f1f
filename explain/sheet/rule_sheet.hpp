// A game's rules for people: how to play it, its examples, and the evidence for each rule.
#pragma once

#include <string>
#include <vector>

#include "abax/grammar/rules/rules.hpp"

namespace abax {

// In Markdown.
std::string rule_sheet(const Rules& rules);
// As a page that needs no other file, and prints.
std::string rule_sheet_html(const Rules& rules);

// The sheet from its aim to its notation, as plain text without diagrams.
struct Instructions {
  std::string heading;
  std::vector<std::string> paragraphs;
};
std::vector<Instructions> instructions(const Rules& rules);
// The same without the headings.
std::vector<std::string> how_to_play(const Rules& rules);

}  // namespace abax
