#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "abax/engine/types.hpp"

namespace abax {

// Files are named a to z, which bounds the lattice.
constexpr int longest_side = 26;
constexpr std::size_t most_cells = std::size_t{longest_side} * longest_side;

class CellSet {
 public:
  class Iterator {
   public:
    Iterator(const CellSet* set, std::size_t at) : set_(set), at_(set->next_from(at)) {}
    Cell operator*() const { return cell_at(at_); }
    Iterator& operator++() {
      at_ = set_->next_from(at_ + 1);
      return *this;
    }
    bool operator!=(const Iterator& end) const { return at_ != end.at_; }

   private:
    const CellSet* set_;
    std::size_t at_;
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
  bool empty() const { return *this == CellSet{}; }
  bool within(const CellSet& whole) const { return (*this - whole).empty(); }
  bool meets(const CellSet& rest) const { return !(*this & rest).empty(); }
  int size() const {
    int total = 0;
    for (const std::uint64_t word : words_) total += std::popcount(word);
    return total;
  }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, past_end}; }

  CellSet& operator|=(const CellSet& rest) {
    for (std::size_t i = 0; i < words; ++i) words_[i] |= rest.words_[i];
    return *this;
  }
  CellSet& operator&=(const CellSet& rest) {
    for (std::size_t i = 0; i < words; ++i) words_[i] &= rest.words_[i];
    return *this;
  }
  CellSet& operator-=(const CellSet& rest) {
    for (std::size_t i = 0; i < words; ++i) words_[i] &= ~rest.words_[i];
    return *this;
  }
  friend CellSet operator|(CellSet a, const CellSet& b) { return a |= b; }
  friend CellSet operator&(CellSet a, const CellSet& b) { return a &= b; }
  friend CellSet operator-(CellSet a, const CellSet& b) { return a -= b; }
  friend auto operator<=>(const CellSet&, const CellSet&) = default;

 private:
  static constexpr std::size_t words = (most_cells + 63) / 64, past_end = words * 64;

  std::size_t next_from(std::size_t at) const {
    for (; at < past_end; at = (at | 63) + 1) {
      const std::uint64_t rest = words_[at / 64] >> at % 64;
      if (rest != 0) return at + std::countr_zero(rest);
    }
    return past_end;
  }

  std::array<std::uint64_t, words> words_{};
};

}  // namespace abax
