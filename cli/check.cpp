// `abax check`
#include <fmt/format.h>

#include "abax/cli/arguments.hpp"
#include "abax/grammar/catalogue.hpp"
#include "abax/grammar/description.hpp"
#include "abax/grammar/text.hpp"
#include "abax/lab/examples.hpp"
#include "abax/lab/json.hpp"

namespace abax::cli {

int check(const Arguments& arguments) {
  int status = 0;
  for (const std::string& file : arguments.games) {
    ExampleReport report;
    try {
      const auto description = abax::describe(read_source(find_game(file)));
      build_rules(description, arguments.parsed_settings());
      report = run_examples(description, arguments.engine_request(EngineChoice::interpreter),
                            arguments.symmetries);
    } catch (const Error& fault) {
      report.failures.push_back(fault);
    }
    for (const Error& failure : report.failures) fmt::print(stderr, "{}\n", failure.what());
    if (!report.failures.empty())
      status = 1;
    else if (!arguments.json)
      fmt::print("{}: ok, {} examples\n", file, report.examples);
  }
  return status;
}

}  // namespace abax::cli
