// Output for people: tables, figures and progress.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "abax/grammar/rules.hpp"
#include "abax/lab/statistics.hpp"

namespace abax::cli {

using Row = std::vector<std::string>;

// `alignment` has an `l` or an `r` for each column. The first row is ruled off as a heading.
void print_table(const std::vector<Row>& rows, std::string_view alignment);

// "52.1% (49.0-55.2)"
std::string percent_text(std::uint64_t hits, std::uint64_t trials);
// "223.4 (220.1-226.8)"
std::string estimate_text(const Estimate& estimate, int decimals = 1);
// "1,234,567"
std::string grouped(double number);
// "pessoi (cap=0, movement=step)"
std::string variant_name(const std::string& game, const Settings& settings);

// One line on a terminal's stderr, and nothing elsewhere.
class Progress {
 public:
  Progress(std::string label, std::uint64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(std::uint64_t done);
  double seconds() const;

 private:
  std::string label_;
  std::uint64_t total_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double shown_at_ = 0;
};

}  // namespace abax::cli
