#include "abax/lab/measured.hpp"

#include <algorithm>

namespace abax {
namespace {

template <class Iterator>
Sample first_of(Iterator next, const Iterator& end, std::uint64_t games) {
  Sample some;
  for (; next != end && games > 0; ++next)
    games -= some[next->first] = std::min(games, next->second);
  return some;
}

}  // namespace

Sample lowest(const Sample& sample, std::uint64_t games) {
  return first_of(sample.begin(), sample.end(), games);
}

Sample highest(const Sample& sample, std::uint64_t games) {
  return first_of(sample.rbegin(), sample.rend(), games);
}

Sample moved(Sample sample, const Sample& some, double to) {
  for (const auto& [value, times] : some) {
    const std::uint64_t games = std::min(times, sample[value]);
    sample[value] -= games;
    sample[to] += games;
  }
  std::erase_if(sample, [](const auto& entry) { return entry.second == 0; });
  return sample;
}

Measured Measured::share(std::uint64_t hits, std::uint64_t open, std::uint64_t trials) {
  Measured measured = growing(moved({{0, trials}}, {{0, hits}}, 1), open, {0, 1});
  measured.average = Average::share;
  return measured;
}

Measured Measured::growing(Sample played, std::uint64_t cut_short, Extent extent) {
  Measured measured{Average::mean, extent, std::move(played)};
  measured.most = moved(measured.played, lowest(measured.played, cut_short), extent.ceiling);
  return measured;
}

Measured Measured::lengths(Average average, Sample played, const Sample& stopped, double longest) {
  Measured measured{average, {0, longest}, std::move(played)};
  measured.most = moved(measured.played, stopped, infinity);
  return measured;
}

void Measured::distrust(std::uint64_t games) {
  least = moved(least, highest(least, games), extent.floor);
  most = moved(most, lowest(most, games), extent.ceiling);
}

Statistic Measured::statistic(const Sample& sample, Sampling sampling) const {
  if (average == Average::mean) return mean_of(sample, extent, sampling);
  if (average == Average::median) return median_of(sample, extent, sampling);
  return share_of(sample.contains(1) ? sample.at(1) : 0, size_of(sample), sampling);
}

Estimate Measured::estimate(Sampling sampling) const {
  return Statistic{statistic(played, sampling).value, statistic(least, sampling).low,
                   statistic(most, sampling).high}
      .interval();
}

}  // namespace abax
