// `abax match` and `abax compare`
#include "abax/cli/experiment/match.hpp"

#include <fmt/format.h>

#include "abax/base/signals.hpp"
#include "abax/base/text.hpp"
#include "abax/cli/commands.hpp"
#include "abax/lab/design.hpp"
#include "abax/records/openings.hpp"
#include "abax/records/writer.hpp"

namespace abax::cli {
namespace {

struct MatchArguments : CommonArguments, StartArguments {
  std::vector<std::string> games, agents;
  std::uint64_t game_count = 0, seed = 1;  // 0 if not given
  std::uint32_t max_plies = default_max_plies;
  int threads = 0;
  std::string openings, records;
  bool force = false;
};

void declare(Command& command, MatchArguments& own, std::size_t most_agents) {
  command.agents(own.agents, most_agents)
      .number("--games", own.game_count, 1, 1'000'000'000'000,
              "How many games; else 100, or enough for --openings")
      .number("--max-plies", own.max_plies, 1, largest_max_plies, "Stop a game here, as unfinished")
      .seed(own.seed)
      .threads(own.threads)
      .start(own)
      .text("--openings", own.openings, "FILE",
            "Start from each of these records in turn, with each agent in each seat")
      .excludes("--position")
      .excludes("--moves")
      .text("--records", own.records, "FILE", "Write each game to this file, as JSON Lines")
      .force(own.force)
      .common(own);
}

std::vector<AgentSpec> agents_in(const MatchArguments& arguments) {
  return {arguments.agents.begin(), arguments.agents.end()};
}

// ", from 12 openings"
std::string start_text(const MatchPlan& plan) {
  if (plan.openings.empty()) return "";
  return plan.openings.size() == 1 ? ", from the given start"
                                   : ", from " + counted(plan.openings_played(), "opening");
}

void print_summary(const std::string& name, const Game& game, const MatchPlan& plan,
                   const Tally& tally, double seconds) {
  const Rules& rules = game.rules();
  const std::uint64_t games = tally.games();
  fmt::print("{}: {} games, {} against {}{}, seed {}, {} engine, {:.2f} s\n\n",
             variant_name(name, changed_options(rules)), grouped(static_cast<double>(games)),
             plan.agents[0].text(), plan.agents.size() == 1 ? "itself" : plan.agents[1].text(),
             start_text(plan), plan.seed, game.engine_name(), seconds);
  Counts endings, wins;
  for (std::size_t i = 0; i < tally.endings.size(); ++i) {
    if (tally.endings[i] > 0) endings.emplace_back(reason_name(rules, i), tally.endings[i]);
  }
  for (std::size_t i = 0; plan.agents.size() == 2 && i < 2; ++i)
    wins.emplace_back(plan.agents[i].text(), tally.wins[i]);
  print_tally(rules, plan, tally, fmt::format("unfinished at {} plies", grouped(plan.max_plies)),
              endings, wins);
}

// The matches of one command, with their openings and their file of records.
class Session {
 public:
  explicit Session(const MatchArguments& arguments) : arguments_(arguments) {
    if (!arguments.openings.empty()) {
      std::ifstream file = open_records(arguments.openings);
      openings_ = book_.emplace(file, arguments.openings).openings();
    } else if (const Opening start = arguments.opening();
               arguments.position || !start.moves.empty()) {
      openings_ = {start};
    }
    if (!arguments.records.empty())
      records_.emplace(arguments.records, arguments.force,
                       std::vector<std::filesystem::path>{arguments.openings});
  }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() {
    if (const std::string kept = records_ ? records_->kept() : ""; !kept.empty())
      std::fprintf(stderr, "Stopped. %s.\n", kept.c_str());
  }

  Rules rules_of(const std::string& name, const std::vector<AgentSpec>& agents) const {
    Settings settings = arguments_.parsed_settings();
    if (book_) settings = book_->settings_for(load_rules(name, settings).description, settings);
    return load_rules(name, settings, evaluations_of(agents));
  }

