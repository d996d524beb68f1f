// Boards traced from a find, and armies of many kinds.
#include <fmt/format.h>

#include <cmath>

#include "../catch.hpp"
#include "../support.hpp"
#include "abax/explain/sheet/rule_sheet.hpp"
#include "agreement.hpp"

namespace abax::testing {
namespace {

// A race along numbered points. `tightness` draws the inner ones together.
std::string spiral(int points, double tightness, const std::string& line) {
  std::string text = "abax 1\ngame \"Spiral\"\nuse tracks\nboard drawn\n";
  for (int i = 1; i <= points; ++i) {
    const double radius = 100 * std::pow(tightness, i);
    text += fmt::format("point {} at {:.4f}, {:.4f}\n", i, radius * std::cos(i * 0.4),
                        radius * std::sin(i * 0.4));
  }
  return text + fmt::format(R"(line {}
end
piece marble shown as "x" and "o"
setup set hand to 3
define way = track(1 to {})
phase play
  throw 1 of (1 to 4)
  place marble from hand on entry(way) and empty
  move friends along by_die(way) onto empty
  bear off friends and exit(way)
  otherwise pass
  result home: a side wins when none_left
end
)",
                            line, points);
}

std::string armies(int kinds) {
  constexpr std::string_view letters =
      "aAbBcCdDeEfFgGhHiIjJkKlLmMnNoOpPqQrRsStTuUvVwWxXyYzZ!$%&*+:;<>?@^~";
  std::string text = "abax 1\ngame \"Armies\"\nuse grid, movement, victory\nboard 8 by 10\n";
  for (int i = 0; i < kinds; ++i) {
    text += fmt::format("piece kind{} shown as \"{}\" and \"{}\"\n", i, letters[2 * i],
                        letters[2 * i + 1]);
    text +=
        fmt::format("setup put kind{} on home_rank({}) and each c in board where file(c) = {}\n", i,
                    i / 8 + 1, i % 8 + 1);
  }
  return text + fmt::format(R"(phase play
  move friends along step(compass) or forward onto enemies
    turn to and kind0 into kind{0}
    convert kind{0} and enemies and (to via compass)
  result gone: a side loses when down_to(20)
  result stuck: mover loses when mover cannot move
end
)",
                            kinds - 1);
}

}  // namespace

TEST_CASE("points may lie anywhere, however close", "[captures]") {
  const Rules rules = rules_from(spiral(60, GENERATE(0.985, 0.9), "1 to 60"));
  const Board& board = rules.board;
  REQUIRE(board.cells.size() == 60);
  CHECK(board.name_of(board.lines.at(0).at(41)) == "42");
  const auto [x, y] = board.drawn_at[index_of(board.named("4"))];
  CHECK(std::atan2(y, x) == Approx(1.6).margin(1e-5));
  CHECK(check_conformance(rules, 1, {1, 100}) == 100);
  CHECK_THAT(rule_sheet(rules), Catch::Contains("1 line: through 1 to 60."));
}

TEST_CASE("a line counts up or down through points that exist", "[captures]") {
  const Board board = rules_from(spiral(30, 0.98, "30 to 11 1 to 10")).board;
  CHECK(board.name_of(board.lines.at(0).at(1)) == "29");
  CHECK(board.lines[0].size() == 30);
  CHECK_THROWS_WITH(rules_from(spiral(30, 0.98, "1 to 999999999")),
                    Catch::Contains("there is no point"));
  CHECK_THROWS_WITH(rules_from(spiral(677, 0.999, "1 to 30")),
                    Catch::Contains("at most 676 points"));
  CHECK(rules_from(spiral(676, 0.999, "1 to 676")).board.cells.size() == 676);
}

TEST_CASE("the engines agree on a game with the most kinds", "[captures]") {
  CHECK(check_conformance(rules_from(armies(32)), 1, {1, 100}) == 100);
  CHECK_THROWS_WITH(rules_from(armies(33)), Catch::Contains("at most 32 kinds"));
}

}  // namespace abax::testing
