#include "abax/agents/plain_search.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "abax/agents/expectation.hpp"

namespace abax {
namespace {

using Value = std::int64_t;

constexpr Value unbounded = std::numeric_limits<Value>::max();

class PlainSearch final : public Agent {
 public:
  PlainSearch(const Engine* engine, const PlainSearchSettings& settings)
      : engine_(engine), settings_(settings), plies_(2 * settings.depth + 1) {
    if (engine != nullptr && engine->has_dice())
      expectation_.emplace(engine, expression_evaluator(engine, settings.evaluation));
  }

  Decision decide(const State& state, const Moves& moves, Random& random,
                  const Interruption& interruption) override {
    if (expectation_) expectation_->prepare(interruption);
    nodes_ = 0;
    budget_ = settings_.nodes;
    interruption_ = &interruption;
    plies_[0].state = state;
    plies_[0].moves = moves;
    BestMove<Value> best;
    for (const auto& [rank, move] : ranked(plies_[0])) {
      best.offer(move, value_of(move, 0, settings_.depth - 1, -unbounded, unbounded), random);
    }
    return {best.move(), nodes_, expectation_ ? expectation_->reported(best.score()) : best.score(),
            settings_.depth};
  }

 private:
  struct Ply {
    State state;
    Moves moves;
    std::vector<std::pair<int, Move>> ranked;
  };

  const std::vector<std::pair<int, Move>>& ranked(Ply& ply) const {
    ply.ranked.clear();
    for (const Move move : ply.moves) {
      const int score = settings_.order ? engine_->evaluate(ply.state, *settings_.order, move) : 0;
      ply.ranked.emplace_back(-score, move);
    }
    std::ranges::sort(ply.ranked);
    return ply.ranked;
  }

  // To the player who makes it.
  Value value_of(Move move, std::size_t ply, int depth, Value alpha, Value beta) {
    const Player mover = plies_[ply].state.mover();
    State& next = plies_[ply + 1].state;
    engine_->apply(plies_[ply].state, move, next);
    if (const Outcome outcome = engine_->outcome(next); outcome.over()) {
      const int bonus = settings_.bonus ? engine_->evaluate(next, *settings_.bonus, {}) : 0;
      return sign_for(mover, outcome) *
             (expectation_ ? expectation_->win() + Expectation::steps * bonus : win_value + bonus);
    }
    return next.mover() == mover ? search(ply + 1, depth, alpha, beta)
                                 : -search(ply + 1, depth, -beta, -alpha);
  }

  Value search(std::size_t ply, int depth, Value alpha, Value beta) {
    Ply& here = plies_[ply];
    if ((nodes_ & 255) == 0 && interruption_->due()) budget_ = 0;
    if (++nodes_ > budget_ || depth == 0 || ply + 1 == plies_.size()) {
      return expectation_ ? expectation_->of(here.state)
                          : engine_->evaluate(here.state, settings_.evaluation, {});
    }
    if (const Throws throws = engine_->throws(here.state); !throws.empty()) {
      return mean_over(
          throws, [&](Move thrown) { return value_of(thrown, ply, depth, -unbounded, unbounded); });
    }
    engine_->offered_moves(here.state, here.moves);
    Value best = here.moves.empty() ? 0 : -unbounded;
    for (const auto& [rank, move] : ranked(here)) {
      best = std::max(best, value_of(move, ply, depth - 1, std::max(alpha, best), beta));
      if (best >= beta) break;
    }
    return best;
  }

  const Engine* engine_;
  PlainSearchSettings settings_;
  std::vector<Ply> plies_;                  // with room for a throw before each move
  std::optional<Expectation> expectation_;  // in a game with dice
  const Interruption* interruption_ = nullptr;
  std::uint64_t nodes_ = 0, budget_ = 0;
};

}  // namespace

std::unique_ptr<Agent> make_plain_search(const Engine* engine,
                                         const PlainSearchSettings& settings) {
  return std::make_unique<PlainSearch>(engine, settings);
}

}  // namespace abax
