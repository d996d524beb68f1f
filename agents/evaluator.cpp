#include "abax/agents/evaluator.hpp"
#include "abax/agents/learn/scorer.hpp"

namespace abax {
namespace {

class ExpressionEvaluator final : public StaticEvaluator {
 public:
  ExpressionEvaluator(const Engine* engine, Evaluation evaluation)
      : engine_(engine), evaluation_(evaluation) {}

  int value(const State& state) override { return engine_->evaluate(state, evaluation_, {}); }

 private:
  const Engine* engine_;
  Evaluation evaluation_;
};

}  // namespace

std::unique_ptr<StaticEvaluator> expression_evaluator(const Engine* engine, Evaluation evaluation) {
  return std::make_unique<ExpressionEvaluator>(engine, evaluation);
}

std::unique_ptr<StaticEvaluator> learnt_evaluator(const Arena& arena, const Training& training) {
  return std::make_unique<learn::LearntEvaluator>(arena, training);
}

}  // namespace abax
