// `abax perft`
#include "abax/lab/perft.hpp"

#include <fmt/format.h>

#include <map>

#include "abax/cli/commands.hpp"
#include "abax/cli/output.hpp"
#include "abax/lab/json.hpp"

namespace abax::cli {
namespace {

struct PerftArguments : CommonArguments, StartArguments {
  std::string game;
  int depth = 0;
  bool turns = false, divide = false;
};

int perft(const PerftArguments& arguments) {
  const Game game = arguments.load(arguments.game);
  const Perft counted = abax::perft(game.engine(), arguments.state_in(game), arguments.depth,
                                    arguments.turns ? PerftUnit::turns : PerftUnit::moves);
  std::map<std::string, std::uint64_t> divided;
  for (const auto& [move, count] : counted.by_first_move) divided[game.text_of(move)] = count;
  if (arguments.json) {
    Json json{{"game", arguments.game}, {"perft", counted.counts}};
    if (arguments.divide) json["divide"] = divided;
    fmt::print("{}\n", line_of(json));
    return 0;
  }
  std::vector<Row> rows{{"first move", "sequences"}};
  for (const auto& [move, count] : divided) rows.push_back({move, std::to_string(count)});
  if (arguments.divide) {
    print_table(rows, "lr");
    fmt::print("\n");
  }
  rows = {{arguments.turns ? "turns" : "depth", "sequences"}};
  for (const std::uint64_t count : counted.counts)
    rows.push_back({std::to_string(rows.size()), std::to_string(count)});
  print_table(rows, "rr");
  return 0;
}

}  // namespace

void add_perft(Command& abax) {
  auto [command, own] = abax.add("perft", perft, "Count the move sequences of each length");
  command.game(own.game)
      .number("DEPTH", own.depth, 0, deepest_perft, "The longest length")
      .common(own)
      .start(own)
      .flag("--turns", own.turns, "Count whole turns instead of moves")
      .flag("--divide", own.divide, "Also count the longest sequences by their first move");
}

}  // namespace abax::cli
