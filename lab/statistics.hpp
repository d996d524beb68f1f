// Estimates with confidence intervals. Sums are integers, so merging in any order is exact.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace abax {

constexpr double usual_confidence = 0.95;

// Without data the value is not a number. An end that the data cannot bound is infinite.
struct Estimate {
  double value = 0, low = 0, high = 0;
};

// A share, by Wilson's score interval. Within three of either extreme, where that covers too
// seldom, the near end is the exact Poisson bound (Brown, Cai and DasGupta 2001).
Estimate share(std::uint64_t hits, std::uint64_t trials, double confidence = usual_confidence);

// How often each whole number has occurred.
class Histogram {
 public:
  void add(std::uint64_t value, std::uint64_t times = 1) {
    if (value < small_.size()) {
      small_[value] += times;
    } else {
      add_unusual(value, times);
    }
  }
  void merge(const Histogram& other);

  // In order of value, without zeros.
  std::vector<std::pair<std::uint64_t, std::uint64_t>> counts() const;
  std::uint64_t size() const;
  std::uint64_t sum() const;
  std::uint64_t above(std::uint64_t value) const;
  // By Student's t.
  Estimate mean(double confidence = usual_confidence) const;
  // By order statistics, so with no assumption about the distribution.
  Estimate median(double confidence = usual_confidence) const;

 private:
  void add_unusual(std::uint64_t value, std::uint64_t times);
  double at_rank(std::uint64_t rank) const;

  std::vector<std::uint64_t> small_;
  std::map<std::uint64_t, std::uint64_t> large_;
};

// `a` less `b`, from independent samples, by recovering each variance from its interval (Newcombe
// 1998; Zou and Donner 2008). It has the confidence of the two intervals.
Estimate difference(const Estimate& a, const Estimate& b);

// The standard normal quantile that leaves `confidence` in the middle.
double normal_reach(double confidence);

}  // namespace abax
