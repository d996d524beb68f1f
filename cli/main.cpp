// The command line's grammar.
#include <fmt/format.h>

#include "abax/cli/command.hpp"
#include "abax/lab/perft.hpp"

namespace abax::cli {
namespace {

constexpr int bad_input = 1, wrong_usage = 2;

void add_commands(Commands& commands) {
  Arguments& given = commands.given;
  const auto command = [&](const char* name, const Action& action, const char* summary) {
    return commands.add(commands.app, name, action, summary);
  };
  command("list", list, "List the shipped games").common();
  command("check", check, "Check game files, and run their examples")
      .games(1)
      .common()
      .flag("--symmetries", given.symmetries,
            "Run every example with a diagram in each symmetry of the board")
      .flag("--play", given.play,
            "Also play games, to find rules that never fire or that favour a direction")
      .number("--games", given.game_count, 1, 1'000'000, "How many games --play plays")
      .seed();
  command("describe", describe, "Show a game's options and rules, with their evidence")
      .game()
      .common()
      .flag("--markdown", given.markdown, "Write a rule sheet in Markdown");
  command("new", new_game, "Start a commented game file from a cousin")
      .files("FILE", "The file to write", 1, 1)
      .common()
      .app.add_option("--from", given.word, "The game to extend")
      ->required()
      ->type_name("GAME");
  command("show", show, "Draw a position")
      .game()
      .common()
      .position()
      .output("--svg", "Also write it as SVG; - for standard output");
  command("why", why, "Say which rule allows or forbids a move, and what the move does")
      .game()
      .common()
      .position()
      .app.add_option("MOVE", given.word, "As in c3, a1-a4, xd4 or pass")
      ->required()
      ->type_name("");
  command("diff", diff, "List how two games differ, and find a short game that shows it")
      .files("GAME", "The two games, A and B", 2, 2)
      .common()
      .settings("--set-a", given.side_settings[0], "Set an option of A alone")
      .settings("--set-b", given.side_settings[1], "Set an option of B alone")
      .number("--games", given.game_count, 1, 1'000'000'000, "How many games to search")
      .number("--max-plies", given.max_plies, 1, largest_max_plies, "Stop each game here")
      .seed();
  command("solve", solve, "Find the result of a small game under best play")
      .game()
      .common()
      .position()
      .number("--memory", given.megabytes, 16, 1'000'000, "The limit, in MB")
      .app.add_option("--by", given.word, "Count only this result as a win")
      ->type_name("REASON");
  command("replay", replay, "Play through game records and report each final position")
      .files("FILE", "JSON Lines with `game` and `moves`; - for standard input", 1, 1)
      .common();
  command("perft", perft, "Count the move sequences of each length")
      .game()
      .number("DEPTH", given.depth, 0, deepest_perft, "The longest length")
      .common()
      .position()
      .flag("--turns", given.turns, "Count whole turns instead of moves")
      .flag("--divide", given.divide, "Also count the longest sequences by their first move");
  command("match", match, "Play one agent against itself, or two with seats swapped each game")
      .game()
      .matches(2)
      .common();
  command("compare", compare, "Play each agent against itself on each game")
      .games(1)
      .matches(1000)
      .common();
  command("bench", bench, "Time both engines, on every shipped game unless some are named")
      .games(0)
      .common()
      .flag("--yardstick", given.yardstick,
            "Also time the hand-tuned yardstick on the games that it has")
      .app.add_option("--seconds", given.seconds, "For each workload")
      ->check(CLI::Range(0.001, 3600.0))
      ->capture_default_str();
  command("compile", compile, "Build a game's kernel, and say which rules take a slower path")
      .game()
      .common()
      .output("--emit", "Also write the kernel's C++ to this file");
  command("demo", demo, "Compare the four ancient games, and ask about the Colchester board")
      .seed()
      .threads();
}

int run(int argc, char** argv) {
  CLI::App app("Abax: write a board game as text, and learn what its rules do.", "abax");
  app.set_version_flag("--version", std::string("abax ") + version());
  app.require_subcommand(1);
  app.footer("Try `abax match pessoi --agent greedy --games 1000`, or `abax COMMAND --help`.");
  Commands commands{app};
  add_commands(commands);
  add_study_commands(commands);
  add_play_commands(commands);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& fault) {
    if (app.get_subcommands().empty() && fault.get_exit_code() != 0) {
      if (argc > 1) fmt::print(stderr, "abax: error: there is no command `{}`\n\n", argv[1]);
      fmt::print(stderr, "{}", app.help());
      return wrong_usage;
    }
    // A misspelt flag is the cause of the missing one.
    if (const auto unknown = app.remaining_for_passthrough(true);
        !unknown.empty() && fault.get_exit_code() != 0) {
      app.exit(CLI::ExtrasError(unknown));
      return wrong_usage;
    }
    return app.exit(fault) == 0 ? 0 : wrong_usage;
  }
  const int status = commands.chosen(commands.given);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    throw Error("cannot write to standard output");
  return status;
}

}  // namespace
}  // namespace abax::cli

int main(int argc, char** argv) {
  try {
    return abax::cli::run(argc, argv);
  } catch (const abax::Error& fault) {
    std::fprintf(stderr, "%s%s\n", fault.location().file ? "" : "abax: ", fault.what());
  } catch (const std::exception& fault) {
    std::fprintf(stderr, "abax: error: %s\n", fault.what());
  }
  return abax::cli::bad_input;
}
