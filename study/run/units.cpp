#include "abax/study/run/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <boost/pending/disjoint_sets.hpp>

namespace abax::study {
namespace {

constexpr std::size_t most_units = 2'000'000;

// The smallest and the largest unit: small enough to lose little, large enough to store cheaply.
std::pair<std::uint64_t, std::uint64_t> sizes_for(const PlaySpec& spec) {
  std::pair<std::uint64_t, std::uint64_t> sizes{512, 1 << 20};
  for (const std::string& agent : spec.agents) {
    const AgentSpec spec(agent);
    if (spec.plays_uniformly()) continue;
    if (spec.effort() == Effort::one_ply) {
      sizes = std::min(sizes, {128, 1 << 14});
    } else {
      sizes = std::min(sizes, {spec.effort() == Effort::search ? 8 : 2, 512});
    }
  }
  return sizes;
}

void check_size(std::size_t units) {
  if (units <= most_units) return;
  throw Error(fmt::format("the study has more than {} units of work; ask for fewer games or cells",
                          most_units));
}

}  // namespace

std::vector<std::uint64_t> looks_of(const Condition& cell) {
  std::vector<std::uint64_t> looks;
  // A look just short of the last would only spend risk.
  for (std::uint64_t games = cell.first_look; games > 0 && games + games / 4 < cell.games;
       games *= 2)
    looks.push_back(games);
  looks.push_back(cell.games);
  return looks;
}

std::vector<Span> spans_of(const Condition& cell, std::uint64_t games) {
  const auto [smallest, largest] = sizes_for(cell.spec);
  const std::vector<std::uint64_t> looks = looks_of(cell);
  std::vector<Span> spans;
  for (const auto& [skill, all] : {std::pair(false, games), {true, cell.skill_games}}) {
    for (std::uint64_t first = 0; first < all; first += spans.back().count) {
      const std::uint64_t size = std::clamp(std::bit_floor(first / 8), smallest, largest);
      const std::uint64_t end = skill ? all : *std::ranges::upper_bound(looks, first);
      spans.push_back({skill, first, std::min(size - first % size, end - first)});
      check_size(spans.size());
    }
  }
  return spans;
}

std::vector<bool> cells_of(const Study& study, const Shard& shard) {
  std::vector<bool> own(study.cells.size(), true);
  if (shard.of == 1) return own;
  boost::disjoint_sets_with_storage<> together(study.cells.size());
  std::map<std::string_view, std::size_t> first_with;
  for (std::size_t cell = 0; cell < study.cells.size(); ++cell) {
    for (const std::string* key : {&study.cells[cell].key, &study.cells[cell].learnt_rules}) {
      if (!key->empty()) together.union_set(cell, first_with.emplace(*key, cell).first->second);
    }
  }
  for (const Claim& claim : study.claims) {
    for (const auto& [cell, against] : claim.comparisons)
      together.union_set(cell, against.value_or(cell));
  }
  std::map<std::size_t, std::size_t> turns;
  for (const std::size_t cell : study.played()) {
    const std::size_t turn = turns.emplace(together.find_set(cell), turns.size()).first->second;
    own[cell] = turn % shard.of + 1 == shard.number;
  }
  return own;
}

std::vector<Unit> units_of(const Study& study, const Shard& shard,
                           const std::vector<std::uint64_t>& games) {
  const std::vector<bool> own = cells_of(study, study.until_decided ? shard : Shard{});
  std::map<std::string_view, std::size_t> learnt;
  for (const std::size_t cell : study.played()) {
    const std::string& rules = study.cells[cell].learnt_rules;
    if (!rules.empty()) learnt.emplace(rules, learnt.size());
  }
  const std::size_t learners =
      std::max<std::size_t>(1, shard.of / std::max<std::size_t>(1, learnt.size()));
  std::vector<Unit> units;
  std::set<std::pair<std::string_view, Span>> known;
  for (const std::size_t cell : study.played()) {
    const std::string& rules = study.cells[cell].learnt_rules;
    for (const Span& span :
         spans_of(study.cells[cell], games.empty() ? study.cells[cell].games : games[cell])) {
      if (!known.emplace(study.cells[cell].key, span).second) continue;
      check_size(known.size());
      const std::size_t turn =
          rules.empty() ? known.size() - 1 : learnt.at(rules) * learners + known.size() % learners;
      if (study.until_decided ? own[cell] : turn % shard.of + 1 == shard.number)
        units.push_back({cell, span});
    }
  }
  return units;
}

// Most of a search's variants are dropped before a kernel would have paid for its building.
EngineChoice kernels_for(const Study& study, const Unit& unit) {
  const Condition& cell = study.cells[unit.cell];
  const bool brief = study.search && !cell.confirms && cell.learnt_rules.empty() &&
                     unit.span.first < (cell.spec.searches() ? cell.first_look : 256);
  return brief && cell.spec.kernels == EngineChoice::fastest ? EngineChoice::bytecode
                                                             : cell.spec.kernels;
}

std::uint64_t games_in(const std::vector<Unit>& units) {
  std::uint64_t games = 0;
  for (const Unit& unit : units) games += unit.span.count;
  return games;
}

}  // namespace abax::study
