// Anyone's engine as an agent, through the Universal Game Interface.
#pragma once

#include <memory>

#include "abax/agents/forfeit.hpp"
#include "abax/agents/settings.hpp"

namespace abax {

// The command starts at the first decision. One that cannot start is an error, not a `Forfeit`.
std::unique_ptr<Agent> read_ugi(SettingsReader& read, const Arena& arena);

// Splits a `command` at spaces outside quotes. Nothing if a quote is left open.
std::vector<std::string> command_words(const std::string& text);

}  // namespace abax
