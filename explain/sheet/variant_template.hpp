#pragma once

#include <string>

#include "abax/grammar/rules/rules.hpp"

namespace abax {

// A game file that extends `parent` (as `extends` would name it), with all that it could change in
// comments. Options that `rules` has changed from their defaults are set.
std::string variant_template(const Rules& rules, const std::string& parent,
                             const std::string& title);

}  // namespace abax
