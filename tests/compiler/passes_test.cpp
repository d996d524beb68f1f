// What each pass before the IR makes of a few lines of rules.
#include "../catch.hpp"
#include "../support.hpp"
#include "abax/compiler/dump/expression_writer.hpp"
#include "abax/compiler/plan/branches.hpp"
#include "abax/compiler/plan/preimage.hpp"
#include "abax/compiler/plan/program.hpp"

namespace abax::compiler {
namespace {

struct Compiled {
  explicit Compiled(const std::string& lines, const std::string& board = "4 by 4")
      : rules(testing::rules_from("abax 1\ngame \"Test\"\nuse custodial, victory\nboard " + board +
                                  "\npiece man shown as \"x\" and \"o\"\n"
                                  "setup put man on home_rank(1)\nphase play\n" +
                                  lines + "\nend\n")) {}

  std::string text(Expr e) const {
    return ExpressionWriter(rules, algebra.core, &program.layout).text_of(e);
  }

  Rules rules;
  Program program{rules};
  Algebra& algebra = program.algebra;
  const Case &first = program.at(0, Player::first), &second = program.at(0, Player::second);
};

}  // namespace

TEST_CASE("layout keeps whole ranks in a word, with a spare column where that is free") {
  const auto [board, words, north] = GENERATE(table<std::string, std::size_t, int>(
      {{"7 by 7", 1, 8}, {"8 by 8", 1, 8}, {"12 by 8", 2, 16}, {"19 by 19", 7, 20}}));
  const Compiled game("pass", board);
  const BoardLayout& layout = game.program.layout.board();
  CHECK(layout.words() == words);
  CHECK(layout.distance(game.rules.board.named("a1"), game.rules.board.named("a2")) == north);
  CHECK(game.program.layout.unpacked(game.program.layout.packed(game.rules.start)) ==
        game.rules.start);
}

TEST_CASE("bounds know that pieces never share a cell, and where a step can land") {
  Compiled game("move friends along step(north)");
  Algebra& algebra = game.algebra;
  const Expr own = algebra.slot(0), others = algebra.slot(1), to = game.first.change.offers[0].to;
  CHECK(algebra.prover.disjoint(own, others));
  CHECK(algebra.prover.disjoint(to, others));
  CHECK(algebra.prover.possible(to).size() == 12);
  CHECK_FALSE(algebra.prover.within(own, others));
  CHECK(algebra.intersect(own, algebra.unite(own, others)) == own);
  CHECK(algebra.except(own, others) == own);
}

TEST_CASE("specialising gives both movers the same code unless the rules tell them apart") {
  const Compiled alike("move friends along step(lines)"), apart("move friends along step(forward)");
  CHECK(alike.first.change.offers[0].path == alike.second.change.offers[0].path);
  CHECK(apart.first.change.offers[0].path != apart.second.change.offers[0].path);
  CHECK(apart.text(apart.second.change.offers[0].cells) == "own man");
}

TEST_CASE("effects see the changes before them") {
  const Compiled game("place man on empty\nconvert enemies\ncapture enemies");
  CHECK(game.text(game.first.change.after.slots[0]) == "unite(unite(own man, to), other man)");
  CHECK(game.text(game.first.change.after.slots[1]) == "{}");
  CHECK(game.text(game.first.change.captures) == "count(other man)");
}

TEST_CASE("a path splits into branches, and a slide has one origin for each target") {
  const auto [path, branches, single] = GENERATE(table<std::string, std::size_t, bool>(
      {{"slide(lines)", 4, true}, {"step(compass)", 8, true}, {"repeat east", 1, false}}));
  INFO(path);
  Compiled game("move friends along " + path);
  const Offer& offer = game.first.change.offers[0];
  const std::vector<Branch> found = Branch::of(game.algebra, offer.cells, offer.path);
  REQUIRE(found.size() == branches);
  CHECK(found[0].has_single_origin(game.algebra) == single);
}

TEST_CASE("a preimage runs a condition's paths backward, if it can") {
  Compiled game(
      "place man on empty\nforbid any(enemies and (to via west))\n"
      "forbid count(neighbours(to) and enemies) = 2");
  const std::vector<Expr>& bans = game.first.change.offers[0].bans;
  CHECK(game.text(preimage(game.algebra, bans[0], Op::to).value()) == "via(other man, a1>b1)");
  CHECK_FALSE(preimage(game.algebra, bans[1], Op::to));
}

TEST_CASE("a plan is exact unless some rule must be tested on each candidate") {
  const auto [lines, exact] = GENERATE(table<std::string, bool>({
      {"forbid to in neighbours(enemies)", true},
      {"forbid from in edges", true},
      {"forbid from in edges and to in edges", false},
      {"require any((from or to) and edges)", true},
      {"forbid afterwards opponent cannot move", false},
  }));
  INFO(lines);
  const Compiled game("move friends along step(lines)\n" + lines);
  CHECK(game.first.plan.groups.size() == 4);
  CHECK(game.first.plan.exact == exact);
  CHECK(game.first.plan.slow_paths.empty() == exact);
}

TEST_CASE("a path that reads its origin is split by its few cases") {
  const Compiled game(
      "move friends along slide_over(east, empty except (edges if from in edges else none))");
  CHECK(game.first.plan.exact);
  CHECK(game.first.plan.groups.size() == 2);
}

TEST_CASE("leaps are drawn within each colour of the board, and listed as one group") {
  const Compiled game("move friends along repeat hop(lines, occupied)");
  CHECK(game.first.plan.groups.size() == 1);
  CHECK(game.first.plan.drawn.size() == 4);
}

TEST_CASE("a ply swaps the sides, and reviews only what its move can change") {
  Compiled quiet(
      "move friends along step(lines)\nresult few: mover loses when count(occupied) < 2\n");
  CHECK(quiet.text(quiet.first.slots[0]) == "other man");
  CHECK(quiet.program.needs_review(0, quiet.first) != quiet.algebra.no);
  Compiled blocked("move friends along step(lines)\nresult stuck: draw when mover cannot move");
  CHECK(blocked.program.needs_review(0, blocked.first) == blocked.algebra.no);
  CHECK(blocked.program.infers_captures());
  CHECK_FALSE(Compiled("place man on empty\nconvert sandwiched(to)").program.infers_captures());
}

}  // namespace abax::compiler
