#include "abax/lab/result_columns.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace abax {
void add_result_counts(TextTable::Fields& row, const std::array<std::uint64_t, 4>& results,
                       const std::optional<std::array<std::uint64_t, 2>>& wins) {
  row.emplace_back("games", std::reduce(results.begin(), results.end()));
  for (std::size_t i = 0; i < results.size(); ++i) row.emplace_back(count_columns[i], results[i]);
  row.emplace_back("agent_wins", wins ? std::to_string((*wins)[0]) : "");
  row.emplace_back("opponent_wins", wins ? std::to_string((*wins)[1]) : "");
}

void add_ending_count(TextTable::Fields& row, const std::string& reason, std::uint64_t games) {
  row.emplace_back("ended_by_" + reason, games);
}

void add_estimate(TextTable::Fields& row, const std::string& measure, const Estimate& estimate) {
  const bool taken = std::count(count_columns.begin(), count_columns.end(), measure) > 0;
  const std::string name = taken ? measure + "_share" : measure;
  for (const auto& [ending, value] :
       {std::pair("", estimate.value), {"_low", estimate.low}, {"_high", estimate.high}})
    row.emplace_back(name + ending, std::isnan(estimate.value) ? "" : plain_number(value));
}

void insert_options(TextTable::Fields& row, const TextTable::Fields& options) {
  constexpr auto column = &TextTable::Field::column;
  TextTable::Fields named = options;
  for (TextTable::Field& option : named) {
    if (std::ranges::count(row, option.column, column) > 0) option.column.insert(0, "option_");
  }
  row.insert(std::ranges::find(row, "games", column), named.begin(), named.end());
}

}  // namespace abax
