// A table of text, written for a browser, a spreadsheet or LaTeX. Text stays text in each.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "abax/lab/statistics.hpp"

namespace abax::study {

struct TextTable {
  using Row = std::vector<std::string>;

  Row heading;
  std::vector<Row> rows = {};
  std::size_t text_columns = 1;  // the rest hold figures, and are set to the right
  std::map<std::pair<std::size_t, std::size_t>, Estimate> estimates = {};  // by row and column

  // Adds to a row an estimate, and its text for people.
  void add(std::size_t row, const Estimate& estimate, std::string text);

  std::string html() const;
  std::string csv() const;
  // CSV that Excel reads as UTF-8, with three columns of plain numbers for each estimate.
  std::string spreadsheet() const;
  // A `longtable` with the rules of `booktabs`.
  std::string latex(const std::string& caption) const;
};

// Without an exponent or trailing zeros. Empty for no value or no bound.
std::string plain_number(double value);

}  // namespace abax::study
