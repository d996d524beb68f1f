// The quantities that a study reports and that claims are about.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "abax/study/analyse/verdict.hpp"
#include "abax/study/run/observations.hpp"

namespace abax::study {

struct Measure {
  // Which of a cell's games it is taken from.
  enum class Basis : std::uint8_t { every_game, detailed_games, skill_games };

  // How a cell's games are to be taken.
  struct View {
    const Condition& cell;
    Design design;
    bool as_played = false;      // a game that was stopped is taken to be over
    std::uint64_t forfeits = 0;  // so many games may have had any value
    bool for_verdict = false;
  };

  std::string name, label;
  bool is_share = false;
  std::function<Reading(const Observations&, const View&)> read;
  Basis basis = Basis::every_game;
  // It can only grow as a game goes on, so even a table allows for the games that were cut short.
  bool grows = false;
  bool so_far = false;

  // For tables and figures: of the games as far as they were played.
  Estimate of(const Observations& seen, const Condition& cell) const;
  // For verdicts: whatever would become of the unfinished and the forfeited games.
  Reading reading(const Observations& seen, const Condition& cell) const;
  // One that measures much the same, and is bounded.
  std::string bounded_form(const Condition& cell) const;

  bool is_luck() const { return name == "luck" || name == "so_far.luck"; }
  bool applies_to(const Condition& cell) const;

  // "52.1%", "223", or a dash for no value. A difference of shares is in points.
  std::string text_of(double value, bool is_difference = false) const;
  // "52.1% (49.0–55.2)"
  std::string text_of(const Estimate& estimate, bool is_difference = false) const;
  // "above 50%", "between −5 points and +5 points"
  std::string text_of(const Range& range, bool is_difference = false) const;
};

std::uint64_t forfeits_in(const Observations::Counts& endings);

// Those that every report has.
const std::vector<Measure>& plain_measures();
// Also `luck`, `looping`, those whose names end in a reason or a ply, and `so_far.MEASURE`.
std::optional<Measure> find_measure(const std::string& name);
// Also the study's own.
std::optional<Measure> find_measure(const Study& study, const std::string& name);

}  // namespace abax::study
