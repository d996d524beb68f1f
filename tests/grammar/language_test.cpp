// What the manual promises, as tiny programs. The conformance suite holds kernels to the same.
#include "../catch.hpp"
#include "../support.hpp"
#include "abax/explain/check/examples.hpp"
#include "abax/grammar/rules/symmetry.hpp"

namespace abax::testing {
namespace {

const std::string heading = R"(abax 1
game "Test"
use placement, custodial, victory, lines, connection
board 4 by 3
piece man, men shown as "x" and "o"
piece king, kings shown as "X" and "O"
setup "o2O/4/x2X"
)";

// The file's own examples are the assertions.
void check_examples(const std::string& rules) {
  const ExampleReport report =
      run_examples(describe(decoded("test.game", heading + rules)), {EngineChoice::interpreter});
  CHECK(report.examples > 0);
  for (const Error& failure : report.failures) FAIL_CHECK(failure.what());
}

int value_of(const std::string& expression) {
  const std::string text = heading + "define value = " + expression + "\nphase play\npass\nend\n";
  const Game game(build_rules(describe(decoded("test.game", text)), {}, {"value"}),
                  {EngineChoice::interpreter});
  return game.engine().evaluate(game.engine().start(), game.arena().evaluation_named("value"), {});
}

}  // namespace

TEST_CASE("no rule of the grammar can loop without reading") {
  CHECK(endless_grammar_rules() == 0);
}

TEST_CASE("expressions have the values that the manual gives") {
  const auto [expression, value] = GENERATE(table<std::string, int>({
      {"1 + 2 * 3 - 4", 3},
      {"(0 - count(occupied) - 3) / 2", -4},
      {"(0 - count(occupied) - 3) mod 2", 1},
      {"count(men or kings except friends)", 3},
      {"count(kings of opponent via slide(orthogonal))", 3},
      {"count(a1 via maybe north then times(2, east))", 2},
      {"count(a1 via repeat (north or east))", 11},
      {"count(friends via -forward for opponent)", 2},
      {"count(none via anywhere) + count(a1 via anywhere)", 12},
      {"sum c in enemies: 10 * file(c) + rank(c)", 56},
      {"sum k in 1 to 4: k * k", 30},
      {"count(each c in empty where c in neighbours(friends))", 4},
      {"10 * file(first_cell(kings)) + rank(first_cell(kings))", 41},
      {"count(first_cell(friends and enemies))", 0},
      {"1 if united(kings or c2, compass) and not united(kings or c2, lines) else 0", 1},
      {"count(transposed(friends))", 1},
      {"count(prune left in empty: left except (left via north))", 0},
      {"count(prune left in empty: left except between(left or occupied))", 8},
      {"1 if none in board else 2 if friends in home_rank(1) else 3", 2},
      {"1 if (every d in sideways: any(friends via d)) else 0", 1},
  }));
  INFO(expression);
  CHECK(value_of(expression) == value);
}

TEST_CASE("a move that two rules allow counts once, under the first that allows it") {
  check_examples(R"(
phase play
  move friends along step(north)
    forbid from in kings
    turn to into king
  move friends along slide(north) or step(north)
    clear to
end
example "once" expect 2 moves
example "the first rule" play a1-a2 expect "o2O/X3/3X"
example "the second" play d1-d2 expect "o2O/4/x3"
)");
}

TEST_CASE("`otherwise` waits for every earlier move to be illegal") {
  check_examples(R"(
phase play
  move friends along forward onto enemies
    forbid afterwards to in far_rank
  otherwise move friends along step(lines)
  otherwise pass
end
example "compulsory" from "4/o3/x2X x" expect 1 move
example "forbidden" from "o3/x3/4 x" expect 2 moves
example "forced pass" from "xo2/o3/4 x" play pass expect "xo2/o3/4 o"
)");
}

TEST_CASE("a further move is skipped if it offers only a pass, and results hold mid-turn") {
  check_examples(R"(
phase play
  move friends along step(lines)
    continue with blow
  result duel: a side loses when down_to(0)
end
followup blow
  remove one of enemies and neighbours(just_moved)
    again
  pass
end
example "skipped" play a1-b1 expect "o2O/4/1x1X o"
example "offered" play a1-a2 expect "o2O/x3/3X x" and 2 moves
example "again" from "oo2/4/x3 x" play a1-a2 xa3 xb3 expect first wins by duel
)");
}

TEST_CASE("state keeps to its range, and `let` keeps a value") {
  check_examples(R"(
state score: -1 to 2 for each side
phase play
  pass
    let own = friends
    convert enemies
    put man of opponent on own
    set score to score + 5
    set score for opponent to score for opponent - 9
  result swing: mover loses when score = -1 and score for opponent = 2
end
example "swap" play pass expect "x2X/4/o2o" and first wins by swing
)");
}

TEST_CASE("a repetition compares only what it names") {
  check_examples(R"(
phase play
  move friends along step(lines)
  pass
  result again: mover wins when occurrences(layout) = 3
end
example "the side to move is left out" play pass pass expect first wins
example "a changed board is new" play pass a3-a2 pass expect play goes on
)");
}

TEST_CASE("a game pays only for what its options use") {
  const Rules plain = load_rules("pessoi", {{"cap", "0"}, {"reversal", "allowed"}});
  CHECK(plain.kinds.size() == 1);
  CHECK(plain.variables.size() == 1);
  CHECK(load_rules("pessoi", {{"freeing", "true"}}).kinds.size() == 2);
  CHECK(load_rules("brandubh").repetition);
  CHECK_FALSE(load_rules("brandubh", {{"repetition", "ignored"}}).repetition);
}

TEST_CASE("a position's ending is tested at once, but not on the start of an array") {
  const Game game = interpreted("pessoi", {{"opening", "array"}, {"pieces", "1"}});
  CHECK_FALSE(game.engine().outcome(game.engine().start()).over());
  CHECK(game.text_of(game.engine().outcome(after(game, "", "a1-a2"))) ==
        "first wins by annihilation");
  const Game usual = interpreted("pessoi");
  CHECK(usual.text_of(usual.engine().outcome(usual.state_at("7/7/7/2xo3/7/7/o6 x"))) ==
        "second wins by annihilation");
}

TEST_CASE("symmetries keep lines and regions") {
  const auto [name, count] = GENERATE(table<std::string, std::size_t>({{"pessoi", 8},
                                                                       {"colchester", 4},
                                                                       {"breakthrough", 4},
                                                                       {"connect-four", 2},
                                                                       {"hex", 4},
                                                                       {"english-draughts", 2},
                                                                       {"nine-mens-morris", 8},
                                                                       {"coriovalli", 4}}));
  INFO(name);
  CHECK(symmetries_of(load_rules(name)).size() == count);
}

TEST_CASE("a bracket follows one line of a drawn board, and does not turn a corner") {
  const Game game(rules_from(R"(abax 1
game "Test"
use custodial
board drawn
  line a1 b1 d2, b1 b3, a1 a3 b3
end
piece man shown as "x" and "o"
phase play
  place man on empty
    capture sandwiched(to)
end
)"),
                  {EngineChoice::interpreter});
  CHECK(game.board_of(after(game, "4/4/xo2 x", "d2")) == "4/3x/x3");
  CHECK(game.board_of(after(game, "4/4/xo2 x", "b3")) == "1x2/4/xo2");
}

}  // namespace abax::testing
