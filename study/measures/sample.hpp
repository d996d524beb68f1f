// Shares, means and medians of games of which some were cut short.
#pragma once

#include <cstdint>
#include <limits>
#include <map>

#include "abax/study/analyse/verdict.hpp"

namespace abax::study {

// How an interval is to be drawn.
struct Level {
  double confidence = usual_confidence;
  // It is one of several, the first of which may see few games.
  bool sequential = false;
  bool as_played = false;  // a game that was cut short is taken to be over
};

// How often each value has occurred.
using Sample = std::map<double, std::uint64_t>;

Sample sample_of(const Histogram& histogram, std::uint64_t scale = 1);
std::uint64_t size_of(const Sample& sample);
// The games of `all` that are not in `some`, and the games of both.
Sample without(Sample all, const Sample& some);
Sample joined(Sample a, const Sample& b);
// The games with the lowest values, or the highest.
Sample lowest(const Sample& sample, std::uint64_t games);
Sample highest(const Sample& sample, std::uint64_t games);

// The values that one game can have, ends included.
struct Extent {
  double floor = 0, ceiling = std::numeric_limits<double>::infinity();
};

// `open` of the trials, which are not among the hits, could still become hits.
Bounds share_bounds(std::uint64_t hits, std::uint64_t open, std::uint64_t trials, Level level);

// By Student's t, given ten games.
Estimate mean_of(const Sample& sample, Extent extent, Level level);
// The games of `stopped`, which are among `all`, could still rise to the ceiling.
Bounds growing_mean(const Sample& all, const Sample& stopped, Extent extent, Level level);
// `may_fall` could still go to the floor, or else `may_rise` to the ceiling.
Bounds open_mean(const Sample& all, const Sample& may_fall, const Sample& may_rise, Extent extent,
                 Level level);
// The games of `stopped` could still be of any greater length.
Bounds growing_median(const Histogram& all, const Sample& stopped, Level level);

}  // namespace abax::study
