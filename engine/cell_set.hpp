#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <functional>

#include "abax/engine/types.hpp"

namespace abax {

// Files are named a to z, which bounds the lattice.
constexpr int longest_side = 26;
constexpr std::size_t most_cells = std::size_t{longest_side} * longest_side;

class CellSet {
 public:
  class Iterator {
   public:
    Iterator() = default;
    explicit Iterator(const CellSet* set) : set_(set), rest_(set->words_[0]) { skip_empty_words(); }
    Cell operator*() const { return cell_at(64 * word_ + std::countr_zero(rest_)); }
    Iterator& operator++() {
      rest_ &= rest_ - 1;
      skip_empty_words();
      return *this;
    }
    bool operator!=(const Iterator& end) const { return rest_ != end.rest_; }

   private:
    void skip_empty_words() {
      while (rest_ == 0 && ++word_ < words) rest_ = set_->words_[word_];
    }

    const CellSet* set_ = nullptr;
    std::size_t word_ = 0;
    std::uint64_t rest_ = 0;
  };

  CellSet() = default;
  explicit CellSet(Cell cell) { insert(cell); }

  // `Cell::none` is in no set.
  void insert(Cell cell) {
    if (cell != Cell::none) words_[index_of(cell) / 64] |= std::uint64_t{1} << index_of(cell) % 64;
  }
  bool contains(Cell cell) const {
    return cell != Cell::none && (words_[index_of(cell) / 64] >> index_of(cell) % 64 & 1) != 0;
  }
  bool empty() const {
    std::uint64_t all = 0;
    for (const std::uint64_t word : words_) all |= word;
    return all == 0;
  }
  bool within(const CellSet& whole) const { return (*this - whole).empty(); }
  bool meets(const CellSet& rest) const { return !(*this & rest).empty(); }
  int size() const {
    int total = 0;
    for (const std::uint64_t word : words_) total += word != 0 ? std::popcount(word) : 0;
    return total;
  }
  // Its first cell alone, if it has any.
  CellSet first() const { return empty() ? CellSet() : CellSet(*begin()); }
  Iterator begin() const { return Iterator(this); }
  Iterator end() const { return {}; }

  friend CellSet operator|(const CellSet& a, const CellSet& b) { return {a, b, std::bit_or()}; }
  friend CellSet operator&(const CellSet& a, const CellSet& b) { return {a, b, std::bit_and()}; }
  friend CellSet operator-(const CellSet& a, const CellSet& b) {
    return {a, b, [](std::uint64_t x, std::uint64_t y) { return x & ~y; }};
  }
  CellSet& operator|=(const CellSet& rest) { return *this = *this | rest; }
  CellSet& operator&=(const CellSet& rest) { return *this = *this & rest; }
  CellSet& operator-=(const CellSet& rest) { return *this = *this - rest; }
  friend auto operator<=>(const CellSet&, const CellSet&) = default;

 private:
  // An even number, so that compilers work on two at a time.
  static constexpr std::size_t words = (most_cells + 127) / 128 * 2;

  template <class Operation>
  CellSet(const CellSet& a, const CellSet& b, Operation operation) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < words; ++i) words_[i] = operation(a.words_[i], b.words_[i]);
  }

  std::array<std::uint64_t, words> words_{};
};

}  // namespace abax
