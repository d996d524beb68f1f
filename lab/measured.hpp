// One quantity over some games, of which some may have been cut short.
#pragma once

#include "abax/lab/statistics.hpp"

namespace abax {

// The games with the lowest values, or the highest.
Sample lowest(const Sample& sample, std::uint64_t games);
Sample highest(const Sample& sample, std::uint64_t games);
// `sample` with those of its games that are `some` given another value.
Sample moved(Sample sample, const Sample& some, double to);

struct Measured {
  enum class Average : std::uint8_t { share, mean, median };

  Average average = Average::mean;
  Extent extent = {};
  Sample played = {};  // as far as the games were played
  // Had they all been finished so as to make it least, or greatest.
  Sample least = played, most = played;

  // `open` of the trials, which are not among the hits, could still become hits.
  static Measured share(std::uint64_t hits, std::uint64_t open, std::uint64_t trials);
  // It can only grow as a game goes on. Which games were cut short is not kept, so the worst is
  // assumed.
  static Measured growing(Sample played, std::uint64_t cut_short, Extent extent);
  // The games of `stopped` could be of any greater length.
  static Measured lengths(Average average, Sample played, const Sample& stopped, double longest);

  // Any games, as many as this, could have had any value.
  void distrust(std::uint64_t games);

  // Of one of the three samples.
  Statistic statistic(const Sample& sample, Sampling sampling) const;
  // Its value as played, in an interval that covers every way of finishing the games.
  Estimate estimate(Sampling sampling) const;
};

}  // namespace abax
