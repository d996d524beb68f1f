#include <algorithm>
#include <set>

#include "../catch.hpp"
#include "../support.hpp"
#include "abax/agents/learn/weights_store.hpp"
#include "abax/lab/match.hpp"

using namespace abax;
using namespace abax::testing;

namespace {

Game on_bytecode(const std::string& name, const Settings& settings = {},
                 const std::vector<std::string>& evaluations = {}) {
  return Game(load_rules(name, settings, evaluations), {EngineChoice::bytecode});
}

// Every weight is in play, as few would be after the training that a test can afford.
std::shared_ptr<const learn::Model> random_model(const Game& game, const learn::Sample& sample) {
  const auto patterns =
      std::make_shared<const learn::Patterns>(learn::geometry_of(game.rules()), sample);
  learn::Weights weights(patterns->weight_count);
  Random random(1);
  for (std::size_t i = 1; i < weights.size(); ++i) {
    for (std::int16_t& number : weights[i]) number = static_cast<std::int16_t>(random.below(64));
  }
  return std::make_shared<const learn::Model>(patterns, weights, std::nullopt);
}

Tally played(const Game& game, const std::vector<std::string>& agents, std::uint64_t games,
             const MatchCallbacks& callbacks = {}) {
  return play_match(game, {{agents.begin(), agents.end()}, games, 1, 120, 1}, callbacks);
}

}  // namespace

TEST_CASE("a score is the same on either engine, with any evaluations, and however it is reached") {
  const std::string name = GENERATE("seega", "brandubh", "nine-mens-morris", "english-draughts",
                                    "amazons", "latrunculi", "five-lines", "oware");
  const Game kernel = on_bytecode(name, {}, {"mobility"}), plain = interpreted(name);
  const learn::Sample sample{2, 20, {}};
  const auto model = random_model(kernel, sample);
  learn::Scorer running(kernel.engine(), model), slow(plain.engine(), random_model(plain, sample));
  State state = kernel.engine().start(), same = plain.engine().start();
  std::set<int> scores;
  Random random(1);
  for (int ply = 0; ply < 100 && !kernel.engine().outcome(state).over(); ++ply) {
    const Moves moves = kernel.engine().legal_moves(state);
    const Move move = moves[random.below(moves.size())];
    kernel.engine().apply(state, move, state);
    plain.engine().apply(same, move, same);
    const int score = running.score_after(move, state);
    REQUIRE(score == learn::Scorer(kernel.engine(), model).score(state));
    REQUIRE(score == slow.score(same));
    scores.insert(score);
  }
  CHECK(scores.size() > 5);
}

TEST_CASE("mirror images score alike, and only those that play alike") {
  const Game game = on_bytecode("breakthrough", {{"size", "5"}});
  const learn::Sample sample = learn::sample_of(game.rules(), game.engine());
  CHECK(sample.symmetries.size() == 4);
  learn::Scorer scorer(game.engine(), random_model(game, sample));
  const auto score = [&](const char* position) { return scorer.score(game.state_at(position)); };
  CHECK(score("5/oo3/5/1x3/x4 x") == score("5/3oo/5/3x1/4x x"));
  CHECK(score("5/oo3/5/1x3/x4 x") == score("o4/1o3/5/xx3/5 o"));
  CHECK(score("5/oo3/5/1x3/x4 x") != score("5/oo3/5/1x3/x4 o"));
}

TEST_CASE("a score sees hands, and a board's key does not") {
  for (const Game& game : {on_bytecode("nine-mens-morris"), interpreted("nine-mens-morris")}) {
    const Engine& engine = game.engine();
    const State state = after(game, "", "a1 d1");
    Position poorer = engine.position(state);
    const auto& variables = game.rules().variables;
    --poorer.variables
          .at(std::ranges::find(variables, "hand", &Variable::name) - variables.begin())[0]
          .number;
    learn::Scorer scorer(engine, random_model(game, {}));
    CHECK(scorer.score(engine.load(poorer)) != scorer.score(state));
    CHECK(engine.board_key(engine.load(poorer)) == engine.board_key(state));
    CHECK(engine.board_key(after(game, "", "d1 a1")) != engine.board_key(state));
  }
}

