// A study's work, cut into units that any thread, shard or machine plays to the same result.
#pragma once

#include <string>
#include <vector>

#include "abax/study/plan/study.hpp"
#include "abax/study/run/observations.hpp"

namespace abax::study {

struct Unit {
  std::size_t cell = 0;
  Span span;
};

constexpr std::uint64_t most_shards = 100'000;

struct Shard {
  std::uint64_t number = 1, of = 1;
};

// The numbers of games at which the cell is looked at. They double, and the last is all its games.
std::vector<std::uint64_t> looks_of(const Condition& cell);
// Its first `games` and all its skill games, in order. The cuts do not depend on how many games
// follow, so that asking for more keeps the units already played.
std::vector<Span> spans_of(const Condition& cell, std::uint64_t games);
// Each unit once, even where two cells are the same. Those that need the same rules learnt go to
// as few shards as will keep all busy, so that no other has to learn them. If `games` are given,
// each cell has only its first so many.
std::vector<Unit> units_of(const Study& study, const Shard& shard = {},
                           const std::vector<std::uint64_t>& games = {});
// Which cells a shard plays under `until = "decided"`. It has whole cells, and both sides of each
// comparison, so that it can tell by itself when to stop.
std::vector<bool> cells_of(const Study& study, const Shard& shard);
// How a unit's kernel is to be run, which changes none of its games.
EngineChoice kernels_for(const Study& study, const Unit& unit);
std::uint64_t games_in(const std::vector<Unit>& units);

}  // namespace abax::study
