#include "abax/web/server/reading.hpp"

#include <sstream>

#include "abax/records/replay/file_replay.hpp"

namespace abax::web {

Json answer_read(const Request& request, GameCache& games) {
  constexpr double longest_reading = 10;  // seconds
  const Interruption limit = Interruption{}.within(longest_reading);
  const auto cached = games.of(request);
  GivenGame given{{request.text("game"), {}, request.text("text", "")},
                  cached->rules().description,
                  request.files().others.value_or(Texts())};
  if (!given.source.text.empty()) given.source.name += ".game";
  const std::string content = request.text("content");
  const std::uint64_t lines_before = request.number("line", 1, 1, ~0U) - 1;
  std::istringstream input(content);
  FileReplay file(
      input, "the file",
      {{EngineChoice::bytecode}, cached->settings(), given, request.text("notation", "")});
  Json json{{"records", Json::array()}};
  TextPlace last;
  while (const std::optional<ReplayedGame> game = file.next()) {
    if (limit.due()) throw Error("these games take too long to play through");
    last = game->begins;
    const std::uint64_t line = lines_before + game->at.line;
    json["records"].push_back(game->replay ? game->replay->record()
                                           : line_of({{"error", game->error}, {"line", line}}));
  }
  if (!request.truth("more") || json["records"].empty() || file.refused()) return json;
  json["records"].erase(json["records"].size() - 1);
  json["rest"] = content.substr(std::min(last.offset, content.size()));
  json["line"] = lines_before + last.line;
  return json;
}

}  // namespace abax::web
