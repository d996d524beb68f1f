#pragma once

#include "abax/explain/moves/why.hpp"
#include "abax/explain/sheet/rule_sheet.hpp"
#include "abax/lab/json.hpp"

namespace abax {

// Each has `text` and `prose`, and with a `rule` also what that `says`, its place and its evidence.
Json reasons_json(const Rules& rules, const std::vector<Reason>& reasons);

// What a catalogue says of a game.
Json entry_json(const Description& game);
// A game's options and rules, with their evidence.
Json description_json(const Rules& rules);
Json instructions_json(const std::vector<Instructions>& parts);

}  // namespace abax
