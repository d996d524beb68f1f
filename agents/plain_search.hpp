#pragma once

#include <memory>

#include "abax/agents/agent.hpp"

namespace abax {

struct PlainSearchSettings {
  int depth;
  std::uint64_t nodes;
  Evaluation evaluation;
  std::optional<Evaluation> order;  // scores moves, to try the best first
  std::optional<Evaluation> bonus;  // read in a won position, and added to the size of the win
};

// Textbook alpha-beta at one depth, for repeating published experiments: no table, a full window
// for each root move, and a win worth the same at any distance. Once `nodes` unfinished positions
// are counted, every further one gets its static value, so later root moves are judged shallowly.
std::unique_ptr<Agent> make_plain_search(const Engine* engine, const PlainSearchSettings& settings);

}  // namespace abax
