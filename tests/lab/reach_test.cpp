#include "abax/lab/reach/reach.hpp"

#include <deque>
#include <map>
#include <set>

#include "../catch.hpp"
#include "../support.hpp"

namespace abax::testing {
namespace {

// Every board that play can reach, with its fewest plies, by a plain search.
std::map<std::string, std::size_t> all_boards(const Game& game) {
  std::map<std::string, std::size_t> boards;
  std::set<std::vector<std::uint64_t>> seen;
  std::deque<std::pair<State, std::size_t>> queue{{game.engine().start(), 0}};
  for (State next; !queue.empty(); queue.pop_front()) {
    const auto& [state, plies] = queue.front();
    boards.emplace(game.board_of(state), plies);
    for (const Move move : game.engine().legal_moves(state)) {
      game.engine().apply(state, move, next);
      if (seen.insert(next.words).second) queue.emplace_back(next, plies + 1);
    }
  }
  return boards;
}

void check_answer(const Game& game, const std::string& board,
                  const std::map<std::string, std::size_t>& boards) {
  INFO(board);
  State state = game.engine().start();
  const Reach found = reach(game, state, board);
  REQUIRE(found.reachable == boards.contains(board));
  if (!boards.contains(board)) return;
  CHECK(found.line.size() == boards.at(board));
  CHECK(found.shortest());
  for (const Move move : found.line)
    game.engine().apply(state, game.legal_move(state, game.text_of(move)), state);
  CHECK(game.board_of(state) == board);
}

Game small_game(const std::string& lines) {
  return Game(rules_from("abax 1\ngame \"Small\"\nuse custodial, placement\nboard 3 by 3\n"
                         "piece man shown as \"x\" and \"o\"\n" +
                         lines + "\nend\n"),
              {EngineChoice::bytecode});
}

const std::string ranks = "setup put man on home_rank(1) except edge(east)\nphase play\n";

}  // namespace

TEST_CASE("reach agrees with a plain search on small boards") {
  // Each upsets another assumption of the lower bound.
  const std::string lines = GENERATE_REF(
      ranks + "move friends along slide(lines)\ncapture sandwiched(to)",
      ranks + "move friends along step(lines)\nconvert sandwiched(to)",
      ranks + "move occupied along step(forward)",
      ranks + "move friends along step(lines)\nagain when to in corners",
      std::string(
          "setup deal(2)\nphase opening until hands_empty\nplace man from hand on empty\nend\n"
          "phase play opened by second\nmove friends along step(forward)\ncapture sandwiched(to)"));
  INFO(lines);
  const Game game = small_game(lines);
  const auto boards = all_boards(game);
  Random random(1);
  for (const auto& known : boards) {
    if (random.below(boards.size()) < 12) check_answer(game, known.first, boards);
  }
  for (const char* board : {"xx1/3/oo1", "xxx/ooo/3", "3/x2/3", "o1x/3/x1o", "3/3/3"})
    check_answer(game, board, boards);
}

TEST_CASE("reach agrees with a plain search through throws and piles") {
  const std::string moves = GENERATE("move friends along step(lines)",
                                     "throw 1 of (1, 2)\nmove friends along times(die, way)",
                                     "throw 2 of (1, 2)\nmove occupied along times(die, way)");
  INFO(moves);
  const Game game(rules_from("abax 1\ngame \"Race\"\nuse grid, movement\nboard 4 by 1\n"
                             "piece man shown as \"x\" and \"o\" piled to 3\nsetup \"(3x)2(2o)\"\n"
                             "define way = track(a1 to d1) if mover = first else track(d1 to a1)\n"
                             "phase play\n" +
                             moves + "\notherwise pass\nend\n"),
                  {EngineChoice::bytecode});
  const auto boards = all_boards(game);
  Random random(1);
  for (const auto& known : boards) {
    if (random.below(boards.size()) < 40) check_answer(game, known.first, boards);
  }
  check_answer(game, "(3x)2(3o)", boards);
}

TEST_CASE("a search that runs out of room does not say that there is no line") {
  const Game game(load_rules("pessoi", {{"opening", "array"}, {"cap", "0"}}),
                  {EngineChoice::bytecode});
  // One side's last man ends the game, so both cannot come down to one.
  const Reach found = reach(game, game.engine().start(), "o6/7/7/7/7/7/x6", {16});
  CHECK_FALSE(found.reachable.has_value());
  CHECK_THAT(found.obstacle, Catch::Contains("memory limit of 16 MB"));
  CHECK(reach(game, game.engine().start(), "ooooooo/ooooooo/7/7/7/7/x6").reachable == false);
}

TEST_CASE("a ban on repetition leaves a line standing, but no proof that there is none") {
  const Game game = small_game(
      ranks + "move friends along step(lines)\nforbid afterwards occurrences(layout, mover) > 1");
  CHECK(reach(game, game.engine().start(), "oo1/x2/1x1").shortest());
  CHECK_FALSE(reach(game, game.engine().start(), "oo1/3/x2").reachable.has_value());
}

}  // namespace abax::testing
