// `abax new`
#include <fmt/format.h>

#include "abax/base/files.hpp"
#include "abax/cli/commands.hpp"
#include "abax/explain/sheet/variant_template.hpp"
#include "abax/grammar/load/catalogue.hpp"
#include "abax/grammar/load/declarations.hpp"
#include "abax/lab/json.hpp"

namespace abax::cli {
namespace {

struct NewArguments : CommonArguments {
  std::string file, parent;
  bool force = false;
};

int new_game(const NewArguments& arguments) {
  namespace fs = std::filesystem;
  fs::path path = arguments.file;
  if (path.extension() != ".game") path += ".game";
  const Rules rules = load_rules(arguments.parent, arguments.parsed_settings());
  const fs::path parent = find_game(arguments.parent);
  std::string reference = rules.name;
  if (parent != shipped_game(rules.name)) {
    reference = fs::proximate(parent, fs::absolute(path).parent_path()).string();
    if (reference.find_first_of("\"\n") != std::string::npos)
      throw Error("a parent's path cannot hold a quote or a line break");
    reference = fmt::format("\"{}\"", reference);
  }
  for (const Syntax& source : rules.description->files) {
    if (std::error_code ignored; fs::equivalent(path, source.at.file->path, ignored)) {
      throw Error(
          fmt::format("{} already exists, and the new game would extend it; choose another name",
                      path.string()));
    }
  }
  write_file(path, variant_template(rules, reference, path.stem().string()), {{}, arguments.force});
  if (arguments.json) {
    fmt::print("{}\n", line_of({{"file", path.string()}}));
  } else {
    fmt::print("Wrote {0}, which extends {1}. Edit it, then run `abax check {0}`.\n", path.string(),
               reference);
  }
  return 0;
}

}  // namespace

void add_new(Command& abax) {
  auto [command, own] = abax.add("new", new_game, "Start a commented game file from a cousin");
  command.text("FILE", own.file, "", "The file to write")
      .common(own)
      .flag("--force", own.force, "Replace the output file, whatever it holds")
      .text("--from", own.parent, "GAME", "The game to extend")
      .required();
}

}  // namespace abax::cli
