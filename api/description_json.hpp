#pragma once

#include "abax/lab/json.hpp"

namespace abax {

// Adds `evidence`, `sources`, `source_keys`, `source_places`, `source_kinds`, `borrowed_from` and
// `changed`.
void add_evidence(Json& json, const Rules& rules, const Evidence& evidence);

// A game's options and rules, with their evidence.
Json description_json(const Rules& rules);

}  // namespace abax
