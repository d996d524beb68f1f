// `abax diff`
#include "abax/explain/moves/diff.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "abax/cli/commands.hpp"
#include "abax/cli/output.hpp"
#include "abax/explain/diagram/diagram.hpp"
#include "abax/grammar/notation.hpp"
#include "abax/lab/json.hpp"

namespace abax::cli {
namespace {

struct DiffArguments : CommonArguments {
  std::vector<std::string> games;
  std::array<std::vector<std::string>, 2> side_settings;
  std::uint64_t game_count = 100, seed = 1;
  std::uint32_t max_plies = default_max_plies;
};

Game side_of(DiffArguments arguments, std::size_t side) {
  const std::vector<std::string>& own = arguments.side_settings[side];
  arguments.settings.insert(arguments.settings.end(), own.begin(), own.end());
  return arguments.load(arguments.games[side]);
}

std::vector<std::string> only_legal_in(const std::array<Game, 2>& games, const Disagreement& found,
                                       std::size_t side) {
  std::vector<std::string> only;
  std::ranges::set_difference(games[side].legal_move_texts(found.states[side]),
                              games[1 - side].legal_move_texts(found.states[1 - side]),
                              std::back_inserter(only));
  return only;
}

std::string odds_line(const Game& game, const State& state) {
  const Throws throws = game.engine().throws(state);
  std::vector<std::string> odds;
  for (const Throw& one : throws)
    odds.push_back(fmt::format("{} ({})", game.text_of(one.move), one.weight));
  return fmt::format("Of {} falls: {}", falls_of(throws), fmt::join(odds, " "));
}

void print_side(const std::array<Game, 2>& games, const Disagreement& found, std::size_t side) {
  constexpr std::size_t most_shown = 12;
  const Game& game = games[side];
  const State& state = found.states[side];
  CellSet last_move;
  if (!found.moves.empty()) {
    const Move move = read_move(game.rules().board, found.moves.back());
    last_move = CellSet(move.from()) | CellSet(move.to());
  }
  const Outcome outcome = game.engine().outcome(state);
  fmt::print("\n{}: {}\n{}", side == 0 ? 'A' : 'B',
             outcome.over() ? game.text_of(outcome)
                            : game.rules().sides[index_of(state.mover())] +
                                  (game.engine().throws(state).empty() ? " to move" : " to throw"),
             diagram_text(game.rules(), game.engine().position(state), last_move));
  if (found.about == "odds") fmt::print("{}\n", odds_line(game, state));
  std::vector<std::string> only = only_legal_in(games, found, side);
  if (found.about != "moves" || only.empty()) return;
  const std::size_t more = only.size() - std::min(only.size(), most_shown);
  only.resize(only.size() - more);
  fmt::print("Legal only here: {}{}\n", fmt::join(only, " "),
             more > 0 ? fmt::format(" and {} more", more) : "");
}

int diff(const DiffArguments& arguments) {
  const std::array<Game, 2> games{side_of(arguments, 0), side_of(arguments, 1)};
  const auto rules = differing_rules(games[0].rules(), games[1].rules());
  const auto found = find_disagreement(games[0], games[1], arguments.game_count,
                                       arguments.max_plies, arguments.seed);
  const std::string none_found = fmt::format("none found in {} games", arguments.game_count);
  if (arguments.json) {
    Json json{{"differ", found.has_value()},
              {"moves", found ? Json(found->moves) : Json()},
              {"about", found ? found->about : none_found},
              {"games", arguments.game_count},
              {"rules", Json::array()}};
    for (const RuleDifference& rule : rules)
      json["rules"].push_back({{"name", rule.name}, {"a", rule.texts[0]}, {"b", rule.texts[1]}});
    if (found)
      json["positions"] =
          Json::array({games[0].text_of(found->states[0]), games[1].text_of(found->states[1])});
    fmt::print("{}\n", line_of(json));
    return 0;
  }
  fmt::print("A is {}\nB is {}\n\n",
             variant_name(arguments.games[0], changed_options(games[0].rules())),
             variant_name(arguments.games[1], changed_options(games[1].rules())));
  if (rules.empty()) fmt::print("The rules are worded alike.\n");
  for (const RuleDifference& rule : rules) {
    const auto shown = [](const std::string& text) {
      return text.empty() ? "(none)" : printable(text, 400);
    };
    fmt::print("{}\n  A: {}\n  B: {}\n", printable(rule.name), shown(rule.texts[0]),
               shown(rule.texts[1]));
  }
  if (!found) {
    fmt::print("\nDisagreement in play: {}. That is no proof that there is none.\n", none_found);
    return 0;
  }
  fmt::print("\nThey disagree about the {} {}\n", found->about,
             found->moves.empty() ? "from the start."
                                  : fmt::format("after {} moves:\n{}", found->moves.size(),
                                                fmt::join(found->moves, " ")));
  for (const std::size_t side : {0, 1}) print_side(games, *found, side);
  return 0;
}

}  // namespace

void add_diff(Command& abax) {
  auto [command, own] =
      abax.add("diff", diff, "List how two games differ, and find a short game that shows it");
  command.texts("GAME", own.games, "", "The two games, A and B", 2, 2)
      .common(own)
      .settings("--set-a", own.side_settings[0], "Set an option of A alone")
      .settings("--set-b", own.side_settings[1], "Set an option of B alone")
      .number("--games", own.game_count, 1, 1'000'000'000, "How many games to search")
      .number("--max-plies", own.max_plies, 1, largest_max_plies, "Stop each game here")
      .seed(own.seed);
}

}  // namespace abax::cli
