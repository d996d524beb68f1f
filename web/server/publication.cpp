#include "abax/web/server/publication.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <fstream>

#include "abax/base/escaping.hpp"
#include "abax/base/text.hpp"
#include "abax/grammar/load/catalogue.hpp"
#include "abax/lab/learn/tutor.hpp"
#include "abax/lab/rules_digest.hpp"
#include "abax/web/server/answers.hpp"

namespace abax::web {

Publication::Publication(std::string training)
    : json_{{"training", std::move(training)},
            {"games", Json::array()},
            {"weights", Json::object()}} {}

void Publication::add(const GameFiles& files, const Game& game, const Interruption& stop,
                      const Report& report) {
  const Training training{Training::work_named(json_["training"].get<std::string>()).value()};
  const learn::SharedLearnt learnt = trained(game, training, stop, report);
  // Under the name that the cache gives them, since the page's workers find them there.
  json_["weights"][game.tutor().key_for(training) + ".weights"] = learn::weights_text(*learnt);
  Json entry = gallery_entry(game);
  entry["text"] = files.game.text;
  entry["files"] = files.others.value_or(Texts{});
  entry["options"] = settings_json(changed_options(game.rules()));
  entry["rules_digest"] = rules_digest(game.rules());
  json_["games"].push_back(entry);
}

std::string Publication::head() const {
  std::string title;
  for (const Json& game : json_.at("games")) {
    title += title.empty() ? "" : ", ";
    title += game.at("title").get<std::string>();
  }
  // In JSON a `<` can stand only within a string, and without one no text can end the script.
  return fmt::format(
      R"(<title>{}</title><script id="publication" type="application/json">{}</script>)",
      markup_text(title), boost::replace_all_copy(line_of(json_), "<", "\\u003c"));
}

std::string Publication::page(const std::string& site) const {
  constexpr std::string_view last = "</script>";
  const std::size_t start = site.find("<title>"), end = site.find(last, start);
  if (end == std::string::npos) throw Error("the site's page is damaged; run `./dev site` again");
  return fmt::format("{}{}{}", site.substr(0, start), head(), site.substr(end + last.size()));
}

std::string read_site() {
  for (const char* folder : {"site", "build/site"}) {
    std::ifstream file(data_folder() / folder / "index.html", std::ios::binary);
    if (file) return {std::istreambuf_iterator<char>(file), {}};
  }
  throw Error(
      "publishing needs the page that works without a server, and that has not been built: run "
      "`./dev site` in Abax's source folder, and if Abax is installed, install it again");
}

Job publication_job(const Request& request, GameCache& games) {
  return [cached = games.of(request), files = request.files()](const Interruption& stop,
                                                               const Report& report) {
    cached->compile();
    Publication publication("quick");
    publication.add(files, cached->fastest(), stop, report);
    return Json{{"head", publication.head()}};
  };
}

}  // namespace abax::web
