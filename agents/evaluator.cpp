#include "abax/agents/evaluator.hpp"

#include <fmt/format.h>

#include <cmath>

#include "abax/agents/kinds.hpp"
#include "abax/agents/learn/weights_store.hpp"
#include "abax/engine/play_out.hpp"

namespace abax {
namespace {

class ExpressionEvaluator final : public StaticEvaluator {
 public:
  ExpressionEvaluator(const Engine& engine, Evaluation evaluation, double contempt)
      : StaticEvaluator(one_point, contempt), engine_(engine), evaluation_(evaluation) {}

  Score value(const State& state, Move /*last*/) override {
    return one_point * engine_.evaluate(state, evaluation_, {});
  }

 private:
  // Twice the most that the expression gives in some random games.
  Score win_utility() override {
    if (win_utility_ != 0) return win_utility_;
    constexpr std::uint32_t plies = 4000, longest = 1000;
    Score largest = 0;
    Random random(1);
    Moves room;
    const auto look = [&](const State& state) {
      largest = std::max(largest, std::abs(value(state, {})));
    };
    const auto policy = [&](const State&, Moves& moves) {
      std::ranges::sort(moves);  // so that every engine plays alike
      return moves[random.below(moves.size())];
    };
    for (std::uint32_t ply = 0; ply < plies; ++ply) {
      State state = engine_.start();
      ply += play_out(engine_, state, room, longest - 1 - ply % longest, random, policy,
                      [&](const State& before, const Moves&, Move) { look(before); })
                 .plies;
      look(state);
    }
    return win_utility_ = 2 * (largest + one_point);
  }
  Score utility_of(Score score) override {
    return std::clamp(score, one_point - win_utility(), win_utility() - one_point);
  }
  Score score_of(Score utility) const override { return utility; }

  const Engine& engine_;
  Evaluation evaluation_;
  Score win_utility_ = 0;
};

class LearntEvaluator final : public StaticEvaluator {
 public:
  LearntEvaluator(Arena arena, Training training, double contempt)
      : StaticEvaluator(learn::first_piece_value * one_point, contempt),
        arena_(std::move(arena)),
        training_(std::move(training)) {}

  bool prepare(const State& root, const Interruption& interruption) override {
    if (!scorer_) {
      const auto model = arena_.weights->get(training_, interruption.stop).model;
      if (!model) return false;
      scorer_.emplace(*arena_.engine, model);
    }
    StaticEvaluator::prepare(root, interruption);
    scorer_->score(root);
    pieces_at_root_ = scorer_->pieces();
    // On a bare board, pieces that slide cannot be caught, so each exchange is a step to a draw.
    const bool slides = !scorer_->model().patterns().geometry.ways.empty();
    value_of_a_piece_gone_ = slides ? draw_value(own_side()) / 3 : 0;
    return true;
  }

  Score value(const State& state, Move last) override {
    const Score score = one_point * scorer_->score_after(last, state);
    const Score gone = std::max(0, pieces_at_root_ - scorer_->pieces()) * value_of_a_piece_gone_;
    return score + (state.mover() == own_side() ? gone : -gone);
  }

  Score final_value(Outcome outcome, Player side, int plies) const override {
    const int score = scorer_->model().score_of(outcome, side);
    const bool unsought = score != 0 && std::abs(score) < learn::won;
    return unsought ? one_point * score : StaticEvaluator::final_value(outcome, side, plies);
  }

 private:
  Score win_utility() override { return learn::certain * one_point; }
  Score utility_of(Score score) override {
    return one_point * learn::expected_result(static_cast<int>(score / one_point));
  }
  // The inverse. Every processor rounds these operations alike.
  Score score_of(Score utility) const override {
    const double result =
        std::clamp(static_cast<double>(utility) / (learn::certain * one_point), -0.9999, 0.9999);
    return static_cast<Score>(learn::score_unit * one_point * result /
                              std::sqrt(1 - result * result));
  }

  Arena arena_;
  Training training_;
  std::optional<learn::Scorer> scorer_;
  int pieces_at_root_ = 0;
  Score value_of_a_piece_gone_ = 0;
};

}  // namespace

bool Arena::has_evaluation(const std::string& name) const {
  return std::ranges::count(rules->evaluations, name, &NamedEvaluation::name) != 0;
}

Evaluation Arena::evaluation_named(const std::string& name) const {
  if (!has_evaluation(name))
    throw Error(fmt::format("the game was loaded without the evaluation `{}`", name));
  const auto& all = rules->evaluations;
  return static_cast<Evaluation>(std::ranges::find(all, name, &NamedEvaluation::name) -
                                 all.begin());
}

std::unique_ptr<StaticEvaluator> EvaluatorSpec::make(const Arena& arena, double contempt) const {
  if (is_learnt(arena)) return std::make_unique<LearntEvaluator>(arena, *training, contempt);
  return std::make_unique<ExpressionEvaluator>(*arena.engine, arena.evaluation_named(name),
                                               contempt);
}

}  // namespace abax
