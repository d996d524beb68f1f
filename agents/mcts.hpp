#pragma once

#include <memory>

#include "abax/agents/settings.hpp"

namespace abax {

// Even a playout "to the end" stops here, since some games never end.
constexpr std::uint32_t longest_playout = 100'000;

// The library's logarithm may round differently from one processor to the next.
double natural_log(double x);

// UCT with a fresh tree for each move. Proven wins, draws and losses are backed up.
std::unique_ptr<Agent> read_mcts(SettingsReader& read, const Arena& arena);

}  // namespace abax
