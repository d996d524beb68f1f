// What has been played of a study, wherever it is kept, and so what is left to play.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "abax/study/analyse/findings.hpp"

namespace abax::study {

class Results {
 public:
  virtual ~Results() = default;

  Rounds rounds(const Study& study, const Shard& shard = {}) const;
  // The units of every round up to the first that is not whole, played or not.
  std::vector<Unit> due(const Study& study, const Shard& shard = {}) const;
  // Those that are not. Under `until = "decided"`, ask again until there are none.
  std::vector<Unit> pending(const Study& study, const Shard& shard = {}) const;
  // A cell's first `games`, at which one of its looks must end.
  Observations observations(const Condition& cell, std::uint64_t games) const;
  // As many of those as come before the first that is missing.
  Observations so_far(const Condition& cell, std::uint64_t games) const;
  // Whether the weights with this `WantedWeights::key` lost to a plain search.
  virtual bool is_weak(const std::string& key) const = 0;

 protected:
  // A unit's observations as JSON, if it has been played.
  virtual std::optional<std::string> stored(const Condition& cell, const Span& span) const = 0;
  // Under another rule for stopping, by a release up to 0.2.0.
  virtual bool was_finished_earlier() const { return false; }

 private:
  std::optional<Observations> first_games(const Condition& cell, std::uint64_t games) const;
};

// Of a finished study.
Findings findings_of(const Study& study, const Results& results);
// All three must outlive it.
CellReader reader_of(const Study& study, const Findings& findings, const Results& results);

}  // namespace abax::study
