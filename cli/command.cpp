#include "abax/cli/command.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "abax/agents/kinds.hpp"

namespace abax::cli {
namespace {

constexpr int wrong_usage = 2;

std::string agent_help() {
  return "An agent is NAME or NAME:KEY=VALUE,...\n" + agents_help() +
         "docs/agents.md has every setting.";
}

bool is_positional(const char* name) { return name[0] != '-'; }

// CLI11 would read -1 as a huge unsigned number, and 010 as eight.
CLI::Validator whole_number_in(std::uint64_t least, std::uint64_t most) {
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

}  // namespace

int Command::run(int argc, char** argv, const std::function<void(Command&)>& declare) {
  CLI::App app("Abax: write a board game as text, and learn what its rules do.", "abax");
  app.set_version_flag("--version", std::string("abax ") + version());
  app.require_subcommand(1);
  Action chosen;
  Command top(app, chosen);
  declare(top);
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
  return chosen();
}

Command Command::subcommand(const char* name, const char* summary, const Action& action) {
  CLI::App& added = *app_->add_subcommand(name, summary);
  added.final_callback([chosen = chosen_, action] { *chosen = action; });
  return {added, *chosen_};
}

Command Command::group(const char* name, const char* summary) {
  return {*app_->add_subcommand(name, summary)->require_subcommand(1), *chosen_};
}

Command& Command::declared(CLI::Option* option, const char* type) {
  last_ = option->type_name(type)->required(option->get_positional());
  return *this;
}

Command& Command::flag(const char* name, bool& value, const char* help) {
  last_ = app_->add_flag(name, value, help);
  return *this;
}

Command& Command::text(const char* name, std::string& value, const char* type, const char* help) {
  return declared(app_->add_option(name, value, help)->capture_default_str(), type);
}

Command& Command::texts(const char* name, std::vector<std::string>& values, const char* type,
                        const char* help, int least, int most) {
  declared(app_->add_option(name, values, help), type);
  if (is_positional(name)) last_->expected(std::max(least, 1), most);
  last_->required(least > 0)->allow_extra_args(is_positional(name));
  return *this;
}

Command& Command::word(const char* name, std::string& value,
                       const std::vector<std::string>& choices, const char* help) {
  return declared(app_->add_option(name, value, help)->check(CLI::IsMember(choices)), "");
}

Command& Command::real(const char* name, double& value, double least, double most,
                       const char* help) {
  last_ =
      app_->add_option(name, value, help)->check(CLI::Range(least, most))->capture_default_str();
  return *this;
}

Command& Command::whole_number(const char* name, const std::function<void(std::uint64_t)>& set,
                               std::uint64_t fallback, std::uint64_t least, std::uint64_t most,
                               const char* help) {
  declared(app_->add_option_function<std::uint64_t>(name, set, help), "N");
  last_->transform(whole_number_in(least, most));
  if (!is_positional(name) && fallback >= least) last_->default_str(std::to_string(fallback));
  return *this;
}

Command& Command::required() {
  last_->required();
  return *this;
}

Command& Command::excludes(const char* other) {
  last_->excludes(app_->get_option(other));
  return *this;
}

Command& Command::check(const std::function<std::string(const std::string&)>& fault_in) {
  last_->check(fault_in);
  return *this;
}

Command& Command::footer(const std::string& text) {
  app_->footer(text);
  return *this;
}

Command& Command::game(std::string& name) {
  return text("GAME", name, "", "A .game file, or a name from `abax list`");
}

Command& Command::games(std::vector<std::string>& names, int least) {
  return texts("GAME", names, "", ".game files, or names from `abax list`", least);
}

Command& Command::settings(const char* name, std::vector<std::string>& values, const char* help) {
  return texts(name, values, "NAME=VALUE", help).check([](const std::string& setting) {
    return setting.find('=') != std::string::npos
               ? ""
               : fmt::format("expected NAME=VALUE, not `{}`", setting);
  });
}

Command& Command::engine(std::string& name, const char* help) {
  return word("--engine", name, engine_names(), help);
}

Command& Command::common(CommonArguments& arguments) {
  return settings("--set", arguments.settings, "Set an option of the game; repeatable")
      .engine(arguments.engine, "An engine that is asked for by name never falls back")
      .flag("--json", arguments.json, "Print only JSON on stdout");
}

Command& Command::start(StartArguments& arguments) {
  declared(app_->add_option("--position", arguments.position,
                            "Start here, as in \"7/7/7/2xo3/7/7/7 x\""),
           "POSITION");
  return text("--moves", arguments.moves, "MOVES", "Play these first, as in \"c3 d4\"");
}

Command& Command::force(bool& value) {
  return flag("--force", value, "Also replace a file that is not as Abax wrote it");
}

Command& Command::seed(std::uint64_t& value) {
  return number("--seed", value, 0, ~0ULL, "The same seed gives the same games");
}

Command& Command::threads(int& value) {
  return number("--threads", value, 0, most_threads, "0 uses every core");
}

Command& Command::agent(const char* name, std::string& value, const char* help) {
  return text(name, value, "AGENT", help).footer(agent_help());
}

Command& Command::agents(std::vector<std::string>& values, std::size_t most) {
  app_->parse_complete_callback([&values, most] {
    if (values.size() > most)
      throw CLI::ValidationError("--agent", "a match has one or two agents");
  });
  return texts("--agent", values, "AGENT", "Who plays (see below); repeatable", 1)
      .footer(agent_help());
}

}  // namespace abax::cli
