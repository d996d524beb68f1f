#include "abax/study/read/people.hpp"

#include <fmt/format.h>

#include <sstream>

#include "abax/base/files.hpp"
#include "abax/base/text.hpp"
#include "abax/records/replay/file_replay.hpp"

namespace abax::study {
namespace {

const std::string& kept_records(const std::string& file, StudySource& source) {
  constexpr std::uintmax_t most_megabytes = 64;
  std::string& kept = source.kept("<people>/", file);
  if (!source.folder) return kept;
  const std::filesystem::path path = *source.folder / file;
  open_input(path);  // which says why it cannot be read
  std::error_code fault;
  if (std::filesystem::file_size(path, fault) > most_megabytes << 20)
    throw Error(fmt::format("recorded games are a plain file of at most {} MiB", most_megabytes));
  return kept = bytes_of(path);
}

RecordedGame recorded_game_of(const Replay& replay) {
  const auto& [result, reason, outright] = replay.recorded;
  RecordedGame game{{replay.start}};
  for (const Move move : replay.moves) game.line.moves.push_back(replay.rules->game.text_of(move));
  if (replay.outcome().over() || result == Result::none) return game;
  game.result = result;
  game.reason = reason.empty() ? "recorded-result" : reason;
  return game;
}

}  // namespace

RecordedGames::RecordedGames(const Entry& file, const std::shared_ptr<const Description>& game,
                             const Settings& settings, StudySource& source)
    : file_(file) {
  const std::string& name = file.text();
  try {
    std::istringstream input(kept_records(name, source));
    FileReplay games(input, name,
                     {{EngineChoice::bytecode}, settings, GivenGame{{game->name}, game}});
    while (const std::optional<ReplayedGame> next = games.next()) {
      if (!next->replay)
        throw Error(fmt::format("{}:{}: {}", printable(name), next->at.line, next->error));
      const Replay& replay = *next->replay;
      groups_[changed_options(replay.rules->game.rules())].games->push_back(
          recorded_game_of(replay));
      if (!replay.warning.empty() && warned_++ == 0) warning_ = replay.warning;
    }
  } catch (const Error& fault) {
    file.refuse(fault.cause());
  }
  if (groups_.empty()) file.refuse(printable(name) + " holds no games");
}

std::shared_ptr<const std::vector<RecordedGame>> RecordedGames::under(const Rules& rules) {
  const auto found = groups_.find(changed_options(rules));
  if (found == groups_.end()) return nullptr;
  found->second.used = true;
  return found->second.games;
}

std::string RecordedGames::remark() const {
  std::uint64_t used = 0, left_out = 0;
  for (const auto& [options, group] : groups_)
    (group.used ? used : left_out) += group.games->size();
  if (used == 0) {
    std::vector<std::string> options;
    for (const auto& [option, value] : groups_.begin()->first)
      options.push_back(fmt::format("{}={}", option, value));
    file_.refuse(
        fmt::format("none of these games was played under this table's options; some have {}",
                    options.empty() ? "the game's defaults" : listed(options, "and")));
  }
  std::string text = fmt::format("people played the {} of {}", counted(used, "game"), file_.text());
  if (left_out > 0)
    text += fmt::format(", leaving out {} under other options", with_commas(left_out));
  if (warned_ > 0)
    text += fmt::format(", and {} had a warning, such as “{}”", with_commas(warned_), warning_);
  return text;
}

}  // namespace abax::study
