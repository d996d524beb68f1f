#include "abax/agents/value_mcts.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "abax/agents/learn/model.hpp"
#include "abax/agents/mcts.hpp"

namespace abax {
namespace {

class ValueMcts final : public Agent {
 public:
  ValueMcts(const Engine* engine, ValueMctsSettings settings)
      : engine_(engine), settings_(std::move(settings)) {}

  Decision decide(const State& state, const Moves& moves, Random& random,
                  const Interruption& interruption) override {
    if (!settings_.evaluator->prepare(interruption)) return {moves[0]};
    const Interruption limit = interruption.within(settings_.seconds);
    tree_.reserve(std::max(settings_.memory / sizeof(Node), moves.size() + 1));
    tree_.assign(1, Node{});
    state_ = state;
    moves_ = moves;
    expand(tree_[0]);
    std::uint64_t done = 1;
    while (done < settings_.iterations && !tree_[0].proven && iterate(state, random)) {
      if (++done % 8 == 0 && limit.due()) break;
    }
    // A proven win, else the most visited move that is not a proven loss.
    BestMove<std::tuple<float, std::uint32_t, float>> best;
    for (const Node& child : children_of(tree_[0])) {
      const bool only_value = tree_[0].proven;
      best.offer(child.move,
                 {child.proven ? child.minimax : 0, only_value ? 0 : child.visits, child.minimax},
                 random);
    }
    return {best.move(), done};
  }

 private:
  // Values run from -1 to 1, for the player who made `move`.
  struct Node {
    Move move;
    std::uint32_t visits = 1;
    float mean = 0, minimax = 0, doubt = 1;
    std::uint32_t first_child = 0, children = 0;
    std::uint32_t weight = 0;  // of a throw
    bool proven = false, moves_again = false, before_throw = false;
  };

  std::span<Node> children_of(const Node& node) {
    return std::span(tree_).subspan(node.first_child, node.children);
  }
  static float seen_from(const Node& node, float value) {
    return node.moves_again ? value : -value;
  }

  // Gives the node, whose state is `state_`, a child for each of `moves_`.
  void expand(Node& node) {
    node.first_child = static_cast<std::uint32_t>(tree_.size());
    node.children = static_cast<std::uint32_t>(moves_.size());
    for (const Move move : moves_) {
      engine_->apply(state_, move, next_);
      const Outcome outcome = engine_->outcome(next_);
      Node child{.move = move, .proven = outcome.over()};
      child.moves_again = next_.mover() == state_.mover();
      child.mean = child.minimax = outcome.over()
                                       ? static_cast<float>(sign_for(state_.mover(), outcome))
                                       : seen_from(child, expected_result(next_));
      tree_.push_back(child);
    }
    const Throws throws = engine_->throws(state_);
    node.before_throw = !throws.empty();
    for (std::size_t i = 0; i < throws.size(); ++i) children_of(node)[i].weight = throws[i].weight;
    settle(node);
  }

  float expected_result(const State& state) const {
    return static_cast<float>(learn::expected_result(settings_.evaluator->value(state))) /
           learn::certain;
  }

  // Proven only if all the throws agree.
  void settle_throws(Node& node) {
    const float first = children_of(node)[0].minimax;
    float sum = 0, falls = 0;
    node.proven = true;
    for (const Node& child : children_of(node)) {
      sum += static_cast<float>(child.weight) * child.minimax;
      falls += static_cast<float>(child.weight);
      node.proven = node.proven && child.proven && child.minimax == first;
    }
    constexpr float unsure = 0.9999F;
    node.minimax = seen_from(node, node.proven ? first : std::clamp(sum / falls, -unsure, unsure));
  }

  // Rules that leave a player without a move or a result favour neither side.
  void settle(Node& node) {
    if (node.before_throw) return settle_throws(node);
    float best = node.children == 0 ? 0 : -1;
    bool all_proven = true;
    for (const Node& child : children_of(node)) {
      best = std::max(best, child.minimax);
      all_proven = all_proven && child.proven;
    }
    node.minimax = seen_from(node, best);
    node.proven = all_proven || best == 1;  // no score is so high
  }

  Node& next_child(const Node& node, Random& random) {
    if (node.before_throw) {
      const Move thrown = sampled_throw(engine_->throws(state_), random);
      return *std::ranges::find(children_of(node), thrown, &Node::move);
    }
    // Values span 2, and two of them are summed.
    const auto weight =
        static_cast<float>(4 * settings_.exploration * std::sqrt(natural_log(node.visits + 1.0)));
    Node* best = &tree_[node.first_child];
    float highest = -3;
    for (Node& child : children_of(node)) {
      const float score = child.proven ? (child.minimax < 0 ? -3 : weight * child.doubt)
                                       : child.mean + child.minimax + weight * child.doubt;
      if (score <= highest) continue;
      highest = score;
      best = &child;
    }
    return *best;
  }

  // False once the tree is full.
  bool iterate(const State& root, Random& random) {
    state_ = root;
    path_.assign(1, tree_.data());
    while (!path_.back()->proven && path_.back()->children > 0) {
      path_.push_back(&next_child(*path_.back(), random));
      engine_->apply(state_, path_.back()->move, state_);
    }
    if (Node& leaf = *path_.back(); !leaf.proven) {
      engine_->offered_moves(state_, moves_);
      if (tree_.size() + moves_.size() >= tree_.capacity()) return false;
      expand(leaf);
    }
    float value = path_.back()->minimax;
    for (std::size_t i = path_.size(); i-- > 0;) {
      Node& node = *path_[i];
      if (i + 1 < path_.size()) {
        value = seen_from(node, value);
        settle(node);
      }
      node.mean += (value - node.mean) / static_cast<float>(++node.visits);
      node.doubt = 1 / std::sqrt(static_cast<float>(node.visits));
    }
    return true;
  }

  const Engine* engine_;
  ValueMctsSettings settings_;
  std::vector<Node> tree_;  // never outgrows what was reserved, so its nodes stay where they are
  std::vector<Node*> path_;
  State state_, next_;
  Moves moves_;
};

}  // namespace

std::unique_ptr<Agent> make_value_mcts(const Engine* engine, const ValueMctsSettings& settings) {
  return std::make_unique<ValueMcts>(engine, settings);
}

}  // namespace abax
