// The workloads that `abax bench` and bench/ time.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "abax/lab/game.hpp"

namespace abax {

struct Work {
  double units = 0, plies = 0;
};

struct Workload {
  std::string name, unit;
  // Does about `scale` times a small, fixed amount of work.
  std::function<Work(std::uint64_t scale)> run;
  std::function<void()> prepare = {};  // before the clock starts
};

// An engine has some of these.
std::vector<std::string> workload_names();
// They refer to the game, which must outlive them.
std::vector<Workload> workloads_of(const Game& game);

struct Speed {
  double per_second = 0, plies_per_second = 0;
};

// On one thread, for at least `seconds` of processor time.
Speed measure(const Workload& workload, double seconds);

// The hand-tuned programs in bench/ play six of the shipped games.
struct Yardstick {
  // The options under which our game is the one that it plays, if it has this game.
  static std::optional<Settings> settings_for(const std::string& game);
  // `method` is `setwise` or `lanes`. Nothing if the program was not built beside this one.
  static std::optional<Speed> measure(const std::string& game, const std::string& method,
                                      double seconds);
};

}  // namespace abax