  void check_start(const std::string& name, const Rules& rules) const {
    if (const std::string doubt = book_ ? book_->doubt(rules) : ""; !doubt.empty())
      print_notice(doubt);
    // A match checks its own openings, but a later game's fault should not wait for earlier games.
    if (arguments_.games.size() == 1 || openings_.empty()) return;
    try {
      read_openings(Game(rules, {EngineChoice::interpreter}), openings_);
    } catch (const Error& fault) {
      throw Error(fmt::format("{}: {}", printable(name), fault.cause()));
    }
  }

  MatchPlan plan_for(const Game& game, const std::vector<AgentSpec>& agents) const {
    MatchPlan plan{agents,
                   arguments_.game_count,
                   arguments_.seed,
                   arguments_.max_plies,
                   arguments_.threads,
                   read_openings(game, openings_)};
    if (plan.games == 0) plan.games = book_ ? openings_.size() * agents.size() : MatchPlan().games;
    return plan;
  }

  // Prints the summary if JSON was asked for.
  std::pair<Tally, double> play(const std::string& name, const Game& game, const MatchPlan& plan) {
    const Stopwatch clock;
    const Tally tally =
        records_ ? play_and_record(name, game, plan) : play_with_progress(name, game, plan);
    const double seconds = clock.seconds();
    if (arguments_.json) {
      Json summary = summary_json(name, game, plan, tally);
      summary["seconds"] = seconds;
      fmt::print("{}\n", line_of(summary));
      std::fflush(stdout);
    }
    return {tally, seconds};
  }

  void finish(const MatchPlan& plan) {
    if (records_) records_->finish();
    const std::uint64_t round = openings_.size() * plan.agents.size();
    if (book_ && plan.games % round != 0) {
      print_notice(fmt::format(
          "the openings were not played equally often; give --games a multiple of {}", round));
    }
  }

 private:
  Tally play_and_record(const std::string& name, const Game& game, const MatchPlan& plan) {
    const StopOnSignal signals;
    const RecordWriter writer(GameSource::named(name), game, arguments_.records);
    return play_with_progress(
        name, game, plan,
        {.progress = [&](const Tally&) { records_->flush(); },
         .record = [&](const PlayedGame& played) { records_->add(writer.line(plan, played)); },
         .interruption = {.stop = StopOnSignal::flag()}});
  }

