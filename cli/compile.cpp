// `abax compile`
#include "abax/api/text.hpp"
#include "abax/base/stopwatch.hpp"
#include "abax/cli/commands.hpp"
#include "abax/compiler/backends/cpp/toolchain.hpp"
#include "abax/compiler/backends/sliced/slices_text.hpp"
#include "abax/compiler/dump/dumps.hpp"
#include "abax/compiler/profile/rule_costs.hpp"
#include "abax/records/file_kinds.hpp"

namespace abax::cli {
namespace {

const char* origin_of(const Game& game) {
  if (game.origin() == Game::Origin::built_in) return "built-in";
  return game.origin() == Game::Origin::cache ? "cached" : "built";
}

std::string place_of(const Clause& clause) {
  return fmt::format("{} ({}:{})", clause.name,
                     std::filesystem::path(clause.at.file->path).filename().string(),
                     clause.at.line());
}

void print_costs(const Rules& rules, const compiler::RuleCosts& costs) {
  constexpr double worth_a_line = 0.1;
  if (costs.operations)
    fmt::print("A random ply takes about {} operations.\n", api::grouped(*costs.operations));
  for (const compiler::RuleCost& cost : costs.rules) {
    const bool dearest = &cost == &costs.rules.front();
    if (!dearest && (cost.share < worth_a_line || cost.advice.empty())) continue;
    fmt::print(
        "{}{} takes {:.0f}%: {}.\n", dearest ? "The costliest rule, " : "",
        place_of(rules.clauses[cost.clause]) + (dearest ? "," : ""), 100 * cost.share,
        cost.advice.empty()
            ? "it works on whole sets, so only fewer directions, kinds or cells would be quicker"
            : cost.advice);
  }
}

void print_slow_paths(const Rules& rules, const compiler::KernelSource& source) {
  if (source.slow_paths.empty())
    return fmt::print("Every move is counted and drawn straight from bit sets.\n");
  fmt::print(
      "Playouts draw a candidate and then test it, still exactly uniformly, for these rules:\n");
  for (const compiler::SlowPath& path : source.slow_paths)
    fmt::print("  {}: {}\n", place_of(rules.clauses[path.clause]), path.reason);
}

void report(Front& front, const std::string& name, const Game& game,
            compiler::Compilation& compilation, double seconds) {
  const compiler::KernelSource source = compilation.summary();
  const compiler::RuleCosts costs = compiler::rule_costs(compilation.program(), game.engine());
  const bool bytecode = game.origin() == Game::Origin::bytecode;
  const std::string instructions = bytecode ? "bytecode"
                                   : game.origin() == Game::Origin::built_in
                                       ? "portable"
                                       : compiler::instruction_set();
  const bool slices = !bytecode && game.origin() != Game::Origin::built_in &&
                      !compiler::sliced::slices_source(compilation.program()).text.empty();
  if (front.json) {
    Json json{{"game", name},
              {"engine", game.engine_name()},
              {"kernel", origin_of(game)},
              {"instruction_set", instructions},
              {"board_words", source.board_words},
              {"state_words", source.state_words},
              {"batch", source.batch && !bytecode},
              {"seconds", seconds},
              {"slow_paths", Json::array()},
              {"slices", slices},
              {"operations", costs.operations ? Json(*costs.operations) : Json()},
              {"costs", Json::array()}};
    for (const compiler::RuleCost& cost : costs.rules) {
      const Clause& clause = game.rules().clauses[cost.clause];
      json["costs"].push_back({{"rule", clause.name},
                               {"line", clause.at.line()},
                               {"share", cost.share},
                               {"advice", cost.advice}});
    }
    for (const compiler::SlowPath& path : source.slow_paths) {
      const Clause& clause = game.rules().clauses[path.clause];
      json["slow_paths"].push_back(
          {{"rule", clause.name}, {"line", clause.at.line()}, {"reason", path.reason}});
    }
    return front.answer(json);
  }
  fmt::print("{}: {} kernel for {}, ready in {:.0f} ms\n", name, origin_of(game), instructions,
             1000 * seconds);
  fmt::print("64-bit words: {} for the board, {} for a position.\n", source.board_words,
             source.state_words);
  fmt::print("Random games run {}.\n", bytecode ? "one at a time"
                                       : source.batch
                                           ? "in batches, a game to each vector lane"
                                           : "one at a time, since the rules look back or ahead");
  if (slices) fmt::print("A long run also tries bit slices, a game to each bit.\n");
  print_slow_paths(game.rules(), source);
  print_costs(game.rules(), costs);
}

struct CompileCommand {
  api::GameSpec spec;
  std::string emitted, pass;
  bool force = false;

  void declare(Fields& fields) {
    fields.game(spec)
        .text("--emit", emitted, "FILE", "Also write the kernel's C++ to this file")
        .flag("--force", force, "Replace the output file, whatever it holds")
        .word("--dump", pass, compiler::dump_names(),
              "Print what one pass makes, and build nothing");
  }

  void run(Front& front) const {
    const Stopwatch clock;
    const auto rules = std::make_shared<const Rules>(spec.rules());
    compiler::Compilation compilation(rules);
    EngineRequest request = front.engine_request();
    if (request.choice != EngineChoice::bytecode) request.choice = EngineChoice::compiled;
    if (!emitted.empty()) write_file(emitted, compilation.source().text, {kernel_file(), force});
    if (!pass.empty()) {
      const std::string text = compiler::dump(compilation, pass);
      if (!front.json) return front.print(text);
      return front.answer({{"game", spec.name}, {"dump", pass}, {"text", text}});
    }
    const Game game(*rules, request);
    report(front, spec.name, game, compilation, clock.seconds());
  }
};

}  // namespace

void prepare_compile(Fields& fields) { api::prepare<CompileCommand>(fields); }

}  // namespace abax::cli
