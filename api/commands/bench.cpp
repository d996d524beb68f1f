// `bench`
#include "abax/api/fields.hpp"
#include "abax/api/text.hpp"
#include "abax/grammar/load/catalogue.hpp"
#include "abax/lab/bench/speed.hpp"

namespace abax::api {
namespace {

Speed median_of(std::vector<Speed> speeds) {
  std::ranges::sort(speeds, {}, &Speed::per_second);
  return speeds[speeds.size() / 2];
}

// Ours and the yardstick's, if there is one. The two take turns, so that a machine whose speed
// drifts treats them alike.
std::optional<std::pair<Speed, Speed>> beside_yardstick(const std::string& game,
                                                        const Workload& workload, double seconds) {
  constexpr int rounds = 7;
  const char* method = workload.name == "batch" ? "lanes" : "setwise";
  std::vector<Speed> ours, theirs;
  for (int round = 0; round < rounds; ++round) {
    const auto speed = Yardstick::measure(game, method, seconds / 2);
    if (!speed) return std::nullopt;
    theirs.push_back(*speed);
    ours.push_back(measure(workload, seconds / 2));
  }
  return std::pair(median_of(ours), median_of(theirs));
}

struct BenchCommand {
  std::vector<GameSpec> games;
  std::string only_workload;
  bool yardstick = false, headed = false, missed_yardstick = false;
  double seconds = 0.2;

  void declare(Fields& fields) {
    fields.games(games)
        .required(!fields.front.local)
        .flag("--yardstick", yardstick,
              "Also time the hand-tuned yardstick on the games that it has")
        .local()
        .word("--workload", only_workload, workload_names(), "Time this one alone")
        .real("--seconds", seconds, 0.001, fields.front.local ? 3600 : 1, "For each workload");
  }

  void report(Front& front, const std::string& game, const char* engine, const Workload& workload,
              Speed speed) {
    if (front.json) {
      Json line{{"game", game},
                {"engine", engine},
                {"workload", workload.name},
                {"unit", workload.unit},
                {"per_second", speed.per_second}};
      if (speed.plies_per_second > 0) line["plies_per_second"] = speed.plies_per_second;
      return front.answer(line);
    }
    constexpr const char* columns = "{:<22}{:<13}{:<11}{:>14} {:<11}{:>15}\n";
    if (!std::exchange(headed, true))
      front.say(columns, "game", "engine", "workload", "per second", "", "plies a second");
    front.say(columns, game + " ", engine, workload.name, grouped(speed.per_second), workload.unit,
              speed.plies_per_second > 0 ? grouped(speed.plies_per_second) : "");
  }

  void time(Front& front, const std::string& name, const Game& game, bool compared) {
    for (const Workload& workload : workloads_of(game)) {
      if (!only_workload.empty() && workload.name != only_workload) continue;
      if (front.interruption.due()) throw Interrupted();
      if (compared && (workload.name == "playouts" || workload.name == "batch")) {
        if (const auto both = beside_yardstick(name, workload, seconds)) {
          report(front, name, "compiled", workload, both->first);
          report(front, name, "yardstick", workload, both->second);
          continue;
        }
        if (!std::exchange(missed_yardstick, true))
          front.notice("there is no yardstick beside this program; `./dev build` makes one");
      }
      // A browser optimises only the code that it has seen running.
      if (!front.local) measure(workload, 0.2);
      report(front, name, game.engine_name(), workload, measure(workload, seconds));
    }
  }

  void run(Front& front) {
    if (games.empty()) {
      yardstick |= front.options.empty();
      for (const std::string& name : shipped_games()) games.push_back({name, front.options});
    }
    const auto wants = [&](const char* engine) {
      return front.engine.empty() || front.engine == engine;
    };
    for (GameSpec& spec : games) {
      const auto like_yardstick = yardstick ? Yardstick::settings_for(spec.name) : std::nullopt;
      if (like_yardstick) spec.options.insert(like_yardstick->begin(), like_yardstick->end());
      for (const char* engine : {"interpreter", "bytecode"}) {
        if (wants(engine))
          time(front, spec.name, Game(spec.rules(), {engine_named(engine)}), false);
      }
      if (!wants("compiled")) continue;
      // Unless it is asked for, a kernel that cannot be had is left out with a notice.
      const Game fastest = front.load(spec, Use::matches);
      if (engine_named(fastest.engine_name()) == EngineChoice::compiled)
        time(front, spec.name, fastest, like_yardstick.has_value());
    }
  }
};

}  // namespace

void prepare_bench(Fields& fields) { prepare<BenchCommand>(fields); }

}  // namespace abax::api
