#include <fmt/format.h>

#include "abax/records/replay/summary.hpp"
#include "bindings.hpp"

namespace abax::python {
namespace {

using Lines = std::vector<std::string>;
// A game, and its `GameSource`.
using Given = std::pair<std::shared_ptr<Game>, std::tuple<std::string, std::string, std::string>>;

std::string row_of(const ReplayedGame& game) {
  if (!game.replay) return game.answer();
  Json row = Json::parse(game.replay->record());
  add_outcome(row, game.replay->rules->game.rules(), game.replay->outcome());
  row["final"] = game.replay->rules->game.board_of(game.replay->end);
  row["line"] = game.at.line;
  if (!game.replay->warning.empty()) row["warning"] = game.replay->warning;
  return line_of(row);
}

// As JSON: each game if they are wanted, and the summaries. Then the first few errors.
std::tuple<Lines, Lines, Lines> replayed(const std::string& path, const std::optional<Given>& given,
                                         const Settings& settings, const std::string& engine,
                                         const std::string& notation, bool keep_games) {
  constexpr std::size_t most_errors = 5;
  ReplayRequest request{{engine_named(engine)}, settings, std::nullopt, notation, path};
  if (given) {
    const auto& [name, file, text] = given->second;
    request.game = {{name, file, text}, given->first->rules().description};
  }
  return interruptibly([&](const Interruption& interruption) {
    std::ifstream input = open_records(path);
    FileReplay file(input, path, request);
    ReplaySummary summary;
    Lines games, summaries, errors;
    for (std::optional<ReplayedGame> game; !interruption.due() && (game = file.next());) {
      const std::string error = fmt::format("{}:{}: {}", path, game->at.line, game->error);
      if (file.refused()) throw Error(error);
      if (!game->replay && errors.size() < most_errors) errors.push_back(error);
      if (keep_games) games.push_back(row_of(*game));
      summary.add(*game);
    }
    for (const auto& group : summary.groups()) summaries.push_back(line_of(summary.json(group)));
    return std::tuple(games, summaries, errors);
  });
}

}  // namespace

void bind_replay(py::module_& module) { module.def("replay", replayed); }

}  // namespace abax::python
