#include "abax/study/measures/sample.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>

namespace abax::study {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

template <class Iterator>
Sample first_of(Iterator next, const Iterator& end, std::uint64_t games) {
  Sample some;
  for (; next != end && games > 0; ++next)
    games -= some[next->first] = std::min(games, next->second);
  return some;
}

double average(const Sample& sample) {
  double sum = 0;
  for (const auto& [value, times] : sample) sum += value * static_cast<double>(times);
  return sum / static_cast<double>(size_of(sample));
}

Estimate students(const Sample& sample, double confidence) {
  const auto games = static_cast<double>(size_of(sample));
  const double centre = average(sample);
  double squares = 0;
  for (const auto& [value, times] : sample)
    squares += (value - centre) * (value - centre) * static_cast<double>(times);
  const double reach = quantile(boost::math::students_t(games - 1), (1 + confidence) / 2) *
                       std::sqrt(squares / (games - 1) / games);
  return {centre, centre - reach, centre + reach};
}

Estimate mean_if_moved(const Sample& all, const Sample& some, double to, Extent extent,
                       Level level) {
  if (some.empty() || level.as_played) return mean_of(all, extent, level);
  if (std::isinf(to)) return {to, to, to};
  return mean_of(joined(without(all, some), {{to, size_of(some)}}), extent, level);
}

}  // namespace

Sample sample_of(const Histogram& histogram, std::uint64_t scale) {
  Sample sample;
  for (const auto& [value, times] : histogram.counts())
    sample[static_cast<double>(value) / static_cast<double>(scale)] = times;
  return sample;
}

std::uint64_t size_of(const Sample& sample) {
  std::uint64_t games = 0;
  for (const auto& [value, times] : sample) games += times;
  return games;
}

Sample without(Sample all, const Sample& some) {
  for (const auto& [value, times] : some) all[value] -= std::min(times, all[value]);
  std::erase_if(all, [](const auto& entry) { return entry.second == 0; });
  return all;
}

Sample joined(Sample a, const Sample& b) {
  for (const auto& [value, times] : b) a[value] += times;
  return a;
}

Sample lowest(const Sample& sample, std::uint64_t games) {
  return first_of(sample.begin(), sample.end(), games);
}

Sample highest(const Sample& sample, std::uint64_t games) {
  return first_of(sample.rbegin(), sample.rend(), games);
}

Bounds share_bounds(std::uint64_t hits, std::uint64_t open, std::uint64_t trials, Level level) {
  // Wilson's interval is too narrow in the far tails that early looks use, so they take Clopper and
  // Pearson's.
  const auto estimate = [&](std::uint64_t count) {
    Estimate found = share(count, trials, level.confidence);
    if (!level.sequential || trials == 0) return found;
    const auto yes = static_cast<double>(count), no = static_cast<double>(trials - count);
    const double tail = (1 - level.confidence) / 2;
    found.low = yes > 0 ? boost::math::ibeta_inv(yes, no + 1, tail) : 0;
    found.high = no > 0 ? boost::math::ibetac_inv(yes + 1, no, tail) : 1;
    return found;
  };
  const Estimate least = estimate(hits);
  if (level.as_played) return Bounds::exactly(least);
  return {least.value, least, estimate(hits + open)};
}

Estimate mean_of(const Sample& sample, Extent extent, Level level) {
  // Student's interval is far too narrow for a handful of skewed counts.
  constexpr std::uint64_t fewest = 10;
  if (sample.empty()) return {NAN, extent.floor, extent.ceiling};
  if (size_of(sample) < fewest) return {average(sample), extent.floor, extent.ceiling};
  Estimate mean = students(sample, level.confidence);
  if (level.sequential) {
    // An early look can miss a rare kind of game altogether, so each end allows for two far out.
    const double least = sample.begin()->first, most = sample.rbegin()->first;
    const double spread = std::max(1.0, most - least);
    const double below = std::isinf(extent.floor) ? least - spread : extent.floor;
    const double above = std::isinf(extent.ceiling) ? most + spread : extent.ceiling;
    mean.low = std::min(mean.value, students(joined(sample, {{below, 2}}), level.confidence).low);
    mean.high = std::max(mean.value, students(joined(sample, {{above, 2}}), level.confidence).high);
  }
  return {mean.value, std::max(mean.low, extent.floor), std::min(mean.high, extent.ceiling)};
}

Bounds growing_mean(const Sample& all, const Sample& stopped, Extent extent, Level level) {
  return open_mean(all, {}, stopped, extent, level);
}

Bounds open_mean(const Sample& all, const Sample& may_fall, const Sample& may_rise, Extent extent,
                 Level level) {
  if (all.empty()) return {};
  return {average(all), mean_if_moved(all, may_fall, extent.floor, extent, level),
          mean_if_moved(all, may_rise, extent.ceiling, extent, level)};
}

Bounds growing_median(const Histogram& all, const Sample& stopped, Level level) {
  constexpr std::uint64_t endless = std::uint64_t{1} << 40;
  Histogram longest;
  for (const auto& [value, times] : without(sample_of(all), stopped))
    longest.add(static_cast<std::uint64_t>(value), times);
  if (!stopped.empty()) longest.add(endless, size_of(stopped));
  Estimate least = all.median(level.confidence), most = longest.median(level.confidence);
  for (double* end : {&least.low, &most.low}) *end = std::max(0.0, *end);
  if (level.as_played) return Bounds::exactly(least);
  for (double* figure : {&most.value, &most.low, &most.high}) {
    if (2 * *figure >= static_cast<double>(endless)) *figure = infinity;
  }
  return {least.value, least, most};
}

}  // namespace abax::study
