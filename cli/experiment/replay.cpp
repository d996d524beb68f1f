// `abax replay`
#include <fmt/format.h>

#include <fstream>
#include <iostream>
#include <utility>

#include "abax/base/text.hpp"
#include "abax/cli/commands.hpp"
#include "abax/cli/experiment/match.hpp"
#include "abax/explain/moves/why.hpp"
#include "abax/records/replay/summary.hpp"

namespace abax::cli {
namespace {

struct ReplayArguments : CommonArguments {
  std::string file, game, notation, records;
  bool summary = false, force = false;
};

std::string replay_text(const Replay& replay) {
  const Game& game = replay.rules->game;
  const auto& [recorded, reason, outright] = replay.recorded;
  std::string ending = game.text_of(replay.outcome());
  if (const std::string count = deciding_count(game, replay.end); !count.empty())
    ending += ", " + count;
  if (!replay.outcome().over() && recorded == Result::none) {
    ending += " with " + counted(game.engine().legal_moves(replay.end).size(), "legal move");
  } else if (!replay.outcome().over()) {
    ending = fmt::format("{}{}{}, as recorded", name_of(recorded),
                         recorded == Result::draw ? "" : " wins",
                         reason.empty() ? "" : " by " + printable(reason));
  }
  return fmt::format("{}, {}: {}\n  {}", printable(replay.game),
                     counted(replay.moves.size(), "move"), ending, game.text_of(replay.end));
}

// The first few of one severity, and then only how many more there were.
class Complaints {
 public:
  Complaints(std::string file, const char* severity)
      : file_(std::move(file)), severity_(severity) {}

  void add(const ReplayedGame& game, const std::string& cause) {
    if (++count_ > most_shown) return;
    fmt::print(stderr, "{}:{}:{}: {}: {}\n", file_, game.at.line, game.at.column, severity_, cause);
    if (!game.excerpt.empty()) fmt::print(stderr, "{}\n^\n", printable(game.excerpt, 100));
  }
  void finish() const {
    if (count_ <= most_shown) return;
    fmt::print(stderr, "{}: {} not shown; --json without --summary lists them all\n", file_,
               counted(count_ - most_shown, fmt::format("more {}", severity_)));
  }
  bool any() const { return count_ > 0; }

 private:
  static constexpr std::uint64_t most_shown = 20;

  std::string file_;
  const char* severity_;
  std::uint64_t count_ = 0;
};

void print_replay_summary(const ReplaySummary& summary, const std::string& file, bool json) {
  for (const ReplaySummary::Group& group : summary.groups()) {
    if (json) {
      fmt::print("{}\n", line_of(summary.json(group)));
      continue;
    }
    const Rules& rules = group.rules->game.rules();
    fmt::print("{}{}: {} of {}{}\n\n", &group == summary.groups().data() ? "" : "\n",
               printable(variant_name(group.rules->source.name, changed_options(rules)), 1000),
               counted(group.tally.games(), "game"), file,
               summary.errors() == 0
                   ? ""
                   : fmt::format(", leaving out {} with errors", with_commas(summary.errors())));
    if (group.warned > 0)
      fmt::print("{} with a warning: {}\n\n", counted(group.warned, "game"), group.warning);
    print_tally(rules, {}, group.tally, "unfinished", {group.endings.begin(), group.endings.end()});
  }
}

int replay(const ReplayArguments& arguments) {
  const bool piped = arguments.file == "-";
  std::ifstream file = piped ? std::ifstream() : open_records(arguments.file);
  const std::string name = piped ? "<stdin>" : arguments.file;
  ReplayRequest request{arguments.engine_request(), arguments.parsed_settings(), std::nullopt,
                        arguments.notation, piped ? "" : name};
  if (!arguments.game.empty()) request.game = GivenGame::named(arguments.game);
  FileReplay games(piped ? std::cin : file, name, std::move(request));
  std::optional<RecordFile> records;
  if (!arguments.records.empty()) {
    records.emplace(arguments.records, arguments.force,
                    std::vector<std::filesystem::path>{piped ? "/dev/stdin" : name});
  }
  Complaints errors(name, "error"), warnings(name, "warning");
  ReplaySummary summary;
  std::string last_warning;
  std::uint64_t replayed = 0;
  while (const std::optional<ReplayedGame> game = games.next()) {
    const std::optional<Replay>& replay = game->replay;
    if (arguments.summary) {
      summary.add(*game);
    } else if (arguments.json) {
      fmt::print("{}\n", game->answer());
    } else if (replay) {
      fmt::print("line {}{}: {}\n", game->at.line,
                 replay->rules->warning.empty() ? "" : " (other rules)", replay_text(*replay));
    }
    std::fflush(stdout);
    if (!replay) {
      errors.add(*game, game->error);
      continue;
    }
    ++replayed;
    if (std::exchange(last_warning, replay->warning) != replay->warning && !last_warning.empty())
      warnings.add(*game, last_warning);
    if (!records) continue;
    records->add(replay->record(arguments.records));
    records->flush();
  }
  if (replayed == 0 && !errors.any()) print_notice(printable(name, 1000) + " holds no games");
  // A run that read nothing replaces nothing.
  if (records && replayed > 0) records->finish();
  warnings.finish();
  errors.finish();
  print_replay_summary(summary, printable(name, 1000), arguments.json);
  return errors.any() ? 1 : 0;
}

}  // namespace

void add_replay(Command& abax) {
  auto [command, own] =
      abax.add("replay", replay, "Play through recorded games and report each final position");
  command
      .text("FILE", own.file, "",
            "Abax's records, PGN, PDN, OpenTafl, SGF, a Ludii trial or lists of moves; - for "
            "standard input")
      .text("--game", own.game, "GAME", "The game, which only Abax's records name themselves")
      .text("--notation", own.notation, "NAME",
            "What such a file calls the cells: `abax`, or one of the game's notations; else its "
            "first")
      .flag("--summary", own.summary, "Sum the games up as `match` does, in place of a line each")
      .text("--records", own.records, "FILE", "Write each game to this file, as JSON Lines")
      .force(own.force)
      .common(own);
}

}  // namespace abax::cli
