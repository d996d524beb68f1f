// Output for people: tables, figures and progress.
#pragma once

#include <string>
#include <vector>

#include "abax/base/stopwatch.hpp"
#include "abax/grammar/rules/rules.hpp"
#include "abax/lab/statistics.hpp"

namespace abax::cli {

using Row = std::vector<std::string>;

// `alignment` has an `l` or an `r` for each column. The first row is ruled off as a heading.
void print_table(const std::vector<Row>& rows, std::string_view alignment);

// "52.1% (49.0-55.2)"
std::string percent_text(const Estimate& part);
// "223.4 (220.1-226.8)", or for games that were cut off "at least 223.4 (220.1 or more)"
std::string estimate_text(const Estimate& estimate, int decimals, bool cut_off);
// "1,234,567"
std::string grouped(double number);
// "pessoi (cap=0, movement=step)"
std::string variant_name(const std::string& game, const Settings& settings);

// "40 s", "12 min" or "2.5 h"
std::string duration_text(double seconds);

// One changing line on a terminal's stderr.
class Progress {
 public:
  enum class InLogs : bool { silent, now_and_then };

  explicit Progress(std::string label, InLogs in_logs = InLogs::silent);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // `part` is the share of the work that is done.
  void show(std::uint64_t games, double part);

 private:
  std::string label_;
  InLogs in_logs_;
  bool on_terminal_;
  Stopwatch clock_;
  double shown_at_ = 0;
};

}  // namespace abax::cli
