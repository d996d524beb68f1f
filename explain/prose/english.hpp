// Plurals, capitals and agreement, for words that are pasted together.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace abax::inflection {

// Marks that follow a word until `finished` has made what comes next agree with it.
constexpr char plural_mark = '\x01';  // "the attackers" + "has"
constexpr char one_mark = '\x02';     // "1" + "pieces"
constexpr char single_mark = '\x03';  // "the king" + "that lie"

// A name with spaces for its underscores.
std::string spaced(std::string name);
std::string in_quotes(const std::string& name);
std::string capitalised(std::string text);
std::string plural_of(const std::string& noun);
std::string with_article(const std::string& noun);
// A clause with its capital and its full stop.
std::string sentence(const std::string& clause);
// With single spaces, no stray commas, and no marks. `singulars` has the game's own plurals.
std::string finished(const std::string& text, const std::map<std::string, std::string>& singulars);

}  // namespace abax::inflection
