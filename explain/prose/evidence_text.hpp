// Evidence and sources in words.
#pragma once

#include <string>

#include "abax/grammar/rules/rules.hpp"

namespace abax {

// "attested", or "borrowed from TITLE (attested there)"
std::string standing_text(const Rules& rules, const Evidence& evidence);
// An entry of a bibliography: the citation, then whatever is known of the source.
std::string source_text(const Source& source);

}  // namespace abax
