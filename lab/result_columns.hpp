// The columns of a study's results.csv, which any other table of matches shares.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "abax/lab/text_table.hpp"

namespace abax {

// By `Result`. A summary has the same names.
inline constexpr std::array count_columns{"first_wins", "second_wins", "draws", "unfinished"};

// `games`, a count for each `Result`, and then a pairing's `agent_wins` and `opponent_wins`.
void add_result_counts(TextTable::Fields& row, const std::array<std::uint64_t, 4>& results,
                       const std::optional<std::array<std::uint64_t, 2>>& wins);
// `ended_by_REASON`
void add_ending_count(TextTable::Fields& row, const std::string& reason, std::uint64_t games);
// `NAME`, `NAME_low` and `NAME_high`. Where a count has the name, the share is `NAME_share`.
void add_estimate(TextTable::Fields& row, const std::string& measure, const Estimate& estimate);
// Puts each option before `games`, as `option_NAME` if another column has its name.
void insert_options(TextTable::Fields& row, const TextTable::Fields& options);

}  // namespace abax
