// What a file states of its game and rules, held against the game that it is read as.
#pragma once

#include <string>
#include <vector>

#include "abax/grammar/elaborate/notation_builder.hpp"
#include "abax/records/formats/transcript.hpp"

namespace abax {

// Whether it is the game's name, title or alias, or that of the shipped game that it varies.
bool is_called(const Description& game, const std::string& name);

struct Understanding {
  Settings options;
  std::string mismatch;  // what the game does not allow for, or nothing
};

// `fixed` are the options that the user has set. Throws an `Error` for a file of another game.
Understanding understood(const std::vector<Statement>& statements, const Rules& rules,
                         const FileTags& tags, const Settings& fixed);

}  // namespace abax
