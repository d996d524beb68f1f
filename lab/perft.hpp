#pragma once

#include <cstdint>
#include <vector>

#include "abax/agents/agent.hpp"
#include "abax/engine/engine.hpp"

namespace abax {

constexpr int deepest_perft = 1000;

enum class PerftUnit : bool { moves, turns };

struct Perft {
  std::vector<std::uint64_t> counts;  // entry i: the sequences of exactly i + 1 units
  std::vector<std::pair<Move, std::uint64_t>> by_first_move;  // of the longest ones
};

// Throws `Interrupted` once the interruption is due.
Perft perft(const Engine& engine, const State& state, int depth, PerftUnit unit = PerftUnit::moves,
            const Interruption& interruption = {});

}  // namespace abax
