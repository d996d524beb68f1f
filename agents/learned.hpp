#pragma once

#include <memory>

#include "abax/agents/settings.hpp"

namespace abax {

// Principal variation search on learnt weights. It deepens until a budget runs out, and looks less
// far after moves that score badly. A depth that is only partly finished counts.
std::unique_ptr<Agent> read_learned(SettingsReader& read, const Arena& arena);

}  // namespace abax
