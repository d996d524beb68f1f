// Random numbers that are the same on every processor and standard library.
#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace abax {

// The finaliser of SplitMix64 (Steele, Lea and Flood 2014): a bijection that spreads every bit.
constexpr std::uint64_t scrambled(std::uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

constexpr std::uint64_t golden_gamma = 0x9e3779b97f4a7c15;

// Folds one more value into a seed or a hash.
constexpr std::uint64_t combined(std::uint64_t seed, std::uint64_t value) {
  return scrambled(scrambled(seed + golden_gamma) + value);
}

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(scrambled(seed)) {}

  std::uint64_t next() { return scrambled(state_ += golden_gamma); }

  // Exactly uniform on [0, count), by Lemire's multiply and reject.
  std::size_t below(std::size_t count) {
    const auto bound = static_cast<std::uint32_t>(count);
    for (;;) {
      const std::uint64_t product = (next() >> 32) * bound;
      const auto low = static_cast<std::uint32_t>(product);
      if (low >= bound || low >= -bound % bound) return product >> 32;
    }
  }

  bool chance(double probability) {
    return static_cast<double>(next() >> 11) * 0x1p-53 < probability;
  }

  template <class T>
  void shuffle(std::span<T> items) {
    for (std::size_t n = items.size(); n > 1; --n) std::swap(items[n - 1], items[below(n)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace abax
