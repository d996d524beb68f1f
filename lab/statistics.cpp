#include "abax/lab/statistics.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <numbers>

namespace abax {
namespace {

constexpr double no_value = std::numeric_limits<double>::quiet_NaN();
// Wider numbers are emulated in a browser, and slow.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

Statistic::End fixed_at(double end) {
  return [end](double) { return end; };
}

// A gambler stakes part of his wealth on each game's lying above some mean. If that is the true
// mean the bet is fair, and his wealth ever reaches 1 / risk with at most that risk (Ville's
// inequality). So the means at which he has grown so rich are too low. The best stake depends on
// the spread, so he splits his wealth among several.
class Gambler {
 public:
  // He bets on each value's distance from `edge`, on whose one side they all lie.
  Gambler(const Sample& sample, double edge, Sampling sampling) {
    constexpr std::size_t most_groups = 32;
    const std::size_t group_size = (sample.size() + most_groups - 1) / most_groups;
    // Counting each game as a part of its unit can only lower the wealth, as the log is concave.
    const auto unit = static_cast<double>(sampling.unit);
    for (auto next = sample.begin(); next != sample.end();) {
      const double first = std::abs(next->first - edge);
      double last = first, games = 0, excess = 0;
      for (std::size_t i = 0; i < group_size && next != sample.end(); ++i, ++next) {
        last = std::abs(next->first - edge);
        games += static_cast<double>(next->second) / unit;
        excess += static_cast<double>(next->second) / unit * (last - first);
      }
      // So can moving a group's games to its two ends, which saves time.
      const double at_last = last == first ? 0 : excess / (last - first);
      add(first, games - at_last);
      add(last, at_last);
    }
  }

  // The least mean distance that his wealth does not rule out.
  double least(double risk) const {
    if (!(sum_ > 0)) return 0;
    const auto gain = [&](double log_mean) {
      return log_wealth(std::exp(log_mean)) + std::log(risk);
    };
    const double near = std::log(sum_ / games_), far = near - 30;
    const double at_near = gain(near), at_far = gain(far);
    if (at_far <= 0) return 0;
    std::uintmax_t steps = 100;
    const auto is_close = [](double a, double b) { return std::abs(a - b) < 1e-13; };
    return std::exp(
        boost::math::tools::toms748_solve(gain, far, near, at_far, at_near, is_close, steps).first);
  }

 private:
  void add(double distance, double games) {
    if (games <= 0) return;
    games_at_.emplace_back(distance, games);
    games_ += games;
    sum_ += distance * games;
  }

  double log_wealth(double mean) const {
    double total = -infinity, stake = 1;
    // The parts of his wealth add up to 1. Stakes too small to have gained are left out.
    for (int k = 5; stake * games_ > 0.1; ++k) {
      double part = std::log(5.0 / (k * (k + 1)));
      for (const auto& [distance, games] : games_at_)
        part += games * std::log1p(stake * (distance / mean - 1));
      if (part > -infinity)
        total = std::max(total, part) + std::log1p(std::exp(-std::abs(total - part)));
      stake *= 0.7;
    }
    return total;
  }

