// `abax solve`
#include "abax/lab/solve.hpp"

#include <fmt/format.h>

#include "abax/cli/commands.hpp"
#include "abax/cli/output.hpp"
#include "abax/lab/json.hpp"

namespace abax::cli {
namespace {

struct SolveArguments : CommonArguments, StartArguments {
  std::string game, only_by;
  std::uint64_t megabytes = default_solver_megabytes;
};

std::string verdict_on(const Solution& solution, const std::string& means) {
  if (solution.chance) {
    const auto [low, high] = *solution.chance;
    const std::string chance =
        fmt::format("With best play, first wins{} with a chance of {:.8f}", means, low);
    if (high - low < 1e-8) return chance + ".";
    return fmt::format("{}, or of {:.8f} if endless play counted as a win too.", chance, high);
  }
  if (!solution.plies)
    return fmt::format("With best play it is a draw: neither side can force a win{}.", means);
  return fmt::format("With best play, {} wins{} in {} plies.", name_of(solution.result), means,
                     *solution.plies);
}

int solve(const SolveArguments& arguments) {
  const Game game = arguments.load(arguments.game);
  const auto only_by = arguments.only_by.empty() ? std::nullopt : std::optional(arguments.only_by);
  const Solution solution =
      abax::solve(game, arguments.state_in(game), {arguments.megabytes, only_by});
  Json json{{"game", arguments.game}, {"memory_limit", arguments.megabytes}};
  json.update(solution_json(game, solution));
  if (arguments.json) {
    fmt::print("{}\n", line_of(json));
    return 0;
  }
  const std::string means = only_by ? " by " + *only_by : "";
  fmt::print("{}\n", verdict_on(solution, means));
  if (!solution.chance || !solution.line.empty())
    fmt::print("Best line: {}\n", fmt::join(json["line"].get<std::vector<std::string>>(), " "));
  fmt::print("{} positions searched, in {} MB of the {} MB allowed.\n",
             grouped(static_cast<double>(solution.positions)), solution.megabytes,
             arguments.megabytes);
  return 0;
}

}  // namespace

void add_solve(Command& abax) {
  auto [command, own] = abax.add("solve", solve, "Find the result of a small game under best play");
  command.game(own.game)
      .common(own)
      .start(own)
      .number("--memory", own.megabytes, 16, 1'000'000, "The limit, in MB")
      .text("--by", own.only_by, "REASON", "Count only this result as a win");
}

}  // namespace abax::cli
