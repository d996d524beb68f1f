// Declares a command's arguments to CLI11.
#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "abax/cli/arguments.hpp"

namespace abax::cli {

constexpr const char* agent_help =
    "An agent is NAME or NAME:KEY=VALUE,...\n"
    "  random\n"
    "  greedy     eval=material\n"
    "  alphabeta  depth=3 nodes=N seconds=S eval=material quiescence=0\n"
    "  mcts       iterations=400 seconds=S playout=cut|full cutoff=250 eval=material bias=0\n"
    "  flat       playouts=100 cutoff=2500\n"
    "  ugi        command=PROGRAM nodes=N depth=N movetime=100 timeout=10\n"
    "docs/agents.md has every setting.";

// CLI11 would read -1 as a huge unsigned number, and 010 as eight.
inline CLI::Validator whole_number_in(std::uint64_t least, std::uint64_t most) {
  return {
      [=](std::string& text) -> std::string {
        std::uint64_t value = 0;
        const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (fault != std::errc{} || end != text.data() + text.size() || value < least ||
            value > most) {
          return fmt::format("expected a whole number from {} to {}, not `{}`", least, most, text);
        }
        text = std::to_string(value);
        return "";
      },
      ""};
}

class Command {
 public:
  Command(CLI::App& parent, Arguments& arguments, const char* name, const char* summary)
      : app(*parent.add_subcommand(name, summary)), arguments_(arguments) {}

  Command& files(const char* name, const char* help, int least, int most) {
    app.add_option(name, arguments_.games, help)
        ->required(least > 0)
        ->expected(std::max(least, 1), most)
        ->allow_extra_args(most != 1)
        ->type_name("");
    return *this;
  }
  Command& game() { return files("GAME", "A .game file, or a name from `abax list`", 1, 1); }
  Command& games(int least) {
    return files("GAME", ".game files, or names from `abax list`", least, 100'000);
  }

  Command& settings(const char* name, std::vector<std::string>& values, const char* help) {
    const auto has_value = [](const std::string& text) {
      return text.find('=') != std::string::npos
                 ? ""
                 : fmt::format("expected NAME=VALUE, not `{}`", text);
    };
    app.add_option(name, values, help)
        ->allow_extra_args(false)
        ->check(has_value)
        ->type_name("NAME=VALUE");
    return *this;
  }

  Command& common() {
    settings("--set", arguments_.settings, "Set an option of the game; repeatable");
    app.add_option("--engine", arguments_.engine, "Asked for by name, `compiled` never falls back")
        ->check(CLI::IsMember({"compiled", "interpreter"}))
        ->type_name("");
    return flag("--json", arguments_.json, "Print only JSON on stdout");
  }

  Command& position() {
    app.add_option("--position", arguments_.position, "Start here, as in \"7/7/7/2xo3/7/7/7 x\"")
        ->type_name("POSITION");
    app.add_option("--moves", arguments_.moves, "Play these first, as in \"c3 d4\"")
        ->type_name("MOVES");
    return *this;
  }

  Command& seed() {
    return number("--seed", arguments_.seed, 0, ~0ULL, "The same seed gives the same games");
  }
  Command& threads() {
    return number("--threads", arguments_.threads, 0, most_threads, "0 uses every core");
  }

  Command& matches(std::size_t most_agents) {
    app.add_option("--agent", arguments_.agents, "Who plays (see below); repeatable")
        ->required()
        ->allow_extra_args(false)
        ->type_name("AGENT");
    app.footer(agent_help);
    app.parse_complete_callback([&agents = arguments_.agents, most_agents] {
      if (agents.size() > most_agents)
        throw CLI::ValidationError("--agent", "a match has one or two agents");
    });
    number("--games", arguments_.game_count, 1, 1'000'000'000'000, "How many games");
    number("--max-plies", arguments_.max_plies, 1, largest_max_plies,
           "Stop a game here, as unfinished");
    return seed().threads().output("--records", "Write each game to this file, as JSON Lines");
  }

  Command& flag(const char* name, bool& value, const char* help) {
    app.add_flag(name, value, help);
    return *this;
  }
  Command& output(const char* name, const char* help) {
    app.add_option(name, arguments_.output, help)->type_name("FILE");
    return *this;
  }
  template <class Number>
  Command& number(const char* name, Number& value, std::uint64_t least, std::uint64_t most,
                  const char* help) {
    auto* option =
        app.add_option(name, value, help)->transform(whole_number_in(least, most))->type_name("N");
    name[0] == '-' ? option->capture_default_str() : option->required();
    return *this;
  }

  CLI::App& app;

 private:
  Arguments& arguments_;
};

using Action = std::function<int(const Arguments&)>;

// The command line as it is being declared, and after parsing the action that it chose.
struct Commands {
  CLI::App& app;
  Arguments given = {};
  Action chosen = {};

  Command add(CLI::App& parent, const char* name, const Action& action, const char* summary) {
    Command added(parent, given, name, summary);
    added.app.final_callback([this, action] { chosen = action; });
    return added;
  }
};

void add_study_commands(Commands& commands);
void add_play_commands(Commands& commands);

}  // namespace abax::cli
