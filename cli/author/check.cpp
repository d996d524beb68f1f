// `abax check`
#include <fmt/format.h>

#include <algorithm>

#include "abax/base/text.hpp"
#include "abax/cli/commands.hpp"
#include "abax/explain/check/check.hpp"
#include "abax/explain/check/examples.hpp"
#include "abax/grammar/load/catalogue.hpp"
#include "abax/lab/json.hpp"

namespace abax::cli {
namespace {

struct CheckArguments : CommonArguments {
  std::vector<std::string> games;
  bool symmetries = false, play = false;
  std::uint64_t game_count = 100, seed = 1;
};

struct Checked {
  std::vector<Finding> findings;
  ExampleReport examples;

  void add(const std::vector<Finding>& more) {
    findings.insert(findings.end(), more.begin(), more.end());
  }
  void add(const Error& fault) { findings.push_back({true, fault.location(), fault.cause()}); }
  std::int64_t errors() const { return std::ranges::count(findings, true, &Finding::is_error); }
};

Checked checked(const CheckArguments& arguments, const std::string& file) {
  Checked result;
  try {
    const SourceFile source = read_source(find_game(file));
    result.add(check_file(source, arguments.parsed_settings()));
    if (result.errors() > 0) return result;
    const auto description = abax::describe(source);
    result.examples = run_examples(description, arguments.engine_request(EngineChoice::interpreter),
                                   arguments.symmetries);
    for (const Error& failure : result.examples.failures) result.add(failure);
    const Rules rules = build_rules(description, arguments.parsed_settings());
    result.add(smoke_test(Game(rules, {EngineChoice::interpreter})));
    if (arguments.play && result.errors() == 0) {
      const Game game(rules, without_batches(arguments.engine_request()));
      result.add(play_test(game, arguments.game_count, arguments.seed));
    }
  } catch (const Error& fault) {
    result.add(fault);
  }
  return result;
}

Json json_of(const std::string& file, const Checked& result) {
  Json json{{"file", file},
            {"ok", result.errors() == 0},
            {"examples", result.examples.examples},
            {"example_runs", result.examples.runs},
            {"diagnostics", Json::array()}};
  for (const Finding& finding : result.findings) {
    const Location& at = finding.at;
    json["diagnostics"].push_back({{"severity", finding.is_error ? "error" : "warning"},
                                   {"file", at.file ? at.file->path : file},
                                   {"line", at.file ? Json(at.line()) : Json()},
                                   {"column", at.file ? Json(at.column()) : Json()},
                                   {"message", finding.message}});
  }
  return json;
}

int check(const CheckArguments& arguments) {
  int status = 0;
  for (const std::string& file : arguments.games) {
    const Checked result = checked(arguments, file);
    for (const Finding& finding : result.findings)
      fmt::print(stderr, "{}{}\n", finding.at.file ? "" : "abax: ", finding.text());
    if (result.errors() > 0) status = 1;
    if (arguments.json) {
      fmt::print("{}\n", line_of(json_of(file, result)));
    } else if (result.errors() == 0) {
      const std::size_t questions = result.findings.size();
      fmt::print("{}: ok, {} passed{}\n", file, counted(result.examples.examples, "example"),
                 questions == 0 ? "" : ", " + counted(questions, "warning"));
    }
    std::fflush(stdout);
  }
  return status;
}

}  // namespace

void add_check(Command& abax) {
  auto [command, own] = abax.add("check", check, "Check game files, and run their examples");
  command.games(own.games, 1)
      .common(own)
      .flag("--symmetries", own.symmetries,
            "Run every example with a diagram in each symmetry of the board")
      .flag("--play", own.play,
            "Also play games, to find rules that never fire or that favour a direction")
      .number("--games", own.game_count, 1, 1'000'000, "How many games --play plays")
      .seed(own.seed);
}

}  // namespace abax::cli
