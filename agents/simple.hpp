// Agents that build no tree, and wrappers for any agent.
#pragma once

#include <memory>

#include "abax/agents/settings.hpp"

namespace abax {

std::unique_ptr<Agent> read_random(SettingsReader& read, const Arena& arena);
// The move after which `eval` is best, or the one that `score` rates highest without making it.
std::unique_ptr<Agent> read_greedy(SettingsReader& read, const Arena& arena);
// The move that wins most of `playouts` random games. One stopped at `cutoff` plies is a draw.
std::unique_ptr<Agent> read_flat(SettingsReader& read, const Arena& arena);

// Plays a uniformly random move instead with this probability.
std::unique_ptr<Agent> with_noise(std::unique_ptr<Agent> agent, double probability);
// Leaves the phases before `main_phase` to `opener`.
std::unique_ptr<Agent> with_opening(std::unique_ptr<Agent> agent, std::unique_ptr<Agent> opener,
                                    std::uint8_t main_phase);
// Asked to move where a throw is due, it draws one by the weights, and `agent` has no say.
std::unique_ptr<Agent> with_fair_throws(std::unique_ptr<Agent> agent, const Engine* engine);

}  // namespace abax
