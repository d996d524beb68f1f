// Names, plurals, capitals and punctuation.
#pragma once

#include <cstdint>
#include <string>

namespace abax {

// A name with spaces for its underscores.
std::string spaced(std::string name);
std::string in_quotes(const std::string& name);
std::string capitalised(std::string text);
std::string plural_of(const std::string& noun);
std::string with_article(const std::string& noun);
// A clause with its capital and its full stop.
std::string sentence(const std::string& clause);
// With single spaces, and no space or comma before a stop.
std::string typeset(const std::string& text);

inline std::string in_words(std::string text) { return text; }
std::string in_words(std::int64_t number);  // in figures

}  // namespace abax
