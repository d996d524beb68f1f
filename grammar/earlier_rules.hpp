// A game's rules as they were before a correction: an option with a value marked `as before`.
// Those rules keep their digest, by which whatever was stored under them is known.
#pragma once

#include <optional>
#include <string>

#include "abax/grammar/rules/rules.hpp"

namespace abax {

// The settings, with earlier values for any corrections that they leave out, under which the game
// has this `rules_digest`. Nothing if there are none such.
std::optional<Settings> settings_with_digest(const std::shared_ptr<const Description>& game,
                                             const Settings& settings, const std::string& digest);

// Whether it is the `rules_digest` of these rules, or of the same before a correction.
bool is_digest_of(const Rules& rules, const std::string& digest);

// The rules without their evaluations and corrections, or nothing if they have no correction.
std::optional<Rules> earlier_rules(const Rules& rules);

}  // namespace abax