  const MatchArguments& arguments_;
  std::optional<OpeningBook> book_;
  std::vector<Opening> openings_;
  std::optional<RecordFile> records_;
};

int match(const MatchArguments& arguments) {
  const std::string& name = arguments.games[0];
  Session session(arguments);
  const Game game(session.rules_of(name, agents_in(arguments)), arguments.engine_request());
  session.check_start(name, game.rules());
  const MatchPlan plan = session.plan_for(game, agents_in(arguments));
  const auto [tally, seconds] = session.play(name, game, plan);
  session.finish(plan);
  if (!arguments.json) print_summary(name, game, plan, tally, seconds);
  return 0;
}

int compare(const MatchArguments& arguments) {
  const std::vector<AgentSpec> agents = agents_in(arguments);
  Session session(arguments);
  // Every game is checked before any is played.
  std::vector<Rules> all_rules;
  all_rules.reserve(arguments.games.size());
  for (const std::string& name : arguments.games) {
    all_rules.push_back(session.rules_of(name, agents));
    session.check_start(name, all_rules.back());
  }
  std::vector<Row> rows{comparison_heading()};
  MatchPlan plan;
  for (std::size_t i = 0; i < all_rules.size(); ++i) {
    const Game game(std::move(all_rules[i]), arguments.engine_request());
    for (const AgentSpec& agent : agents) {
      plan = session.plan_for(game, {agent});
      rows.push_back(comparison_row(arguments.games[i], game, plan,
                                    session.play(arguments.games[i], game, plan).first));
    }
  }
  session.finish(plan);
  if (arguments.json) return 0;
  fmt::print(
      "{} games of self-play a row{}, seed {}, stopped at {} plies; 95% intervals in brackets.\n\n",
      grouped(static_cast<double>(plan.games)), start_text(plan), plan.seed,
      grouped(plan.max_plies));
  print_table(rows, comparison_alignment);
  return 0;
}

}  // namespace

void print_tally(const Rules& rules, const MatchPlan& plan, const Tally& tally,
                 const std::string& unfinished, const Counts& endings, const Counts& wins) {
  const MatchEstimates found(rules, plan, tally);
  std::vector<Row> rows{{"", "games", "share (95% interval)"}};
  const auto add = [&](const std::string& label, std::uint64_t count) {
    rows.push_back({label, grouped(static_cast<double>(count)), percent_text(found.share(count))});
  };
  const bool named = rules.sides[0] != "first";
  add(named ? fmt::format("first ({}) wins", rules.sides[0]) : "first wins",
      tally.count(Result::first));
  add(named ? fmt::format("second ({}) wins", rules.sides[1]) : "second wins",
      tally.count(Result::second));
  add("draws", tally.count(Result::draw));
  add(unfinished, tally.count(Result::none));
  rows.emplace_back();
  for (const auto& [reason, count] : endings) add("ended by " + reason, count);
  if (!wins.empty()) rows.emplace_back();
  for (const auto& [agent, count] : wins) add(agent + " wins", count);
  rows.emplace_back();
  rows.push_back({"mean plies", "", estimate_text(found.mean_plies, 1, found.lengths_cut_off)});
  rows.push_back({"median plies", "", estimate_text(found.median_plies, 0, found.lengths_cut_off)});
  rows.push_back(
      {"mean captures", "", estimate_text(found.mean_captures, 2, found.lengths_cut_off)});
  print_table(rows, "lrr");
}

Tally play_with_progress(const std::string& label, const Game& game, const MatchPlan& plan,
                         const MatchCallbacks& callbacks) {
  Progress progress(label);
  const auto show = [&](const Tally& so_far) {
    if (callbacks.progress) callbacks.progress(so_far);
    progress.show(so_far.games(),
                  static_cast<double>(so_far.games()) / static_cast<double>(plan.games));
  };
  return play_match(game, plan, {show, callbacks.record, callbacks.interruption});
}

Row comparison_heading() {
  return {"game",       "agent",      "first wins", "second wins", "draws",
          "unfinished", "mean plies", "captures",   "endings"};
}

Row comparison_row(const std::string& name, const Game& game, const MatchPlan& plan,
                   const Tally& tally) {
  const auto games = static_cast<double>(tally.games());
  const MatchEstimates found(game.rules(), plan, tally);
  Row row{name, plan.agents[0].text()};
  for (const std::uint64_t count : tally.results) {
    const Estimate part = found.share(count);
    row.push_back(
        fmt::format("{:.0f}% ({:.0f}-{:.0f})", 100 * part.value, 100 * part.low, 100 * part.high));
  }
  std::vector<std::string> endings;
  for (std::size_t i = 0; i < tally.endings.size(); ++i) {
    const double percent = 100 * static_cast<double>(tally.endings[i]) / games;
    if (percent == 0) continue;
    endings.push_back(fmt::format("{} {}%", reason_name(game.rules(), i),
                                  percent < 1 ? "<1" : fmt::format("{:.0f}", percent)));
  }
  row.insert(row.end(), {estimate_text(found.mean_plies, 0, found.lengths_cut_off),
                         estimate_text(found.mean_captures, 1, found.lengths_cut_off),
                         fmt::to_string(fmt::join(endings, ", "))});
  return row;
}

void add_match(Command& abax) {
  auto [command, own] = abax.add(
      "match", match, "Play one agent against itself, or two with seats swapped each game");
  declare(command.game(own.games.emplace_back()), own, 2);
}

void add_compare(Command& abax) {
  auto [command, own] = abax.add("compare", compare, "Play each agent against itself on each game");
  declare(command.games(own.games, 1), own, 1000);
}

}  // namespace abax::cli