  std::vector<std::pair<double, double>> games_at_;
  double games_ = 0, sum_ = 0;
};

// Ranks count from 1.
double at_rank(const Sample& sample, std::uint64_t rank) {
  auto entry = sample.begin();
  for (; rank > entry->second; ++entry) rank -= entry->second;
  return entry->first;
}

// The most games that are clearly fewer than half, plus one. 0 if even none is not.
std::uint64_t outer_rank(std::uint64_t games, Sampling sampling, double risk) {
  std::uint64_t safe = 0, unsafe = games / 2 + 1;
  while (unsafe - safe > 1) {
    const std::uint64_t rank = (safe + unsafe) / 2;
    (share_of(rank - 1, games, sampling).high(risk) <= 0.5 ? safe : unsafe) = rank;
  }
  return safe;
}

// Fisher's method: two independent tests reject together if the product of their risks is small
// enough. Every split of that product is covered, a step at a time.
double least_gap(const Statistic& a, const Statistic& b, double risk) {
  constexpr int steps = 12;
  const double step = boost::math::gamma_q_inv(2.0, risk, InDoubles()) / steps;
  double least = infinity;
  for (int i = 0; i < steps; ++i) {
    const double gap = a.low(std::exp(-step * (i + 1))) - b.high(std::exp(-step * (steps - i)));
    least = std::min(least, std::isnan(gap) ? -infinity : gap);
  }
  return least;
}

}  // namespace

std::uint64_t size_of(const Sample& sample) {
  std::uint64_t games = 0;
  for (const auto& [value, times] : sample) games += times;
  return games;
}

Estimate Statistic::interval(double confidence) const {
  return {value, low((1 - confidence) / 2), high((1 - confidence) / 2)};
}

Statistic share_of(std::uint64_t hits, std::uint64_t trials, Sampling sampling) {
  if (trials == 0 || sampling.sequential)
    return mean_of({{0, trials - hits}, {1, hits}}, {0, 1}, sampling);
  const auto yes = static_cast<double>(hits), no = static_cast<double>(trials - hits);
  const auto least = [unit = static_cast<double>(sampling.unit)](double some, double others,
                                                                 double risk) {
    if (some < unit) return 0.0;
    // A sum of parts of one has at most e times the tail of a sum of ones and zeros (Bentkus).
    return boost::math::ibeta_inv(std::floor(some / unit), std::ceil(others / unit) + 1,
                                  unit > 1 ? risk / std::numbers::e : risk, InDoubles());
  };
  return {yes / (yes + no), [=](double risk) { return least(yes, no, risk); },
          [=](double risk) { return 1 - least(no, yes, risk); }};
}

Statistic mean_of(const Sample& sample, Extent extent, Sampling sampling) {
  double sum = 0;
  for (const auto& [value, times] : sample) sum += value * static_cast<double>(times);
  if (size_of(sample) == 0) return {no_value, fixed_at(extent.floor), fixed_at(extent.ceiling)};
  if (std::isinf(sum)) return {sum, fixed_at(sum), fixed_at(sum)};
  const auto end_from = [&](double edge, double inward, double nearest) -> Statistic::End {
    // A value outside the extent shows that it is no bound.
    if (std::isinf(edge) || inward * (nearest - edge) < 0) return fixed_at(-inward * infinity);
    return [=, gambler = Gambler(sample, edge, sampling)](double risk) {
      return edge + inward * gambler.least(risk);
    };
  };
  return {sum / static_cast<double>(size_of(sample)),
          end_from(extent.floor, 1, sample.begin()->first),
          end_from(extent.ceiling, -1, sample.rbegin()->first)};
}

Statistic median_of(const Sample& sample, Extent extent, Sampling sampling) {
  const std::uint64_t games = size_of(sample);
  if (games == 0) return {no_value, fixed_at(extent.floor), fixed_at(extent.ceiling)};
  return {(at_rank(sample, (games + 1) / 2) + at_rank(sample, games / 2 + 1)) / 2,
          [=](double risk) {
            const std::uint64_t rank = outer_rank(games, sampling, risk);
            return rank > 0 ? at_rank(sample, rank) : extent.floor;
          },
          [=](double risk) {
            const std::uint64_t rank = outer_rank(games, sampling, risk);
            return rank > 0 ? at_rank(sample, games + 1 - rank)
                            : std::max(extent.ceiling, sample.rbegin()->first);
          }};
}

Estimate difference(const Statistic& a, const Statistic& b, double confidence) {
  if (std::isnan(a.value) || std::isnan(b.value)) return {no_value, -infinity, infinity};
  const double risk = (1 - confidence) / 2;
  return {a.value - b.value, least_gap(a, b, risk), 0 - least_gap(b, a, risk)};
}

Estimate share(std::uint64_t hits, std::uint64_t trials, double confidence) {
  return share_of(hits, trials).interval(confidence);
}

Estimate difference(const Estimate& a, const Estimate& b) {
  const double gap = a.value - b.value;
  if (std::isnan(gap)) return {no_value, -infinity, infinity};
  const auto both = [](double x, double y) { return std::sqrt(x * x + y * y); };
  return {gap, gap - both(a.value - a.low, b.high - b.value),
          gap + both(a.high - a.value, b.value - b.low)};
}

double normal_reach(double confidence) {
  return std::numbers::sqrt2 * boost::math::erf_inv(confidence, InDoubles());
}

void Histogram::add_unusual(std::uint64_t value, std::uint64_t times) {
  constexpr std::uint64_t first_large = 4096;
  if (value >= first_large) {
    large_[value] += times;
    return;
  }
  small_.resize(value + 1);
  small_[value] = times;
}

void Histogram::merge(const Histogram& other) {
  for (const auto& [value, times] : other.counts()) add(value, times);
}

std::vector<std::pair<std::uint64_t, std::uint64_t>> Histogram::counts() const {
  std::vector<std::pair<std::uint64_t, std::uint64_t>> all;
  for (std::size_t value = 0; value < small_.size(); ++value) {
    if (small_[value] != 0) all.emplace_back(value, small_[value]);
  }
  all.insert(all.end(), large_.begin(), large_.end());
  return all;
}

std::uint64_t Histogram::size() const {
  std::uint64_t total = 0;
  for (const auto& [value, times] : counts()) total += times;
  return total;
}

std::uint64_t Histogram::sum() const {
  std::uint64_t total = 0;
  for (const auto& [value, times] : counts()) total += value * times;
  return total;
}

std::uint64_t Histogram::above(std::uint64_t threshold) const {
  std::uint64_t total = 0;
  for (const auto& [value, times] : counts()) total += value > threshold ? times : 0;
  return total;
}

Sample Histogram::sample(std::uint64_t scale) const {
  Sample sample;
  for (const auto& [value, times] : counts())
    sample[static_cast<double>(value) / static_cast<double>(scale)] = times;
  return sample;
}

Estimate Histogram::mean(double confidence, double ceiling) const {
  return mean_of(sample(), {0, ceiling}).interval(confidence);
}

Estimate Histogram::median(double confidence) const {
  return median_of(sample(), {}).interval(confidence);
}

}  // namespace abax
