#include "abax/study/read/starts.hpp"

#include <fmt/format.h>

#include <sstream>

#include "abax/base/files.hpp"
#include "abax/base/key.hpp"
#include "abax/grammar/notation.hpp"
#include "abax/lab/json.hpp"

namespace abax::study {
namespace {

std::shared_ptr<const OpeningBook> book_in(const std::string& file, StudySource& source) {
  std::string& kept = source.kept("<openings>/", file);
  if (!source.folder) {
    std::istringstream lines(kept);
    return std::make_shared<const OpeningBook>(lines, file);
  }
  std::ifstream lines = open_input(*source.folder / file);
  auto book = std::make_shared<const OpeningBook>(lines, file);
  kept.clear();
  for (std::size_t i = 0; const Opening& opening : book->openings()) {
    Json record{{"game", ""}, {"moves", opening.moves}};
    if (!opening.position.empty()) record["position"] = opening.position;
    if (const std::string& digest = book->digest_of(i++); !digest.empty())
      record["rules_digest"] = digest;
    kept += line_of(record);
    kept += '\n';
  }
  return book;
}

}  // namespace

StudyStart start_in(const Entry& table, StudySource& source) {
  const Entry *position = table.find("position"), *moves = table.find("moves");
  if (const Entry* file = table.find("openings")) {
    if (position != nullptr || moves != nullptr)
      file->refuse("give either `openings`, or `position` and `moves`");
    const std::string& name = file->text();
    try {
      const auto book = book_in(name, source);
      return {file, name, book->openings(), book};
    } catch (const Error& fault) {
      file->refuse(fault.cause());
    }
  }
  if (position == nullptr && moves == nullptr) return {};
  Opening opening{table.text_or("position", "")};
  if (position != nullptr && opening.position.empty())
    position->refuse("`position` is a board and the side to move");
  for (const Entry* some : table.each("moves")) {
    for (const std::string& move : words_in(some->text())) opening.moves.push_back(move);
  }
  const Entry* entry = position != nullptr ? position : moves;
  if (position == nullptr && opening.moves.empty()) return {entry, ""};
  return {entry,
          fmt::format("{}{}{}", opening.position,
                      position != nullptr && !opening.moves.empty() ? " then " : "",
                      fmt::join(opening.moves, " ")),
          {opening}};
}

Starts read_starts(const StudyStart& start, const Game& game) {
  Key key;
  for (const Opening& opening : start.openings) key.put(opening.position, opening.moves);
  return {read_openings(game, start.openings), key.key()};
}

std::string starts_key(const Starts& starts, const Game& game) {
  Key key;
  for (const Opening& opening : starts.openings) {
    const Start start = start_after(game, opening);
    key.put(start.state.words);
    for (const Move move : start.line.moves) key.put(move.bits());
  }
  return key.key();
}

}  // namespace abax::study
