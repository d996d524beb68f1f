#include "abax/study/results.hpp"

#include <algorithm>

#include "abax/study/run/weights.hpp"
#include "abax/study/wire.hpp"

namespace abax::study {

Rounds Results::rounds(const Study& study, const Shard& shard) const {
  const auto read = [&](std::size_t cell, std::uint64_t games) {
    return first_games(study.cells[cell], games);
  };
  return was_finished_earlier() ? rounds_as_played(study, read, shard)
                                : rounds_of(study, read, shard);
}

std::vector<Unit> Results::due(const Study& study, const Shard& shard) const {
  return study.until_decided ? units_of(study, shard, rounds(study, shard).games)
                             : units_of(study, shard);
}

std::vector<Unit> Results::pending(const Study& study, const Shard& shard) const {
  std::vector<Unit> units = due(study, shard);
  std::erase_if(units, [&](const Unit& unit) {
    return stored(study.cells[unit.cell], unit.span).has_value();
  });
  return units;
}

std::optional<Observations> Results::first_games(const Condition& cell, std::uint64_t games) const {
  Observations all;
  for (const Span& span : spans_of(cell, games)) {
    const auto text = stored(cell, span);
    if (!text) return {};
    all.append(observations_from(*text));
  }
  // Nothing is measured from a part of the games, nor from lengths that may have been cut short.
  if (all.lacking.contains("stopped_plies")) all.lacking.insert("play_plies");
  Observations::for_each_member([&](const char* name, auto member) {
    if (all.lacking.contains(name)) all.*member = Observations().*member;
  });
  // Where it was not kept, any game that nobody won may have been cut short.
  if (all.lacking.contains("skill_unfinished"))
    all.skill_unfinished = cell.skill_games - all.skill_wins[0] - all.skill_wins[1];
  return all;
}

Observations Results::observations(const Condition& cell, std::uint64_t games) const {
  if (auto seen = first_games(cell, games)) return std::move(*seen);
  throw Error("the study is not finished");
}

Observations Results::so_far(const Condition& cell, std::uint64_t games) const {
  Observations all;
  for (const Span& span : spans_of(cell, games)) {
    const auto text = stored(cell, span);
    if (!text) break;
    all.append(observations_from(*text));
  }
  return all;
}

Findings findings_of(const Study& study, const Results& results) {
  const Rounds rounds = results.rounds(study);
  const auto read = [&](std::size_t cell) {
    return results.observations(study.cells[cell], rounds.games[cell]);
  };
  std::map<std::string, bool> weak;  // by key, since rungs share their weights
  return findings_of(study, rounds, read, [&](const Condition& cell) {
    return std::ranges::count_if(weights_wanted(cell), [&](const WantedWeights& wanted) {
      if (!weak.contains(wanted.key)) weak[wanted.key] = results.is_weak(wanted.key);
      return weak[wanted.key];
    });
  });
}

CellReader reader_of(const Study& study, const Findings& findings, const Results& results) {
  return [&](std::size_t cell) {
    return results.observations(study.cells[cell], findings.cells.at(cell).games);
  };
}

}  // namespace abax::study
