// Any bytes, taken as a game file, are either refused with an `Error` or are a game that the
// interpreter can start. Taken as recorded games, each is refused with a cause or makes a record
// that replays alike.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <sstream>

#include "abax/api/summary.hpp"
#include "abax/base/text.hpp"
#include "abax/grammar/load/description.hpp"
#include "abax/grammar/notation.hpp"
#include "abax/interpreter/interpreter.hpp"
#include "abax/records/replay/sites.hpp"
#include "abax/records/replay/summary.hpp"

namespace abax {
namespace {

// False if it is no game.
bool try_as_rules(std::string_view bytes) {
  std::shared_ptr<const Rules> rules;
  // So that no input names a file on the disk.
  static const Texts shipped = with_shipped({});
  try {
    const auto file = std::make_shared<SourceFile>(decoded("fuzz.game", bytes));
    rules = std::make_shared<const Rules>(build_rules(describe(parse(file), &shipped), {}));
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

// The sample of each game names it, and keeps that name through most mutations.
std::shared_ptr<Ruleset> game_for(const std::string& bytes) {
  static const std::vector<std::shared_ptr<Ruleset>> games = [] {
    std::vector<std::shared_ptr<Ruleset>> all;
    for (const std::string name : {"reversi", "english-draughts", "brandubh", "hex", "connect-four",
                                   "nine-mens-morris", "amazons", "ataxx", "seega", "ur"}) {
      const Settings small = name == "hex" ? Settings{{"size", "3"}, {"swap", "true"}} : Settings();
      all.push_back(std::make_shared<Ruleset>(
          Game(load_rules(name, small), {EngineChoice::interpreter}), GameSource{name}));
    }
    return all;
  }();
  const auto named = std::ranges::find_if(
      games, [&](const auto& game) { return bytes.find(game->source.name) != std::string::npos; });
  return named != games.end() ? *named : games[bytes.size() % games.size()];
}

void attempt(const std::function<Replay()>& replay) {
  std::optional<Replay> done;
  try {
    done = replay();
  } catch (const Error& refusal) {
    if (refusal.cause().empty()) std::abort();
    return;
  }
  if (!Json::accept(done->answer())) std::abort();
  check_round_trip(*done);
}

// On rules that are loaded already, which is many times quicker than the way that commands take.
void try_readers(const std::string& bytes, const std::shared_ptr<Ruleset>& rules) {
  TextInput input(bytes);
  const Format* format =
      format_of(input, [&](const std::string& word) { return rules->reader().is_move(word); });
  if (format == nullptr || format->reader == nullptr) {
    attempt([&] { return replay_record(rules, {.move_texts = {bytes}, .moves = {0}}); });
    return attempt([&] { return replay_record(rules, {.position = bytes}); });
  }
  const std::vector<Notation>& notations = rules->reader().spelling().notations();
  MoveReader& reader = rules->reader(notations.empty() ? "" : notations[0].name);
  const auto games = format->reader(input);
  for (std::size_t count = 0; const std::optional<Transcript> game = games->next(); ++count) {
    if (count > bytes.size()) std::abort();
    attempt([&] {
      return game->cells == Transcript::Cells::sites ? replay_by_sites(rules, *game)
                                                     : replay_transcript(rules, reader, *game);
    });
  }
}

void try_as_file(const std::string& bytes, const Ruleset& rules) {
  std::istringstream input(bytes);
  std::optional<FileReplay> file;
  try {
    const GivenGame given{rules.source, rules.game.rules().description};
    file.emplace(input, "fuzz", ReplayRequest{{EngineChoice::interpreter}, {}, given});
  } catch (const Error& refusal) {
    if (refusal.cause().empty()) std::abort();
    return;
  }
  ReplaySummary summary;
  while (const std::optional<ReplayedGame> game = file->next()) {
    if (game->replay.has_value() != game->error.empty()) std::abort();
    summary.add(*game);
  }
  for (const ReplaySummary::Group& group : summary.groups())
    api::summary_json("", group.rules->game, {}, group.tally, {group.endings});
}

}  // namespace
}  // namespace abax

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  if (abax::try_as_rules(bytes)) return 0;
  const auto rules = abax::game_for(bytes);
  abax::try_readers(bytes, rules);
  if (size % 16 == 0) abax::try_as_file(bytes, *rules);
  return 0;
}
