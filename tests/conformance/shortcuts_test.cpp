// The compiler's shortcuts, on rules that only just allow them or only just do not.
#include <algorithm>

#include "../catch.hpp"
#include "../support.hpp"
#include "agreement.hpp"

namespace abax::testing {

TEST_CASE("the engines agree where a shortcut is close to wrong", "[captures]") {
  const auto [board, rule] = GENERATE(table<std::string, std::string>({
      // The cell that the piece left would close the bracket.
      {"5 by 5", "step(lines) or hop(lines, enemies)\n capture sandwiched(to)"},
      {"4 by 4", "step(compass)\n capture cornered(to, enemies, friends)"},
      {"5 by 5", "slide(lines)\n capture enclosed(to, occupied except to, friends or empty)"},
      {"6 by 6", "slide_through(lines, friends)\n clear enclosed(to, friends, friends)"},
      // Rays that could wrap round an edge, or cross a hole.
      {"8 by 8", "slide(compass)\n convert bracketed_run(to, enemies, friends, compass)"},
      {"8 by 8 without d4 or e6",
       "slide(lines)\n capture enemies and (to via slide(compass) then compass)"},
      {"7 by 7 hexes", "slide(lines)\n capture sandwiched_runs(to)"},
      {"11 by 11", "slide(lines)\n capture first_cell(enemies and (to via repeat lines))"},
      // Paths that read their origin, and conditions on both ends of a step.
      {"6 by 6", "slide_over(lines, empty except (edges except neighbours(from and edges)))"},
      {"5 by 6", "(step(compass) if from in neighbours(enemies) else slide(lines))"},
      {"6 by 5",
       "step(compass)\n require any(union d in compass: enemies and ((to and (from via d)) via d))"
       "\n otherwise move friends along step(lines)"},
      {"6 by 6", "step(lines) or repeat hop(lines, occupied)"},
      // Floods that stop early, and runs behind a branch.
      {"9 by 9",
       "step(lines)\n capture each c in enemies where "
       "not any(neighbours(c or c via repeat (lines onto enemies)) and empty)"},
      {"12 by 12", "slide(lines)\n capture sandwiched_runs(to)"},
  }));
  INFO(board << ": " << rule);
  const Rules rules = rules_from(
      "abax 1\ngame \"Close\"\nuse custodial\nboard " + board +
      "\npiece man shown as \"x\" and \"o\"\nsetup put man on home_ranks(last_rank / 3)\n"
      "phase play\nmove friends along " +
      rule + "\nresult stuck: draw when mover cannot move\nend\n");
  CHECK(check_conformance(rules, 1, {4, 150}) > 0);
}

TEST_CASE("a game with a long past leaves its lane, and is still the same game", "[captures]") {
  const Game game(
      rules_from("abax 1\ngame \"Long\"\nuse placement, movement, victory\nboard 5 by 5\n"
                 "piece man shown as \"x\" and \"o\"\nsetup deal(3)\n"
                 "phase opening until hands_empty\nplace man from hand on empty\nend\n"
                 "phase play\nmove friends along slide(lines)\notherwise pass\n"
                 "result thrice: draw when repeated(3)\nend\n"));
  std::vector<Playout> batch(100);
  game.engine().playouts(game.engine().start(), 0, 9000, batch);
  CHECK(std::ranges::any_of(
      batch, [](const Playout& it) { return it.plies > 5000 && it.outcome.over(); }));
  for (std::size_t i = 0; i < batch.size(); ++i) {
    State state = game.engine().start();
    REQUIRE(game.engine().playout(state, i, 9000, nullptr).plies == batch[i].plies);
  }
}

}  // namespace abax::testing
