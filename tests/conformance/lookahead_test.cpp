// Bans that look ahead: on a repeated position, and on leaving the opponent without a move.
#include "../catch.hpp"
#include "../support.hpp"
#include "abax/lab/solve.hpp"
#include "abax/records/notation/move_reader.hpp"
#include "agreement.hpp"

namespace abax::testing {
namespace {

using MoveTexts = std::vector<std::string>;

Rules steps_with(const std::string& board, const std::string& lines) {
  return rules_from("abax 1\ngame \"Steps\"\nuse custodial, victory\nboard " + board +
                    "\npiece man shown as \"x\" and \"o\"\nsetup put man on home_rank(1)\n"
                    "phase play\nrule stepping: move friends along step(lines)\n" +
                    lines + "\nresult stuck: mover loses when mover cannot move\nend\n");
}

}  // namespace

TEST_CASE("a repeated position can be an illegal move", "[captures]") {
  const Game game(steps_with("1 by 5", "rule once: forbid afterwards repeated(2)"),
                  {engine_named(GENERATE(from_range(engine_names())))});
  const State state = after(game, "", "a1-a2 a5-a4 a2-a1");
  // Going back would bring the starting position again.
  CHECK(game.legal_move_texts(state) == MoveTexts{"a4-a3"});
  const Explanation refusal = explain(game, state, "a4-a5");
  REQUIRE(refusal.reasons.at(0).clause);
  CHECK(game.rules().clauses[*refusal.reasons[0].clause].name == "once");
  // Without its past the same position allows both.
  CHECK(game.legal_move_texts(game.state_at(game.text_of(state))) == MoveTexts{"a4-a3", "a4-a5"});
  CHECK_THROWS_WITH(solve(game, state), Catch::Contains("test.game:9:"));
}

TEST_CASE("a side whose only moves repeat cannot move", "[captures]") {
  const Game shuttle(steps_with("2 by 3 without a2 or b2", "forbid afterwards repeated(2)"),
                     {engine_named(GENERATE(from_range(engine_names())))});
  const State last = after(shuttle, "o1/2/x1 x", "a1-b1 a3-b3 b1-a1");
  CHECK(shuttle.text_of(shuttle.engine().outcome(last)) == "first wins by stuck");
}

TEST_CASE("a move can be forbidden to leave the opponent without one", "[captures]") {
  const Game game(steps_with("1 by 4", "forbid afterwards opponent cannot move"),
                  {engine_named(GENERATE(from_range(engine_names())))});
  CHECK(game.legal_move_texts(game.state_at("o/1/x/1 x")) == MoveTexts{"a2-a1"});
  // The opponent's reply counts even if it would itself be forbidden: bans look one move ahead.
  CHECK(game.legal_move_texts(game.state_at("o/1/1/x x")) == MoveTexts{"a1-a2"});
  CHECK(game.text_of(game.engine().outcome(game.state_at("1/o/1/x o"))) == "play goes on");
  CHECK(game.legal_move_texts(game.state_at("1/o/1/x o")) == MoveTexts{"a3-a4"});
}

TEST_CASE("the engines agree on bans that look ahead", "[captures]") {
  const std::string lines = GENERATE(
      "capture sandwiched(to)\nforbid afterwards repeated(2)",
      "forbid afterwards occurrences(layout) > 1\notherwise pass",
      "capture sandwiched(to)\nforbid afterwards opponent cannot move and not any(captured)",
      // Two rules offer one move, and the turn may go on.
      "forbid afterwards repeated(2)\nagain when to in edges\n"
      "move friends along step(compass)\nforbid afterwards mover cannot move");
  INFO(lines);
  CHECK(check_conformance(steps_with("3 by 3", lines), 1, {8, 120}) > 40);
}

}  // namespace abax::testing
