#include "abax/agents/simple.hpp"

#include "abax/agents/mcts.hpp"

namespace abax {
namespace {

template <class Decide>
class FunctionAgent final : public Agent {
 public:
  explicit FunctionAgent(Decide decide) : decide_(std::move(decide)) {}

  Decision decide(const State& state, const Moves& moves, Random& random,
                  const Interruption& interruption) override {
    return decide_(state, moves, random, interruption);
  }

 private:
  Decide decide_;
};

template <class Decide>
std::unique_ptr<Agent> agent_that(Decide decide) {
  return std::make_unique<FunctionAgent<Decide>>(std::move(decide));
}

// `score` gives a move's worth, at a cost of `nodes_each`.
template <class Score>
std::unique_ptr<Agent> maximising(std::uint64_t nodes_each, Score score) {
  return agent_that([=](const State& state, const Moves& moves, Random& random,
                        const Interruption& interruption) mutable {
    BestMove<std::int64_t> best;
    std::uint64_t nodes = 0;
    for (const Move move : moves) {
      best.offer(move, score(state, move, random), random);
      nodes += nodes_each;
      if (interruption.due()) break;
    }
    return Decision{best.move(), nodes, best.score(), 1};
  });
}

}  // namespace

std::unique_ptr<Agent> read_random(SettingsReader&, const Arena&) {
  return agent_that([](const State&, const Moves& moves, Random& random, const Interruption&) {
    return Decision{moves[random.below(moves.size())]};
  });
}

std::unique_ptr<Agent> read_greedy(SettingsReader& read, const Arena& arena) {
  const Engine* engine = arena.engine;
  if (const auto score = read.expression("score")) {
    return maximising(1, [=](const State& state, Move move, Random&) {
      return engine->evaluate(state, *score, move);
    });
  }
  const std::shared_ptr<StaticEvaluator> evaluator = read.evaluator();
  auto agent = maximising(1, [=, next = State()](const State& state, Move move, Random&) mutable {
    engine->apply(state, move, next);
    const Outcome outcome = engine->outcome(next);
    if (outcome.over()) return win_value * sign_for(state.mover(), outcome);
    const std::int64_t value = evaluator->value(next);
    return next.mover() == state.mover() ? value : -value;
  });
  return agent_that([evaluator, agent = std::move(agent)](const State& state, const Moves& moves,
                                                          Random& random,
                                                          const Interruption& interruption) {
    return evaluator->prepare(interruption) ? agent->decide(state, moves, random, interruption)
                                            : Decision{moves[0]};
  });
}

std::unique_ptr<Agent> read_flat(SettingsReader& read, const Arena& arena) {
  const Engine* engine = arena.engine;
  const auto playouts = read.number<std::uint32_t>("playouts", 1, 1'000'000);
  const auto cutoff = read.number<std::uint32_t>("cutoff", 1, longest_playout);
  return maximising(playouts, [=, next = State(), results = std::vector<Playout>()](
                                  const State& state, Move move, Random& random) mutable {
    engine->apply(state, move, next);
    results.resize(playouts);
    engine->playouts(next, random.next(), cutoff, results);
    // Doubled, so that winning at once beats winning every playout.
    std::int64_t lead = sign_for(state.mover(), engine->outcome(next));
    for (const Playout& result : results)
      lead += std::int64_t{2} * sign_for(state.mover(), result.outcome);
    return lead;
  });
}

std::unique_ptr<Agent> with_noise(std::unique_ptr<Agent> agent, double probability) {
  return agent_that([agent = std::move(agent), probability](const State& state, const Moves& moves,
                                                            Random& random,
                                                            const Interruption& interruption) {
    return random.chance(probability) ? Decision{moves[random.below(moves.size())]}
                                      : agent->decide(state, moves, random, interruption);
  });
}

std::unique_ptr<Agent> with_fair_throws(std::unique_ptr<Agent> agent, const Engine* engine) {
  return agent_that([agent = std::move(agent), engine](const State& state, const Moves& moves,
                                                       Random& random,
                                                       const Interruption& interruption) {
    return moves[0].is_throw() ? Decision{sampled_throw(engine->throws(state), random)}
                               : agent->decide(state, moves, random, interruption);
  });
}

std::unique_ptr<Agent> with_opening(std::unique_ptr<Agent> agent, std::unique_ptr<Agent> opener,
                                    std::uint8_t main_phase) {
  return agent_that([agent = std::move(agent), opener = std::move(opener), main_phase](
                        const State& state, const Moves& moves, Random& random,
                        const Interruption& interruption) {
    return (state.turn().phase < main_phase ? opener : agent)
        ->decide(state, moves, random, interruption);
  });
}

}  // namespace abax
