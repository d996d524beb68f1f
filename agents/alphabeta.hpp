#pragma once

#include <memory>

#include "abax/agents/settings.hpp"

namespace abax {

constexpr int deepest_search = 100;

// Deepens until a budget runs out, and plays a best move of the last depth that it finished,
// each equally likely. The value is that of plain minimax, with a win worth less for every ply.
std::unique_ptr<Agent> read_alphabeta(SettingsReader& read, const Arena& arena);

}  // namespace abax
