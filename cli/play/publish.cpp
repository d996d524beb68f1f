// `abax publish`
#include <fmt/format.h>

#include <set>

#include "abax/base/files.hpp"
#include "abax/base/text.hpp"
#include "abax/cli/commands.hpp"
#include "abax/web/server/publication.hpp"

namespace abax::cli {
namespace {

struct PublishArguments : CommonArguments {
  std::vector<std::string> games;
  std::string out, training = "quick";
  bool force = false;
};

// Named from the game's own folder. The shipped ones are in the page already.
web::GameFiles files_of(const Description& game) {
  const SourceFile& own = *game.files.front().at.file;
  const std::filesystem::path path = own.path;
  Texts others = texts_of(game, path.parent_path());
  others.erase(stored_name(path, path.parent_path()));
  std::erase_if(others, [](const auto& file) { return file.first.starts_with("<shipped>"); });
  return {{game.name + ".game", own.text}, others};
}

// Not the site itself, whose publication is null.
FileKind published_page() {
  return {"a page that `abax publish` wrote",
          [](std::istream& file) {
            return head_of(file).find(R"(id="publication" type="application/json">{)") !=
                   std::string::npos;
          },
          [](std::istream& file) { return rest_of(file).ends_with("</body>\n</html>\n"); }};
}

int publish(const PublishArguments& arguments) {
  const std::string site = web::read_site();
  // Every fault is found before the wait for training.
  std::vector<Rules> all;
  std::set<std::string> names;
  for (const std::string& name : arguments.games) {
    const Rules& rules = all.emplace_back(load_rules(name, arguments.parsed_settings()));
    if (!names.insert(rules.name).second)
      throw Error(fmt::format("two of these games are called `{}`", printable(rules.name)));
  }
  OutputFile file(arguments.out, {published_page(), arguments.force});
  web::Publication publication(arguments.training);
  for (const Rules& rules : all) {
    publication.add(files_of(*rules.description),
                    Game(rules, without_batches(arguments.engine_request())));
  }
  const std::string page = publication.page(site);
  file.write(page);
  file.finish();
  if (arguments.json) {
    fmt::print("{}\n",
               line_of({{"file", arguments.out}, {"games", names}, {"bytes", page.size()}}));
  } else {
    fmt::print("Wrote {} ({:.1f} MB), which plays {} in any browser, with no server.\n",
               printable(arguments.out, 1000), static_cast<double>(page.size()) / 1e6,
               counted(all.size(), "game"));
  }
  return 0;
}

}  // namespace

void add_publish(Command& abax) {
  auto [command, own] =
      abax.add("publish", publish, "Write one web page on which visitors can play these games");
  command.games(own.games, 1)
      .common(own)
      .text("--out", own.out, "FILE.html", "The page to write")
      .required()
      .text("--training", own.training, "LEVEL",
            "Of the opponent: quick (3), full (30), or about so many seconds")
      .check([](const std::string& level) -> std::string {
        const auto work = Training::work_named(level);
        return work && *work <= Training::full ? "" : "it is quick, full or a number up to 30";
      })
      .force(own.force);
}

}  // namespace abax::cli
