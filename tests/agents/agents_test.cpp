#include "../catch.hpp"
#include "../support.hpp"
#include "abax/lab/match.hpp"
#include "abax/lab/solve.hpp"

namespace abax::testing {
namespace {

Decision decision_of(const Game& game, const std::string& spec, const State& state,
                     std::uint64_t seed = 1) {
  Random random(seed);
  return AgentSpec(spec)
      .make(game.arena())
      ->decide(state, game.engine().legal_moves(state), random, {});
}

// To the mover. Past the depth, only captures go on, and the mover may stand on what he has.
std::int64_t minimax(const Engine& engine, const State& state, int depth, int quiescence = 0,
                     int ply = 0) {
  std::int64_t best = depth > 0 ? -2 * win_value : engine.evaluate(state, Evaluation::material, {});
  if (depth == -quiescence) return best;
  for (const Move move : engine.legal_moves(state)) {
    State next;
    if (engine.apply(state, move, next) == 0 && depth <= 0) continue;
    const Outcome outcome = engine.outcome(next);
    const int sign = next.mover() == state.mover() ? 1 : -1;
    best = std::max(best, outcome.over()
                              ? sign_for(state.mover(), outcome) * (win_value - ply - 1)
                              : sign * minimax(engine, next, depth - 1, quiescence, ply + 1));
  }
  return best;
}

Tally duel(const Game& game, const std::string& one, const std::string& other,
           std::uint64_t games) {
  return play_match(game, {{AgentSpec(one), AgentSpec(other)}, games, 1, default_max_plies, 1});
}

}  // namespace

TEST_CASE("alpha-beta returns the value of plain minimax") {
  const auto [name, settings, depth] = GENERATE(table<std::string, Settings, int>(
      {{"pessoi", {{"width", "4"}, {"height", "4"}, {"pieces", "4"}}, 4},
       {"seega", {}, 4},
       {"english-draughts", {}, 5},
       {"three-mens-morris", {}, 6},
       {"reversi", {}, 3}}));
  const Game game = compiled(name, settings);
  for (std::uint32_t seed = 0; seed < 24; ++seed) {
    State state = game.engine().start();
    if (game.engine()
            .playout(state, seed, (name == "three-mens-morris" ? 2 : 24) + seed, nullptr)
            .outcome.over())
      continue;
    INFO(name << " " << game.text_of(state));
    const std::string spec = "alphabeta:depth=" + std::to_string(depth);
    CHECK(decision_of(game, spec, state).value == minimax(game.engine(), state, depth));
    CHECK(decision_of(game, "alphabeta:depth=2,quiescence=3", state).value ==
          minimax(game.engine(), state, 2, 3));
  }
}

TEST_CASE("searches find a win that needs two captures in one turn") {
  const Game game = compiled("seega");
  const auto spec = GENERATE("alphabeta:depth=2", "alphabeta:search=plain,depth=2",
                             "mcts:iterations=400", "mcts:playout=full");
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    State state = game.state_at("5/x4/o4/2ox1/x3x x");
    for (int ply = 0; ply < 2; ++ply)
      game.engine().apply(state, decision_of(game, spec, state, seed).move, state);
    INFO(spec);
    CHECK(game.engine().outcome(state).result == Result::first);
  }
}

TEST_CASE("every agent but random takes a win in one") {
  const Game game = compiled("tic-tac-toe");
  const auto spec = GENERATE("greedy", "alphabeta", "mcts", "flat", "mcts:bias=0.8,cutoff=2");
  CHECK(game.text_of(decision_of(game, spec, game.state_at("xx1/oo1/3 x")).move) == "c3");
}

TEST_CASE("equal moves are chosen equally often") {
  const Game game = compiled("tic-tac-toe");
  const auto spec = GENERATE("greedy", "alphabeta:depth=3", "alphabeta:search=plain,depth=2");
  std::map<Move, int> chosen;
  for (std::uint64_t seed = 0; seed < 900; ++seed)
    ++chosen[decision_of(game, spec, game.engine().start(), seed).move];
  CHECK(chosen.size() == 9);
  for (const auto& entry : chosen) CHECK(std::abs(entry.second - 100) < 40);
}

