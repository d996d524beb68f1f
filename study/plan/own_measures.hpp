// A study's own measures, as evaluations of a game's last position.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "abax/study/plan/play_spec.hpp"

namespace abax::study {

// The name of the evaluation that gives the measure.
std::string evaluation_of(const OwnMeasure& measure);
// The spec's game, with those evaluations. Throws an `Error` for one that is not sound.
std::shared_ptr<const Description> described_with(const PlaySpec& spec,
                                                  const std::vector<OwnMeasure>& measures);

// It has an engine of its own, so that a measure can change neither a kernel nor a game.
class OwnMeasures {
 public:
  explicit OwnMeasures(const PlaySpec& spec);

  // By `OwnMeasure::id`. An empty `position` is the game's own start.
  std::map<std::string, int> values(const std::string& position, const PlayedGame& played) const;

 private:
  std::shared_ptr<const Game> game_;
  std::map<std::string, Evaluation> evaluations_;
};

}  // namespace abax::study
