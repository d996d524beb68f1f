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

struct Instructions {
  std::string heading;
  std::vector<std::string> paragraphs;
};

// As plain text, without diagrams.
struct HowToPlay {
  std::vector<Instructions> whole;     // the sheet from its aim to its notation
  std::vector<Instructions> in_short;  // its aim, moves and captures, told to the player
};
HowToPlay how_to_play(const Rules& rules);

}  // namespace abax
