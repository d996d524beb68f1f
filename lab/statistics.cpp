#include "abax/lab/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <limits>

namespace abax {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

double lower_share(double hits, double trials, double confidence) {
  if (hits == 0) return 0;
  const double z = normal_reach(confidence);
  const double wilson =
      (hits + z * z / 2 - z * std::sqrt(hits * (trials - hits) / trials + z * z / 4)) /
      (trials + z * z);
  if (hits > 3) return wilson;
  return std::min(wilson,
                  quantile(boost::math::chi_squared(2 * hits), 1 - confidence) / 2 / trials);
}

}  // namespace

double normal_reach(double confidence) {
  return quantile(boost::math::normal(), (1 + confidence) / 2);
}

Estimate share(std::uint64_t hits, std::uint64_t trials, double confidence) {
  if (trials == 0) return {no_value, 0, 1};
  const auto k = static_cast<double>(hits), n = static_cast<double>(trials);
  return {k / n, lower_share(k, n, confidence), 1 - lower_share(n - k, n, confidence)};
}

Estimate difference(const Estimate& a, const Estimate& b) {
  const double gap = a.value - b.value;
  if (std::isnan(gap)) return {no_value, -infinity, infinity};
  const auto both = [](double x, double y) { return std::sqrt(x * x + y * y); };
  return {gap, gap - both(a.value - a.low, b.high - b.value),
          gap + both(a.high - a.value, b.value - b.low)};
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

Estimate Histogram::mean(double confidence) const {
  const auto n = static_cast<double>(size());
  if (n == 0) return {no_value, -infinity, infinity};
  const double centre = static_cast<double>(sum()) / n;
  if (n == 1) return {centre, -infinity, infinity};
  double squares = 0;
  for (const auto& [value, times] : counts()) {
    const double deviation = static_cast<double>(value) - centre;
    squares += deviation * deviation * static_cast<double>(times);
  }
  const double reach = quantile(boost::math::students_t(n - 1), (1 + confidence) / 2) *
                       std::sqrt(squares / (n - 1) / n);
  return {centre, std::max(0.0, centre - reach), centre + reach};
}

// Ranks count from 1.
double Histogram::at_rank(std::uint64_t rank) const {
  if (rank == 0) return -infinity;
  for (const auto& [value, times] : counts()) {
    if (rank <= times) return static_cast<double>(value);
    rank -= times;
  }
  return infinity;
}

Estimate Histogram::median(double confidence) const {
  const std::uint64_t n = size();
  if (n == 0) return {no_value, -infinity, infinity};
  // The highest rank below which the median lies with at most half of the risk.
  const boost::math::binomial below(static_cast<double>(n), 0.5);
  std::uint64_t safe = 0, unsafe = n / 2 + 1;
  while (unsafe - safe > 1) {
    const std::uint64_t rank = (safe + unsafe) / 2;
    (cdf(below, static_cast<double>(rank - 1)) <= (1 - confidence) / 2 ? safe : unsafe) = rank;
  }
  return {(at_rank((n + 1) / 2) + at_rank(n / 2 + 1)) / 2, at_rank(safe), at_rank(n + 1 - safe)};
}

}  // namespace abax
