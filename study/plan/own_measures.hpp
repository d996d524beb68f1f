// Works out a study's own measures on a game's last position.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "abax/study/plan/play_spec.hpp"

namespace abax::study {

// The game of a spec, described together with some measures.
class MeasuredGame {
 public:
  // Each throws an `Error` for a measure that is not a sound expression of its kind.
  MeasuredGame(const PlaySpec& spec, const std::vector<OwnMeasure>& measures);
  Rules rules(const Settings& options) const;

  // By measure.
  const std::vector<std::string>& evaluations() const { return evaluations_; }

 private:
  std::shared_ptr<const Description> description_;
  std::vector<std::string> evaluations_;
};

// It has an engine of its own, so that a measure can change neither a kernel nor a game.
class Gauge {
 public:
  explicit Gauge(const PlaySpec& spec);
  // The same, unless this thread has just made one like it.
  static std::shared_ptr<const Gauge> of(const PlaySpec& spec);

  // By `OwnMeasure::id`. An empty `position` is the game's own start.
  std::map<std::string, int> values(const std::string& position, const PlayedGame& played) const;

 private:
  Gauge(const PlaySpec& spec, const MeasuredGame& measured);

  Game game_;
  std::map<std::string, Evaluation> evaluations_;
};

}  // namespace abax::study
