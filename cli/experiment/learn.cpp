// `abax learn`
#include <fmt/format.h>

#include <algorithm>

#include "abax/base/signals.hpp"
#include "abax/base/system.hpp"
#include "abax/base/text.hpp"
#include "abax/cli/commands.hpp"
#include "abax/cli/output.hpp"
#include "abax/lab/learn/account.hpp"

namespace abax::cli {
namespace {

struct LearnArguments : CommonArguments {
  std::string game, out, level = "full", seek;
  std::uint64_t seed = 1;
  bool force = false;
};

void print_curve(const learn::Account& account) {
  fmt::print("\nThe learning curve: earlier weights against the final ones, one ply ahead\n");
  std::vector<Row> rows{{"work", "games learnt from", "score", "of games", ""}};
  for (const learn::Account::Point& point : account.curve) {
    rows.push_back({fmt::format("{:.0f}%", 100 * point.part), with_commas(point.training_games),
                    fmt::format("{:.0f}%", 100 * point.score), with_commas(point.games),
                    std::string(static_cast<std::size_t>(40 * point.score), '#')});
  }
  print_table(rows, "rrrrl");
}

void print_worth(const Rules& rules, const learn::Account::Worth& worth) {
  const Board& board = rules.board;
  const auto best = std::ranges::max_element(worth.by_cell);
  if (!*best) return;
  const Player owner = worth.piece.owner;
  fmt::print("\n{} ({}): worth most on {}\n", printable(rules.kinds[worth.piece.kind].name),
             owner == Player::nobody ? "nobody's, as the first player sees it"
                                     : printable(rules.sides[index_of(owner)]),
             board.name_of(cell_at(best - worth.by_cell.begin())));
  for (int rank = board.height; rank-- > 0;) {
    fmt::print("{:>3}", rank + 1);
    for (int file = 0; file < board.width; ++file) {
      const Cell cell = board.at(file, rank);
      const auto value = cell == Cell::none ? std::nullopt : worth.by_cell[index_of(cell)];
      fmt::print("{:>5}", value ? fmt::format("{:.1f}", *value) : cell == Cell::none ? "" : ".");
    }
    fmt::print("\n");
  }
  fmt::print("   ");
  for (int file = 0; file < board.width; ++file) fmt::print("{:>5}", static_cast<char>('a' + file));
  fmt::print("\n");
}

int learn_weights(const LearnArguments& arguments) {
  const Game game = arguments.load(arguments.game);
  const StopOnSignal signals;
  const double began = processor_seconds();
  const learn::Account account = learn::learn_game(
      game, {Training::work_named(arguments.level).value_or(0), arguments.seed, arguments.seek},
      {arguments.out, arguments.force}, {.stop = StopOnSignal::flag()});
  const double seconds = processor_seconds() - began;
  const learn::Learnt& learnt = *account.learnt;
  if (arguments.json) {
    Json json = learn::account_json(arguments.game, game.rules(), account);
    json["seconds"] = seconds;
    fmt::print("{}\n", line_of(json));
    return 0;
  }
  fmt::print("Learnt {} from {} in {} of processor time.\n",
             printable(variant_name(arguments.game, learnt.options)), counted(learnt.games, "game"),
             duration_text(seconds));
  if (!arguments.out.empty())
    fmt::print("To play by it: --agent learned:weights={}\n", printable(arguments.out, 1000));
  print_curve(account);
  fmt::print(
      "\nWhat a {} is worth on each cell, where 1 turns an even game into 62%; `.` is seldom "
      "seen.\n",
      game.rules().pile_room > 0 ? "whole pile" : "piece");
  for (const learn::Account::Worth& worth : account.worths) print_worth(game.rules(), worth);
  return 0;
}

}  // namespace

void add_learn(Command& abax) {
  auto [command, own] =
      abax.add("learn", learn_weights, "Learn a game by self-play, and show what was learnt");
  command.game(own.game)
      .common(own)
      .text("--out", own.out, "FILE", "Write the weights, for `learned:weights=FILE`")
      .force(own.force)
      .text("--training", own.level, "LEVEL", "quick (3), full (30), or about so many seconds")
      .check([](const std::string& level) {
        return Training::work_named(level)
                   ? ""
                   : fmt::format("expected {}, not `{}`", Training::levels, level);
      })
      .number("--seed", own.seed, 0, ~0ULL, "The same seed gives the same weights")
      .text("--seek", own.seek, "ENDING", "Pay in full only for this ending");
}

}  // namespace abax::cli
