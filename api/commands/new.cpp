// `new`
#include "abax/api/fields.hpp"
#include "abax/explain/sheet/variant_template.hpp"
#include "abax/grammar/load/catalogue.hpp"

namespace abax::api {
namespace {

namespace fs = std::filesystem;

struct NewCommand {
  GameSpec parent;
  std::string file;
  bool force = false;

  void declare(Fields& fields) {
    fields.game(parent, "--from", "The game to extend")
        .required()
        .text("FILE", file, "", "The file to write")
        .local()
        .flag("--force", force, "Replace the output file, whatever it holds")
        .local();
  }

  // How `extends` names the parent, in a file at this path.
  std::string reference_from(const fs::path& path, const Rules& rules, bool local) const {
    const GameSource source = parent.source();
    const bool shipped = source.file == shipped_game(rules.name) || source.file.empty();
    if (shipped && source.text.empty()) return rules.name;
    if (local && !source.text.empty()) throw Error("the game to extend must be in a file");
    const std::string place =
        source.file.empty() ? source.name
                            : fs::proximate(source.file, fs::absolute(path).parent_path()).string();
    if (place.find_first_of("\"\n") != std::string::npos)
      throw Error("a parent's path cannot hold a quote or a line break");
    return fmt::format("\"{}\"", place);
  }

  void run(Front& front) const {
    const Rules rules = parent.rules();
    fs::path path = file;
    if (path.extension() != ".game") path += ".game";
    const std::string reference = reference_from(path, rules, front.local);
    // A server answers with the text.
    if (!front.local) {
      return front.answer(
          {{"text", variant_template(rules, reference, "A variant of " + rules.title)}});
    }
    for (const Syntax& source : rules.description->files) {
      if (std::error_code ignored; fs::equivalent(path, source.at.file->path, ignored)) {
        throw Error(
            fmt::format("{} already exists, and the new game would extend it; choose another name",
                        path.string()));
      }
    }
    write_file(path, variant_template(rules, reference, path.stem().string()), {{}, force});
    if (front.json) return front.answer({{"file", path.string()}});
    front.say("Wrote {0}, which extends {1}. Edit it, then run `abax check {0}`.\n", path.string(),
              reference);
  }
};

}  // namespace

void prepare_new(Fields& fields) { prepare<NewCommand>(fields); }

}  // namespace abax::api
