#include "abax/api/summary.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <set>

#include "abax/api/text.hpp"
#include "abax/base/stopwatch.hpp"
#include "abax/base/text.hpp"
#include "abax/lab/design.hpp"
#include "abax/lab/result_columns.hpp"

namespace abax::api {
namespace {

// `[low, high]`, with null for an end that is unbounded.
Json interval_json(const Estimate& estimate) {
  // Rounded, since the last digits depend on the processor's mathematics library.
  const auto end = [](double x) {
    return std::isfinite(x) ? Json(std::stod(fmt::format("{:.6g}", x))) : Json();
  };
  return Json::array({end(estimate.low), end(estimate.high)});
}

// Lengths within 1% of one another count as the longest of them, which keeps the list short.
Json lengths_json(const Histogram& plies, Sampling sampling) {
  std::vector<std::pair<std::uint64_t, std::uint64_t>> counts;
  std::uint64_t shortest = 0;
  for (const auto& [length, games] : plies.counts()) {
    if (counts.empty() || length - shortest > shortest / 100) {
      counts.emplace_back();
      shortest = length;
    }
    counts.back() = {length, counts.back().second + games};
  }
  return {{"counts", counts}, {"unit", sampling.unit}, {"sequential", sampling.sequential}};
}

// "223.4 (220.1-226.8)", or for games that were cut off "at least 223.4 (220.1 or more)"
std::string average_text(const Json& summary, const char* key, int decimals) {
  const auto text = [&](const Json& x) {
    // An interval's end has six digits.
    return fmt::format("{:.{}f}", x.get<double>(), x < 10'000 ? decimals : 0);
  };
  if (!summary.contains(key)) return "not counted";
  const Json &value = summary.at(key), &ends = summary.at("intervals").at(key);
  if (!ends.at(1).is_null())
    return fmt::format("{} ({}-{})", text(value), text(ends[0]), text(ends[1]));
  return fmt::format("{}{} ({} or more)", summary.at("lengths_cut_off") == true ? "at least " : "",
                     text(value), text(ends[0]));
}

// The seats that win together with this one, which is among them.
std::vector<std::size_t> team_in(const Json& summary, std::size_t seat) {
  for (const Json& team : summary.value("teams", Json::array())) {
    if (std::count(team.begin(), team.end(), seat) > 0) return team.get<std::vector<std::size_t>>();
  }
  return {seat};
}

// Whether the count is one of that game's own. Partners share the count of the first of them.
bool shows(const Json& summary, std::size_t column) {
  if (column >= most_players) return summary.contains(count_columns[column]);
  return column < summary.at("sides").size() && team_in(summary, column).at(0) == column;
}

// The places in `count_columns` that any of the games shows.
std::vector<std::size_t> shown_counts(const std::vector<Json>& summaries) {
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < count_columns.size(); ++i) {
    if (std::ranges::any_of(summaries, [&](const Json& one) { return shows(one, i); }))
      columns.push_back(i);
  }
  return columns;
}

bool has_count(const Json& summary, std::size_t column) {
  return column < most_players ? column < summary.at("sides").size() : shows(summary, column);
}

// "first (attackers) wins" or "first and third win", as far as the games agree.
std::string count_label(const std::vector<Json>& summaries, std::size_t column, bool with_names) {
  if (column >= most_players) return count_columns[column];
  const auto label_in = [&](const Json& summary, bool named) {
    Row seats;
    for (const std::size_t seat : team_in(summary, column)) {
      const std::string name = summary.at("sides").at(seat).get<std::string>();
      seats.emplace_back(name_of(win_for(player_at(std::min(seat, most_players)))));
      if (named && name != seats.back()) seats.back() += fmt::format(" ({})", name);
    }
    return listed(seats, "and") + (seats.size() == 1 ? " wins" : " win");
  };
  for (const bool named : {with_names, false}) {
    std::set<std::string> labels;
    for (const Json& summary : summaries) {
      if (has_count(summary, column)) labels.insert(label_in(summary, named));
    }
    if (labels.size() == 1) return *labels.begin();
  }
  return fmt::format("{} wins", name_of(win_for(player_at(column))));
}

}  // namespace

Json summary_json(const std::string& name, const Game& game, const MatchPlan& plan,
                  const Tally& tally, const SummaryExtras& extras) {
  const Rules& rules = game.rules();
  const MatchEstimates estimates(rules, plan, tally);
  const auto interval_of = [&](std::uint64_t games) {
    return interval_json(estimates.share(games));
  };
  const Teams teams(rules);
  Json json{{"game", name},
            {"options", settings_json(changed_options(rules))},
            {"players", teams.players()},
            {"games", tally.games()}};
  Json intervals;
  const NamedCounts counts = named_counts(tally.results, teams);
  for (const char* column : count_columns) {
    if (!counts.contains(column)) continue;
    json[column] = counts.at(column);
    intervals[column] = interval_of(counts.at(column));
  }
  for (const Player side : rules.seats())
    json["wins_by_seat"].push_back(tally.results.won_by(side, teams));
  for (const auto& [key, estimate] : {std::pair("mean_plies", estimates.mean_plies),
                                      {"median_plies", estimates.median_plies},
                                      {"mean_turns", estimates.mean_turns},
                                      {"median_turns", estimates.median_turns},
                                      {"mean_captures", estimates.mean_captures}}) {
    json[key] = estimate.value;
    intervals[key] = interval_json(estimate);
  }
  json["lengths_cut_off"] = estimates.lengths_cut_off;
  json["distinct_games"] = tally.distinct ? Json(*tally.distinct) : Json();

  Json endings = extras.endings, ending_intervals = Json::object(), caps = Json::object();
  for (std::size_t i = 0; i < tally.endings.size(); ++i) {
    if (tally.endings[i] == 0) continue;
    // A rule may be called `resignation` too.
    const std::string reason = reason_name(rules, i);
    endings[reason] = endings.value(reason, std::uint64_t{0}) + tally.endings[i];
  }
  std::uint64_t capped = 0;
  for (const auto& [reason, count] : endings.items()) {
    ending_intervals[reason] = interval_of(count.get<std::uint64_t>());
    if (!estimates.caps.contains(reason)) continue;
    caps[reason] = estimates.caps.at(reason);
    capped += count.get<std::uint64_t>();
  }
  json.update({{"endings", endings}, {"agents", Json::array()}, {"intervals", intervals}});
  for (std::size_t i = 0; i < plan.agents.size(); ++i) {
    json["agents"].push_back({{"spec", plan.agents[i].text()},
                              {"wins", tally.wins[i]},
                              {"nodes", tally.nodes[i]},
                              {"interval", interval_of(tally.wins[i])}});
    if (plan.agents.size() <= teams.players()) continue;
    // They have taken turns at the one seat, so each has its own games.
    const std::uint64_t own = (tally.games() + plan.agents.size() - 1 - i) / plan.agents.size();
    const Sampling apart{(estimates.sampling.unit + 1) / 2, estimates.sampling.sequential};
    json["agents"].back().update(
        {{"games", own},
         {"interval", interval_json(share_of(tally.wins[i], own, apart).interval())}});
  }
  json.update({{"ending_intervals", ending_intervals},
               {"capped", {{"caps", caps}, {"games", capped}, {"interval", interval_of(capped)}}},
               {"sides", rules.sides},
               {"engine", game.engine_name()}});
  for (std::size_t team = 0; teams.count() < teams.players() && team < teams.count(); ++team) {
    Json& seats = json["teams"].emplace_back();
    for (const Player side : rules.seats()) {
      if (teams.number_of(side) == team) seats.push_back(index_of(side));
    }
  }
  if (!plan.agents.empty()) json.update({{"seed", plan.seed}, {"max_plies", plan.max_plies}});
  if (!plan.openings.empty()) json["openings"] = plan.openings_played();
  if (extras.lengths) json["lengths"] = lengths_json(tally.plies, estimates.sampling);
  return json;
}

Json play_and_sum_up(Front& front, const std::string& name, const Game& game, const MatchPlan& plan,
                     bool lengths, const std::function<void(const PlayedGame&)>& record,
                     const std::function<void()>& after_chunk) {
  const Stopwatch clock;
  Tally tally;
  const auto summary = [&] { return summary_json(name, game, plan, tally, {.lengths = lengths}); };
  const auto progress = [&](const Tally& so_far) {
    if (after_chunk) after_chunk();
    if (front.time_limit > 0) tally = so_far;
    const double part = static_cast<double>(so_far.games()) / static_cast<double>(plan.games);
    front.progress(name, so_far.games(), part,
                   [&] { return summary_json(name, game, plan, so_far, {.lengths = lengths}); });
  };
  // Training is not on the clock.
  if (front.time_limit > 0 && !train_agents(game, plan.agents, front.interruption))
    throw Interrupted();
  try {
    tally = play_match(game, plan, {progress, record, front.deadline()});
  } catch (const Interrupted&) {
    if (tally.games() == 0) throw;
  }
  const double seconds = clock.seconds();
  Json json = summary();
  json["seconds"] = seconds;
  return json;
}

std::string share_text(const Json& summary, const Json& games, const Json& interval, int decimals) {
  const auto percent = [&](double part) { return fmt::format("{:.{}f}", 100 * part, decimals); };
  std::string text = percent(games.get<double>() / summary.at("games").get<double>()) + "%";
  if (interval.is_null()) return text;
  return fmt::format("{} ({}-{})", text, percent(interval.at(0).get<double>()),
                     percent(interval.at(1).get<double>()));
}

std::vector<std::string> keys_in(const std::vector<Json>& summaries, const char* pointer) {
  Json all = Json::object();
  for (const Json& summary : summaries) all.update(summary.at(Json::json_pointer(pointer)));
  std::vector<std::string> keys;
  for (const auto& [key, value] : all.items()) keys.push_back(key);
  return keys;
}

std::string title_of(const Json& summary) {
  return summary.value("title", variant_name(summary.at("game").get<std::string>(),
                                             settings_from(summary.at("options"))));
}

std::string agents_text(const Json& summary) {
  Row agents;
  for (const Json& agent : summary.at("agents"))
    agents.push_back(agent.at("spec").get<std::string>());
  if (agents.empty()) return "Recorded games";
  if (agents.size() > 1) return fmt::to_string(fmt::join(agents, " against "));
  return agents[0] + (summary.at("sides").size() == 1 ? " alone" : " against itself");
}

std::string results_text(const Json& summary) {
  const std::vector<Json> alone(1, summary);
  std::vector<Row> rows{{"", "games", "share (95% interval)"}};
  const auto share = [&](const std::string& label, const Json& of, const Json& games,
                         const Json& interval) {
    rows.push_back(
        {label, with_commas(games.get<std::uint64_t>()), share_text(of, games, interval)});
  };
  // First, since such games say little of who was ahead.
  if (const auto caps = keys_in(alone, "/capped/caps"); !caps.empty()) {
    share(fmt::format("cut short by the rules ({})", fmt::join(caps, ", ")), summary,
          summary.at("capped").at("games"), summary.at("capped").at("interval"));
  }
  for (const std::size_t column : shown_counts(alone)) {
    std::string label = count_label(alone, column, true);
    if (label == "unfinished" && summary.value("max_plies", Json()).is_number())
      label += fmt::format(" at {} plies", with_commas(summary["max_plies"].get<std::uint64_t>()));
    const char* key = count_columns[column];
    if (has_count(summary, column))
      share(label, summary, summary.at(key), summary.at("intervals").at(key));
  }
  if (!summary.at("endings").empty()) rows.emplace_back();
  for (const auto& [reason, games] : summary.at("endings").items())
    share("ended by " + reason, summary, games,
          summary.at("ending_intervals").value(reason, Json()));
  if (const Json& agents = summary.at("agents"); agents.size() > 1) {
    rows.emplace_back();
    for (const Json& agent : agents) {
      const std::string label = agent.at("spec").get<std::string>() + " wins";
      if (agent.value("games", 1) == 0)
        rows.push_back({label, "", ""});
      else
        share(label, agent.contains("games") ? agent : summary, agent.at("wins"),
              agent.at("interval"));
    }
  }
  rows.emplace_back();
  for (const auto& [label, key, decimals] : {std::tuple("mean plies", "mean_plies", 1),
                                             {"median plies", "median_plies", 0},
                                             {"mean turns", "mean_turns", 1},
                                             {"median turns", "median_turns", 0},
                                             {"mean captures", "mean_captures", 2}})
    rows.push_back({label, "", average_text(summary, key, decimals)});
  return table_text(rows, "lrr");
}

std::string comparison_text(const std::vector<Json>& summaries) {
  const std::vector<std::size_t> columns = shown_counts(summaries);
  std::vector<Row> rows{{"game", "agent"}};
  for (const std::size_t column : columns) rows[0].push_back(count_label(summaries, column, false));
  rows[0].insert(rows[0].end(), {"mean plies", "mean turns", "captures", "endings"});
  for (const Json& summary : summaries) {
    Row agents, endings;
    for (const Json& agent : summary.at("agents"))
      agents.push_back(agent.at("spec").get<std::string>());
    for (const auto& [reason, games] : summary.at("endings").items()) {
      const double percent = 100 * games.get<double>() / summary.at("games").get<double>();
      endings.push_back(
          fmt::format("{} {}%", reason, percent < 1 ? "<1" : fmt::format("{:.0f}", percent)));
    }
    Row& row =
        rows.emplace_back(Row{title_of(summary), fmt::to_string(fmt::join(agents, " against "))});
    for (const std::size_t column : columns) {
      const char* key = count_columns[column];
      row.push_back(has_count(summary, column)
                        ? share_text(summary, summary.at(key), summary.at("intervals").at(key), 0)
                        : "");
    }
    row.insert(
        row.end(),
        {average_text(summary, "mean_plies", 0), average_text(summary, "mean_turns", 0),
         average_text(summary, "mean_captures", 1), fmt::to_string(fmt::join(endings, ", "))});
  }
  return table_text(rows, "ll" + std::string(columns.size(), 'r') + "rrrl");
}

}  // namespace abax::api
