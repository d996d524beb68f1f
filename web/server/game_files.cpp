#include "abax/web/server/game_files.hpp"

#include "abax/base/text.hpp"
#include "abax/grammar/load/catalogue.hpp"

namespace abax::web {
namespace {

const Texts& shipped_texts() {
  static const Texts shipped = [] {
    Texts texts;
    const auto add = [&](const std::filesystem::path& path) {
      texts[stored_name(path, {})] = read_source(path).text;
    };
    for (const std::string& name : shipped_games()) add(shipped_game(name));
    for (const std::string& name : shipped_libraries()) add(shipped_library(name));
    return texts;
  }();
  return shipped;
}

}  // namespace

Texts GameFiles::all() const {
  Texts texts = shipped_texts();
  if (others) texts.insert(others->begin(), others->end());
  texts[game.path] = game.text;
  return texts;
}

std::shared_ptr<const Description> GameFiles::described() const {
  return others ? describe(all(), game.path) : describe(game, Paths::refused);
}

}  // namespace abax::web
