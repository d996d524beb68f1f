// Reads `[wear]`: how worn some lines and cells of a real board are.
#pragma once

#include <vector>

#include "abax/study/plan/study.hpp"
#include "abax/study/read/document.hpp"

namespace abax::study {

class ObservedWear {
 public:
  explicit ObservedWear(const Entry& top);

  void meet(const Board& board);
  // Throws an `Error` for a place that was on none of the boards.
  std::vector<WornPlace> places() const;

 private:
  void read(const Entry& table, bool of_lines);

  std::vector<WornPlace> places_;
  std::vector<const Entry*> unseen_;  // by place, or null once a board has had it
};

}  // namespace abax::study