TEST_CASE("budgets are kept, and a decision does not depend on earlier ones") {
  const Game game = compiled("breakthrough");
  const State start = game.engine().start();
  CHECK(decision_of(game, "alphabeta:nodes=5000", start).nodes == 5000);
  CHECK(decision_of(game, "mcts:iterations=123", start).nodes == 123);
  CHECK(decision_of(game, "mcts:iterations=40000,memory=1,cutoff=0", start).nodes == 40000);
  CHECK(decision_of(game, "mcts:iterations=150,leaves=64", start).nodes == 150);
  CHECK(decision_of(game, "flat:playouts=10", start).nodes == 220);

  const auto spec = GENERATE("alphabeta:nodes=5000", "mcts", "mcts:leaves=16");
  const auto agent = AgentSpec(spec).make(game.arena());
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Random random(seed);
    CHECK(agent->decide(start, game.engine().legal_moves(start), random, {}).move ==
          decision_of(game, spec, start, seed).move);
  }
}

TEST_CASE("a search that is told to stop still gives a legal move") {
  const Game game = compiled("breakthrough");
  const State start = game.engine().start();
  const Moves legal = game.engine().legal_moves(start);
  const std::atomic<bool> stop = true;
  Random random(1);
  const auto spec =
      GENERATE("alphabeta:depth=60", "mcts:iterations=2000000000", "flat:playouts=1000");
  const Decision decision =
      AgentSpec(spec).make(game.arena())->decide(start, legal, random, {{}, &stop});
  CHECK(std::ranges::count(legal, decision.move) == 1);
  CHECK(decision.nodes <= 1000);
}

TEST_CASE("MCTS proves small games, and stops when it has") {
  const Game game = compiled("tic-tac-toe");
  const auto spec = GENERATE("mcts:iterations=1000000", "mcts:iterations=1000000,leaves=64");
  const Decision decision = decision_of(game, spec, after(game, "", "a1 b1"));
  CHECK(decision.nodes < 20'000);
  State next;
  game.engine().apply(after(game, "", "a1 b1"), decision.move, next);
  CHECK(solve(game, next).result == Result::first);
}

TEST_CASE("gathered leaves give the same games with batches as without") {
  const Rules rules = load_rules("pessoi");
  const Game in_lanes(rules, {EngineChoice::compiled}), alone(rules, {EngineChoice::bytecode});
  const std::string spec = "mcts:iterations=96,leaves=48,cutoff=30";
  const Tally one = duel(in_lanes, spec, "greedy", 2), other = duel(alone, spec, "greedy", 2);
  CHECK(one.captures.sum() == other.captures.sum());
  CHECK(one.nodes == other.nodes);
  CHECK(one.plies.sum() == other.plies.sum());
}

TEST_CASE("more search beats less") {
  const Game game = compiled("breakthrough");
  for (const auto& [strong, weak] : {std::pair("mcts:iterations=3200", "mcts:iterations=100"),
                                     {"mcts:iterations=3200,leaves=64", "mcts:iterations=100"},
                                     {"flat:playouts=20", "random"},
                                     {"alphabeta:depth=4", "greedy"}}) {
    const Tally tally = duel(game, strong, weak, 20);
    INFO(strong);
    CHECK(tally.wins[0] >= 2 * tally.wins[1] + 2);
  }
}

TEST_CASE("the solver and a deep search agree on the length of a win") {
  const auto [name, settings] = GENERATE(table<std::string, Settings>(
      {{"hex", {{"size", "3"}}}, {"three-mens-morris", {}}, {"coriovalli", {}}}));
  const Game game = compiled(name, settings);
  const Solution solution = solve(game, game.engine().start());
  REQUIRE(solution.plies);
  CHECK(decision_of(game, "alphabeta:depth=20", game.engine().start()).value ==
        win_value - *solution.plies);
}

}  // namespace abax::testing
