// The quantities that a study reports and that claims are about.
#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "abax/study/measures/sample.hpp"
#include "abax/study/plan/study.hpp"
#include "abax/study/run/observations.hpp"

namespace abax::study {

constexpr double infinity = std::numeric_limits<double>::infinity();

struct Measure {
  // Which of a cell's games it is taken from.
  enum class Basis : std::uint8_t { every_game, detailed_games, skill_games };

  std::string name, label;
  bool is_share = false;
  // Of the games as far as they were played.
  std::function<Estimate(const Observations&, double confidence)> of;
  // Whatever would become of the unfinished games. Verdicts rest on this.
  std::function<Bounds(const Observations&, Level)> bounds = {};
  Basis basis = Basis::every_game;

  bool is_luck() const { return name == "luck" || name == "so_far.luck"; }
  bool applies_to(const Condition& cell) const;

  // "52.1%", "223", or a dash for no value. A difference of shares is in points.
  std::string text_of(double value, bool is_difference = false) const;
  // "52.1% (49.0–55.2)"
  std::string text_of(const Estimate& estimate, bool is_difference = false) const;
  // "above 50%", "between −5 points and +5 points"
  std::string text_of(const Range& range, bool is_difference = false) const;
};

// Those that every report has.
const std::vector<Measure>& plain_measures();
// Also `luck`, `looping`, those whose names end in a reason or a ply, and `so_far.MEASURE`.
std::optional<Measure> find_measure(const std::string& name);
// Also the study's own.
std::optional<Measure> find_measure(const Study& study, const std::string& name);

}  // namespace abax::study
