// `abax demo`: the main job, on the shipped games.
#include <fmt/format.h>

#include <cmath>

#include "abax/cli/commands.hpp"
#include "abax/cli/experiment/match.hpp"
#include "abax/cli/experiment/study.hpp"
#include "abax/lab/bench/speed.hpp"

namespace abax::cli {
namespace {

struct DemoArguments : CommonArguments {
  std::uint64_t seed = 1;
  int threads = 0;
};

const std::vector<std::string> home_games{"pessoi", "latrunculi", "seega", "colchester"};

void compare_games(const DemoArguments& arguments) {
  constexpr std::uint64_t games = 200, searched_games = 20;
  fmt::print(
      "1. Four games under identical agents\n{} games of self-play a row ({} for alphabeta), "
      "stopped at {} plies; "
      "95% intervals in brackets.\n\n",
      games, searched_games, grouped(default_max_plies));
  std::vector<Row> rows{comparison_heading()};
  for (const std::string& name : home_games) {
    const Game game(load_rules(name), arguments.engine_request());
    for (const auto& [agent, count] :
         {std::pair("random", games), {"greedy", games}, {"alphabeta:depth=3", searched_games}}) {
      const MatchPlan plan{
          {AgentSpec(agent)}, count, arguments.seed, default_max_plies, arguments.threads};
      rows.push_back(comparison_row(name, game, plan, play_with_progress(name, game, plan)));
    }
  }
  print_table(rows, comparison_alignment);
}

void show_learning(const DemoArguments& arguments) {
  constexpr std::uint64_t games = 20;
  const AgentSpec learner("learned:training=quick,nodes=5000,noise=0.01");
  fmt::print(
      "\n2. An agent that teaches itself\n{} is told only the rules of Pessoi, and learns\nby a "
      "few "
      "seconds of self-play. Seats change each game.\n\n",
      learner.text());
  std::fflush(stdout);
  const Game game(load_rules("pessoi"), arguments.engine_request());
  std::vector<Row> rows{{"opponent", "games", "won by learned", "drawn", "lost"}};
  for (const char* opponent : {"greedy", "alphabeta:depth=3", "mcts:iterations=400,cutoff=10"}) {
    const MatchPlan plan{{learner, AgentSpec(opponent)},
                         games,
                         arguments.seed,
                         default_max_plies,
                         arguments.threads};
    const Tally tally = play_with_progress(opponent, game, plan);
    rows.push_back({opponent, grouped(games), percent_text(share(tally.wins[0], games)),
                    std::to_string(tally.count(Result::draw)), std::to_string(tally.wins[1])});
  }
  print_table(rows, "lrrrr");
}

void show_speed(const DemoArguments& arguments) {
  fmt::print(
      "\n3. Three engines\nPlies of random play a second, on one thread, and as a multiple of the "
      "interpreter's.\n\n");
  std::vector<Row> rows{
      {"game", "interpreter", "bytecode", "", "compiled", "", "compiled, in batches", ""}};
  for (const std::string& name : home_games) {
    const Game compiled(load_rules(name), arguments.engine_request());
    const Game bytecode(compiled.rules(), {EngineChoice::bytecode});
    const Game interpreted(compiled.rules(), {EngineChoice::interpreter});
    const double slow = measure(workloads_of(interpreted)[0], 0.2).plies_per_second;
    Row& row = rows.emplace_back(Row{name, grouped(slow)});
    for (const auto& [game, workload] : {std::pair(&bytecode, 0), {&compiled, 0}, {&compiled, 1}}) {
      if (game == &compiled && compiled.origin() == Game::Origin::bytecode) break;
      const double fast = measure(workloads_of(*game)[workload], 0.2).plies_per_second;
      row.insert(row.end(), {grouped(fast), grouped(std::round(fast / slow)) + "x"});
    }
  }
  print_table(rows, "lrrrrrrr");
}

int show_study(const DemoArguments& arguments) {
  fmt::print(
      "\n4. Do games stall on the Colchester board? A first look, at Pessoi alone\n"
      "The verdicts are about two agents. Agents that search less or more may behave otherwise.\n"
      "abax study run colchester --quick --out abax-demo\n\n");
  std::fflush(stdout);
  return run_study(
      {.file = "colchester", .out = "abax-demo", .threads = arguments.threads, .quick = true});
}

int demo(const DemoArguments& arguments) {
  compare_games(arguments);
  show_learning(arguments);
  show_speed(arguments);
  return show_study(arguments);
}

}  // namespace

void add_demo(Command& abax) {
  auto [command, own] = abax.add(
      "demo", demo, "Compare ancient games, train an agent, and ask about the Colchester board");
  command.seed(own.seed).threads(own.threads);
}

}  // namespace abax::cli
