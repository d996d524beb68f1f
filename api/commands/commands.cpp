#include "abax/api/commands/commands.hpp"

namespace abax::api {

Command list_command(), check_command(), describe_command(), new_command(), show_command(),
    why_command(), diff_command(), solve_command(), reach_command(), replay_command(),
    perft_command(), match_command(), compare_command(), tabulate_command(), learn_command(),
    bench_command();

const std::vector<Command>& commands() {
  static const std::vector<Command> all{
      list_command(),    check_command(),    describe_command(), new_command(),
      show_command(),    why_command(),      diff_command(),     solve_command(),
      reach_command(),   replay_command(),   perft_command(),    match_command(),
      compare_command(), tabulate_command(), learn_command(),    bench_command()};
  return all;
}

}  // namespace abax::api