TEST_CASE("a moment's learning beats counting pieces, in each agent that can use it") {
  const std::string agent = GENERATE("learned:nodes=300,", "mcts:eval=learned,iterations=30,",
                                     "alphabeta:eval=learned,depth=2,", "greedy:eval=learned,",
                                     "learned:search=plain,depth=2,");
  const Game game = on_bytecode("breakthrough", {{"size", "6"}});
  CHECK(played(game, {agent + "training=0.3", "alphabeta:depth=2"}, 20).wins[0] >= 16);
}

TEST_CASE("learned keeps to its nodes, and finds a forced win") {
  const Game game = on_bytecode("tic-tac-toe");
  const State state = after(game, "", "a1 b1");
  const auto decide = [&](const std::string& budget) {
    Random random(1);
    return AgentSpec("learned:training=0.001," + budget)
        .make(game.arena())
        ->decide(state, game.engine().legal_moves(state), random, {});
  };
  CHECK(decide("nodes=3").nodes == 3);
  CHECK(decide("depth=9").value > win_value / 2);
}

TEST_CASE("agents that avoid repeats show fewer boards twice") {
  const std::string agent =
      GENERATE("learned:training=0.05,depth=2", "alphabeta:eval=learned,training=0.05,depth=2");
  const Game game = on_bytecode("pessoi", {{"pieces", "2"}});
  const auto repeats = [&](const std::string& setting) {
    int count = 0;
    played(game, {agent + setting}, 12, {.record = [&](const PlayedGame& record) {
             std::set<std::uint64_t> seen;
             State state = game.engine().start();
             for (const Move move : record.moves) {
               game.engine().apply(state, move, state);
               count += seen.insert(game.engine().board_key(state)).second ? 0 : 1;
             }
           }});
    return count;
  };
  CHECK(2 * repeats(",repeats=avoid") < repeats(",repeats=allow"));
}

TEST_CASE("an agent that seeks an ending gets it more often") {
  const Game game = on_bytecode("pessoi", {{"width", "4"}, {"height", "4"}, {"pieces", "4"}});
  const auto blockade = learn::sought_ending(game.rules(), {.seek = "blockade"}).value_or(0);
  const auto blockades = [&](const std::string& setting) {
    return played(game, {"learned:training=0.2,depth=3" + setting, "random"}, 40).endings[blockade];
  };
  CHECK(blockades(",seek=blockade") > blockades("") + 10);
}

TEST_CASE("a raised flag stops training, and nothing half learnt is kept") {
  const Game game = on_bytecode("tic-tac-toe");
  const std::atomic<bool> stop = true;
  const Training endless{.work = 100'000 * Training::second};
  for (int attempt = 0; attempt < 2; ++attempt)
    CHECK(game.weights().get(endless, &stop).model == nullptr);
}

TEST_CASE("what a sliding piece sees is mirrored with the board") {
  const Game game = on_bytecode("hasami-shogi");
  CHECK(learn::geometry_of(game.rules()).ways.size() == 4);
  CHECK(learn::geometry_of(load_rules("seega", {})).ways.empty());
  learn::Scorer scorer(game.engine(),
                       random_model(game, learn::sample_of(game.rules(), game.engine())));
  const auto score = [&](const char* position) { return scorer.score(game.state_at(position)); };
  const int upright = score("2o6/9/9/9/9/9/xo7/9/2x6 x");
  CHECK(score("6o2/9/9/9/9/9/7ox/9/6x2 x") == upright);
  CHECK(score("9/9/9/9/9/9/x7o/2o6/2x6 x") == upright);
}
