// Anyone's engine as an agent, through the Universal Game Interface. The command starts at the
// first decision. One that cannot start is an error, not a `Forfeit`.
#pragma once

#include <string>
#include <vector>

namespace abax {

// Splits a `command` at spaces outside quotes. Nothing if a quote is left open.
std::vector<std::string> command_words(const std::string& text);

}  // namespace abax
