// What the command line said, and the commands that act on it. Each returns the exit status.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "abax/lab/match.hpp"
#include "abax/lab/solve.hpp"

namespace abax::cli {

struct Arguments {
  std::vector<std::string> games;  // or files
  std::vector<std::string> settings;
  std::string engine;
  bool json = false;

  std::optional<std::string> position;
  std::string moves;
  int depth = 0;
  bool turns = false, divide = false, symmetries = false, yardstick = false, play = false,
       markdown = false;
  std::string word;  // a move, a result's name or a parent game
  std::array<std::vector<std::string>, 2> side_settings;
  std::uint64_t megabytes = default_solver_megabytes;

  std::vector<std::string> agents;
  std::uint64_t game_count = 100, seed = 1;
  std::uint32_t max_plies = default_max_plies;
  int threads = 0;
  std::string output;
  double seconds = 0.2;

  Settings parsed_settings() const;
  EngineRequest engine_request(EngineChoice unless_named = EngineChoice::fastest) const;
  Game load(const std::string& game, const std::vector<AgentSpec>& players = {}) const;
  // After `--position` and `--moves`.
  State state_in(const Game& game) const;
};

int list(const Arguments& arguments);
int check(const Arguments& arguments);
int describe(const Arguments& arguments);
int compile(const Arguments& arguments);
int replay(const Arguments& arguments);
int perft(const Arguments& arguments);
int match(const Arguments& arguments);
int compare(const Arguments& arguments);
int bench(const Arguments& arguments);
int show(const Arguments& arguments);
int why(const Arguments& arguments);
int diff(const Arguments& arguments);
int solve(const Arguments& arguments);
int new_game(const Arguments& arguments);
int demo(const Arguments& arguments);

}  // namespace abax::cli
