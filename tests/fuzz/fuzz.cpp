// Any bytes, taken as a game file, are either refused with an `Error` or are a game that the
// interpreter can start. Taken as recorded games, each is refused with a cause or makes a record
// that replays alike.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <sstream>

#include "abax/base/text.hpp"
#include "abax/grammar/load/description.hpp"
#include "abax/grammar/notation.hpp"
#include "abax/interpreter/interpreter.hpp"
#include "abax/lab/replay/summary.hpp"

namespace abax {
namespace {

// False if it is no game.
bool try_as_rules(std::string_view bytes) {
  std::shared_ptr<const Rules> rules;
  try {
    rules = std::make_shared<const Rules>(
        build_rules(describe(decoded("fuzz.game", bytes), Paths::refused), {}));
    notations_of(*rules);
  } catch (const Error& refusal) {
    if (refusal.cause().empty() || !refusal.location().file) std::abort();
    return false;
  }
  const auto engine = make_interpreter(rules);
  State state = engine->start();
  engine->playout(state, 1, 4, nullptr);
  const Position position = engine->position(state);
  if (read_position(*rules, position_text(*rules, position)) != position) std::abort();
  return true;
}

void check_round_trip(const Replay& replay) {
  std::istringstream line(replay.record());
  RecordReader reader(line, "record");
  if (!reader.next_line()) std::abort();
  const Replay again = replay_record(replay.rules, reader.record());
  if (again.moves != replay.moves || again.end.words != replay.end.words) std::abort();
}

void try_as_records(const std::string& bytes) {
  static const std::vector<GivenGame> games = [] {
    std::vector<GivenGame> all;
    for (const char* name : {"reversi", "english-draughts", "brandubh", "hex", "connect-four",
                             "nine-mens-morris", "amazons", "ataxx", "seega", "ur"}) {
      all.push_back(GivenGame::named(name));
    }
    return all;
  }();
  // A sample names its game, and keeps it through most mutations.
  auto game = std::ranges::find_if(games, [&](const GivenGame& one) {
    return bytes.find(one.source.name) != std::string::npos;
  });
  if (game == games.end()) game = games.begin() + std::ssize(bytes) % std::ssize(games);
  std::istringstream input(bytes);
  std::optional<FileReplay> file;
  try {
    file.emplace(input, "fuzz", ReplayRequest{{EngineChoice::interpreter}, {}, *game});
  } catch (const Error& refusal) {
    if (refusal.cause().empty()) std::abort();
    return;
  }
  ReplaySummary summary;
  for (std::size_t count = 0; const std::optional<ReplayedGame> one = file->next(); ++count) {
    if (count > bytes.size() || one->replay.has_value() != one->error.empty()) std::abort();
    if (!Json::accept(one->answer())) std::abort();
    if (one->replay) check_round_trip(*one->replay);
    summary.add(*one);
  }
  for (const ReplaySummary::Group& group : summary.groups()) summary.json(group);
}

}  // namespace
}  // namespace abax

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  if (!abax::try_as_rules(bytes)) abax::try_as_records(bytes);
  return 0;
}
