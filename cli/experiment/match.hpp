#pragma once

#include "abax/cli/arguments.hpp"
#include "abax/cli/output.hpp"

namespace abax::cli {

// Plays a match, with a line of progress on a terminal.
Tally play_with_progress(const std::string& label, const Game& game, const MatchPlan& plan,
                         const MatchCallbacks& callbacks = {});

// Results, endings and lengths with their intervals. `unfinished` heads the row of those games.
using Counts = std::vector<std::pair<std::string, std::uint64_t>>;
void print_tally(const Rules& rules, const MatchPlan& plan, const Tally& tally,
                 const std::string& unfinished, const Counts& endings, const Counts& wins = {});

// The heading and the rows of a table that sets matches side by side.
Row comparison_heading();
Row comparison_row(const std::string& name, const Game& game, const MatchPlan& plan,
                   const Tally& tally);
constexpr std::string_view comparison_alignment = "llrrrrrrl";

}  // namespace abax::cli
