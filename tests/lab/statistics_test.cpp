// Intervals against exact sums, and the ranges that they rest on against random play.
#include <cmath>

#include "../catch.hpp"
#include "abax/grammar/load/catalogue.hpp"
#include "abax/lab/design.hpp"

namespace abax {
namespace {

// The chance of each total of `count` independent draws.
std::vector<double> totals_of(const std::vector<double>& draw, std::size_t count) {
  std::vector<double> totals{1};
  for (std::size_t i = 0; i < count; ++i) {
    std::vector<double> next(totals.size() + draw.size() - 1);
    for (std::size_t a = 0; a < totals.size(); ++a) {
      for (std::size_t b = 0; b < draw.size(); ++b) next[a + b] += totals[a] * draw[b];
    }
    totals = next;
  }
  return totals;
}

TEST_CASE("a share's ends are those of the binomial tail") {
  CHECK(std::abs(share(0, 10).high - (1 - std::pow(0.025, 0.1))) < 1e-12);
  CHECK(std::abs(share(1, 10).low - (1 - std::pow(0.975, 0.1))) < 1e-12);
}

TEST_CASE("a share of paired games holds however the two of a pair depend on each other") {
  const std::size_t pairs = GENERATE(3, 10, 40);
  std::vector<double> lows(2 * pairs + 1);
  for (std::size_t hits = 0; hits < lows.size(); ++hits)
    lows[hits] = share_of(hits, 2 * pairs, {.unit = 2}).low(0.025);
  double worst = 0;
  for (int both = 0; both <= 20; ++both) {
    for (int one = 0; one + both <= 20; ++one) {
      const auto totals = totals_of({(20 - one - both) / 20.0, one / 20.0, both / 20.0}, pairs);
      double wrong = 0;
      for (std::size_t hits = 0; hits < lows.size(); ++hits)
        wrong += lows[hits] > (one + 2 * both) / 40.0 ? totals[hits] : 0;
      worst = std::max(worst, wrong);
    }
  }
  CHECK(worst <= 0.025);
}

TEST_CASE("a difference of shares holds for every pair of chances, and is not much too wide") {
  constexpr std::size_t games = 15;
  std::map<std::pair<std::size_t, std::size_t>, double> lows;
  for (std::size_t a = 0; a <= games; ++a) {
    for (std::size_t b = 0; b <= games; ++b)
      lows[{a, b}] = difference(share_of(a, games), share_of(b, games), 0.95).low;
  }
  double worst = 0;
  for (int p = 0; p <= 20; ++p) {
    for (int q = 0; q <= 20; ++q) {
      const auto ours = totals_of({1 - p / 20.0, p / 20.0}, games);
      const auto theirs = totals_of({1 - q / 20.0, q / 20.0}, games);
      double wrong = 0;
      for (const auto& [hits, low] : lows)
        wrong += low > (p - q) / 20.0 ? ours[hits.first] * theirs[hits.second] : 0;
      worst = std::max(worst, wrong);
    }
  }
  CHECK(worst <= 0.025);
  // The normal approximation gives 0.044.
  CHECK(difference(share_of(500, 1000), share_of(500, 1000), 0.95).high < 0.056);
}

TEST_CASE("a mean allows for a rare game anywhere in its range") {
  const Estimate none = mean_of({{0, 50}}, {0, 4}).interval();
  CHECK(none.low == 0);
  // At a lower mean than this, fifty zeros are not even surprising.
  CHECK(none.high > 4 * (1 - std::pow(0.025, 0.02)));
  CHECK(none.high < 0.5);
  CHECK(mean_of({{0, 49}, {1, 1}}, {0, 4}).interval().low > 0);
  CHECK(std::isinf(mean_of({{3, 1000}}, {}).interval().high));
  CHECK(std::isinf(mean_of({{3, 999}, {9, 1}}, {0, 4}).interval().high));
}

TEST_CASE("games that share dice or an opening are one unit") {
  const auto unit = [](const char* game, std::size_t agents, std::size_t openings) {
    const MatchPlan plan{.agents = std::vector(agents, AgentSpec("random")),
                         .openings = std::vector<Opening>(openings)};
    return design_of(load_rules(game), plan).sampling(100).unit;
  };
  CHECK(unit("ur", 1, 0) == 1);
  CHECK(unit("ur", 2, 0) == 2);
  CHECK(unit("hex", 2, 1) == 1);
  CHECK(unit("hex", 2, 50) == 2);
  CHECK(unit("hex", 1, 4) == 25);
}

TEST_CASE("ranges are proved from hands, caps and empty cells") {
  const Ranges capped = ranges_of(load_rules("pessoi", {{"pieces", "5"}, {"cap", "30"}}));
  CHECK(capped.plies == 40);
  CHECK(capped.captures == 10);
  CHECK(capped.caps == std::map<std::string, std::int64_t>{{"cap", 30}});
  CHECK(std::isinf(ranges_of(load_rules("pessoi", {{"cap", "0"}})).plies));
  CHECK(ranges_of(load_rules("tic-tac-toe")).plies == 9);
  CHECK(ranges_of(load_rules("tic-tac-toe")).captures == 0);
  CHECK(ranges_of(load_rules("seega")).caps.empty());
  CHECK(std::isinf(ranges_of(load_rules("ur")).captures));
  const MatchPlan from_a_position{.openings = {{"xxxxxxx/xxxxxxx/7/7/7/ooooooo/ooooooo x"}}};
  CHECK(design_of(load_rules("pessoi", {{"pieces", "5"}}), from_a_position).ranges.captures == 28);
}

TEST_CASE("no game of any shipped rules leaves its ranges") {
  for (const std::string& name : shipped_games()) {
    INFO(name);
    const Game game(load_rules(name), {EngineChoice::bytecode});
    const Engine& engine = game.engine();
    const Ranges ranges = ranges_of(game.rules());
    Random random(1);
    bool within = true;
    for (int i = 0; i < 5; ++i) {
      State state = engine.start();
      double plies = 0, captures = 0;
      while (!engine.outcome(state).over() && plies < 600) {
        const Moves moves = engine.legal_moves(state);
        const bool counts = !moves[0].is_throw() && state.turn().phase >= game.rules().main_phase();
        const int taken = engine.apply(state, moves[random.below(moves.size())], state);
        plies += 1;
        captures += taken;
        within = within && taken <= ranges.captures_a_ply && plies <= ranges.plies &&
                 captures <= ranges.captures &&
                 (!counts || static_cast<double>(moves.size()) <= ranges.moves);
      }
    }
    CHECK(within);
  }
}

}  // namespace
}  // namespace abax
