#include "abax/lab/replay/replay.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <exception>

#include "abax/lab/notation/positions.hpp"

namespace abax {
namespace {

State state_written(MoveReader& reader, const std::string& position) {
  const Engine& engine = reader.game().engine();
  if (position.empty()) return engine.start();
  try {
    return engine.load(read_written_position(reader.spelling(), position));
  } catch (const Error& fault) {
    throw Error(fmt::format("position `{}`: {}", printable(position, 80), fault.cause()));
  }
}

void add_warning(Replay& replay, const std::string& warning) {
  replay.warning += (replay.warning.empty() ? "" : "; ") + warning;
}

// What the file says outright comes before what a word such as `resign` implies.
void finish(Replay& replay, const Playthrough& play, const Recorded& stated) {
  replay.end = play.state();
  replay.recorded = play.recorded();
  if (!play.doubt().empty()) add_warning(replay, play.doubt());
  if (stated.result != Result::none) replay.recorded.result = stated.result;
  if (replay.recorded.reason.empty() && replay.recorded.result != Result::none)
    replay.recorded.reason = stated.reason;
  const Outcome outcome = replay.outcome();
  const Result recorded = replay.recorded.result;
  if (!outcome.over() || recorded == Result::none || recorded == outcome.result) return;
  add_warning(replay,
              fmt::format("the file records {}, but by the rules it is: {}",
                          recorded == Result::draw ? "a draw"
                                                   : fmt::format("a win for {}", name_of(recorded)),
                          replay.rules->game.text_of(outcome)));
}

void add_word(Playthrough& play, MoveReader& reader, const Transcript::Word& word, Replay& replay) {
  Spelling& spelling = reader.spelling();
  // Some programs end a game with passes.
  if (reader.game().engine().outcome(play.state()).over() && spelling.means_pass(word.text)) return;
  const std::size_t ply = replay.moves.size();
  try {
    play.add_word(word.text, word.side.empty() ? std::nullopt : spelling.side_named(word.side));
  } catch (const Error& fault) {
    throw ReplayError(fault.cause(), word, replay.moves.size());
  }
  if (word.choices == 0 || replay.moves.size() != ply + 1 || word.choices == replay.legal[ply] ||
      !replay.warning.empty()) {
    return;
  }
  replay.warning = fmt::format("before move {} the file counts {} legal moves, and the rules {}",
                               ply + 1, word.choices, replay.legal[ply]);
}

// An ambiguous move is settled by the rest of the game, if only one of its readings allows that.
Replay played(Replay blank, MoveReader& reader, const std::string& position,
              const std::function<void(Playthrough&, Replay&)>& script) {
  constexpr std::size_t most_tries = 32;
  const Game& game = reader.game();
  const State start = state_written(reader, position);
  if (!position.empty() && game.text_of(start) != game.text_of(game.engine().start()))
    blank.start = game.text_of(start);
  std::vector<std::vector<std::size_t>> tries(1);
  std::vector<Replay> whole;
  std::exception_ptr first_fault;
  std::size_t tried = 0;
  for (; tried < std::min(tries.size(), most_tries) && whole.size() < 2; ++tried) {
    Replay replay = blank;
    Playthrough play(reader, start, [&replay](const Playthrough::Ply& ply) {
      replay.moves.push_back(ply.move);
      replay.legal.push_back(ply.legal.size());
      replay.captures += ply.captures;
    });
    play.choose(tries[tried]);
    try {
      script(play, replay);
      whole.push_back(std::move(replay));
    } catch (const Error&) {
      if (!first_fault) first_fault = std::current_exception();
      for (std::size_t i = 0; i < play.readings(); ++i) {
        std::vector<std::size_t> choices = tries[tried];
        choices.push_back(i);
        tries.push_back(std::move(choices));
      }
    }
  }
  if (whole.size() != 1 || tried < tries.size()) std::rethrow_exception(first_fault);
  return std::move(whole[0]);
}

Json extras_of(const Replay& replay) {
  Json json = Json::object();
  if (replay.recorded.result != Result::none) json["recorded"] = name_of(replay.recorded.result);
  if (!replay.recorded.reason.empty()) json["recorded_reason"] = replay.recorded.reason;
  json.update(replay.more);
  return json;
}

}  // namespace

std::string Replay::answer() const {
  const Game& played = rules->game;
  Json json;
  add_outcome(json, played.rules(), outcome());
  json["final"] = played.board_of(end);
  json["position"] = played.text_of(end);
  json["next"] = played.legal_move_texts(end);
  if (const auto weights = played.throw_weights(end); !weights.empty()) json["weights"] = weights;
  json.update(extras_of(*this));
  if (!warning.empty()) json["warning"] = warning;
  return fmt::format(R"({{"game":{},"legal":[{}],{})", line_of(game), fmt::join(legal, ","),
                     line_of(json).substr(1));
}

std::string Replay::record(const std::filesystem::path& destination) const {
  Json extras = extras_of(*this);
  extras.erase("options");
  extras.erase("line");
  if (!rules->files.empty()) extras["game_files"] = rules->files;
  return rules->writer(destination).line(start, moves, outcome(), extras);
}

Replay replay_record(const std::shared_ptr<Ruleset>& rules, const Record& record) {
  MoveReader& reader = rules->reader();
  const Replay blank{.rules = rules, .game = record.game, .warning = rules->warning};
  return played(blank, reader, record.position, [&](Playthrough& play, Replay& replay) {
    replay.moves.reserve(record.moves.size());
    replay.legal.reserve(record.moves.size());
    for (const std::uint32_t index : record.moves) play.add(record.move_texts[index]);
    finish(replay, play,
           {result_named(reader.spelling(), record.recorded), record.recorded_reason});
  });
}

Replay replay_transcript(const std::shared_ptr<Ruleset>& rules, MoveReader& reader,
                         const Transcript& transcript) {
  Replay blank{.rules = rules, .game = rules->source.name};
  for (const auto& [name, value] : transcript.tags) blank.more["tags"][name] = value;
  return played(blank, reader, transcript.position, [&](Playthrough& play, Replay& replay) {
    for (const Transcript::Word& word : transcript.words) add_word(play, reader, word, replay);
    finish(replay, play, {result_named(reader.spelling(), transcript.winner), transcript.reason});
  });
}

}  // namespace abax
