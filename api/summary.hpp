// The summary of some games, as JSON, and the tables that are made from summaries.
#pragma once

#include "abax/api/front.hpp"

namespace abax::api {

struct SummaryExtras {
  std::map<std::string, std::uint64_t> endings = {};  // in place of the tally's
  bool lengths = false;                               // as the survival figure needs them
};

// `name` is what the user called the game. Games that people played have a plan without agents.
Json summary_json(const std::string& name, const Game& game, const MatchPlan& plan,
                  const Tally& tally, const SummaryExtras& extras = {});

// Plays a match, tells the front of its progress, and sums it up with its `seconds`. At the
// front's time limit, it sums up the games that are finished.
Json play_and_sum_up(Front& front, const std::string& name, const Game& game, const MatchPlan& plan,
                     bool lengths = false,
                     const std::function<void(const PlayedGame&)>& record = {},
                     const std::function<void()>& after_chunk = {});

// "52.1% (49.0-55.2)", for so many of its games. An ending that never came has no interval.
std::string share_text(const Json& summary, const Json& games, const Json& interval,
                       int decimals = 1);
// The keys of one object, such as "/endings", over all of the summaries.
std::vector<std::string> keys_in(const std::vector<Json>& summaries, const char* pointer);
// Its `title` if it has been given one, or else its game and options.
std::string title_of(const Json& summary);
// "greedy against itself", or "mcts against random"
std::string agents_text(const Json& summary);
// A table of its results, endings and lengths.
std::string results_text(const Json& summary);
// A line for each.
std::string comparison_text(const std::vector<Json>& summaries);

}  // namespace abax::api
