// `abax bench`
#include <fmt/format.h>

#include <algorithm>

#include "abax/cli/commands.hpp"
#include "abax/cli/output.hpp"
#include "abax/grammar/load/catalogue.hpp"
#include "abax/lab/bench/speed.hpp"
#include "abax/lab/json.hpp"

namespace abax::cli {
namespace {

struct BenchArguments : CommonArguments {
  std::vector<std::string> games;
  std::string workload;
  bool yardstick = false;
  double seconds = 0.2;
};

class Report {
 public:
  explicit Report(bool json) : json_(json) {}

  void add(const std::string& game, const std::string& engine, const Workload& workload,
           Speed speed) {
    if (json_) {
      Json line{{"game", game},
                {"engine", engine},
                {"workload", workload.name},
                {"unit", workload.unit},
                {"per_second", speed.per_second}};
      if (speed.plies_per_second > 0) line["plies_per_second"] = speed.plies_per_second;
      fmt::print("{}\n", line_of(line));
    } else {
      constexpr const char* columns = "{:<22}{:<13}{:<11}{:>14} {:<11}{:>15}\n";
      if (!std::exchange(headed_, true))
        fmt::print(columns, "game", "engine", "workload", "per second", "", "plies a second");
      fmt::print(columns, game + " ", engine, workload.name, grouped(speed.per_second),
                 workload.unit, speed.plies_per_second > 0 ? grouped(speed.plies_per_second) : "");
    }
    std::fflush(stdout);
  }

 private:
  bool json_, headed_ = false;
};

Speed median_of(std::vector<Speed> speeds) {
  std::ranges::sort(speeds, {}, &Speed::per_second);
  return speeds[speeds.size() / 2];
}

// The two take turns, so that a machine whose speed drifts treats them alike.
// Returns false if there is no yardstick.
bool add_beside_yardstick(Report& report, const std::string& game, const Workload& workload,
                          double seconds) {
  constexpr int rounds = 7;
  const char* method = workload.name == "batch" ? "lanes" : "setwise";
  std::vector<Speed> ours, theirs;
  for (int round = 0; round < rounds; ++round) {
    const auto speed = Yardstick::measure(game, method, seconds / 2);
    if (!speed) return false;
    theirs.push_back(*speed);
    ours.push_back(measure(workload, seconds / 2));
  }
  report.add(game, "compiled", workload, median_of(ours));
  report.add(game, "yardstick", workload, median_of(theirs));
  return true;
}

int bench(const BenchArguments& arguments) {
  Report report(arguments.json);
  bool missed_yardstick = false;
  for (const std::string& name : arguments.games.empty() ? shipped_games() : arguments.games) {
    const bool compared =
        arguments.yardstick || (arguments.games.empty() && arguments.settings.empty());
    const auto like_yardstick = compared ? Yardstick::settings_for(name) : std::nullopt;
    Settings settings = arguments.parsed_settings();
    if (like_yardstick) settings.insert(like_yardstick->begin(), like_yardstick->end());
    const Rules rules = load_rules(name, settings);
    for (const char* engine : {"interpreter", "bytecode", "compiled"}) {
      if (!arguments.engine.empty() && arguments.engine != engine) continue;
      // Unless it is asked for, a kernel that cannot be had is left out with a notice.
      const bool compiled = engine_named(engine) == EngineChoice::compiled;
      const Game game(
          rules, arguments.engine_request(compiled ? EngineChoice::fastest : engine_named(engine)));
      if (game.engine_name() != std::string_view(engine)) continue;
      for (const Workload& workload : workloads_of(game)) {
        if (!arguments.workload.empty() && workload.name != arguments.workload) continue;
        if (like_yardstick && compiled &&
            (workload.name == "playouts" || workload.name == "batch")) {
          if (add_beside_yardstick(report, name, workload, arguments.seconds)) continue;
          if (!std::exchange(missed_yardstick, true)) {
            fmt::print(stderr,
                       "abax: notice: there is no yardstick beside this program; `./dev build` "
                       "makes one\n");
          }
        }
        report.add(name, game.engine_name(), workload, measure(workload, arguments.seconds));
      }
    }
  }
  return 0;
}

}  // namespace

void add_bench(Command& abax) {
  auto [command, own] =
      abax.add("bench", bench, "Time the engines, on every shipped game unless some are named");
  command.games(own.games, 0)
      .common(own)
      .flag("--yardstick", own.yardstick,
            "Also time the hand-tuned yardstick on the games that it has")
      .word("--workload", own.workload, workload_names(), "Time this one alone")
      .real("--seconds", own.seconds, 0.001, 3600, "For each workload");
}

}  // namespace abax::cli
