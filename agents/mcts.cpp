#include "abax/agents/mcts.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "abax/agents/value_mcts.hpp"

namespace abax {
namespace {

struct MctsSettings {
  std::uint64_t iterations = 0;
  double seconds = 0;
  double exploration = 0;  // for rewards of 1, 1/2 and 0
  std::uint32_t cutoff = longest_playout;
  std::optional<Evaluation> evaluation;  // whose sign scores a playout that is cut short
  double bias = 0;                       // the chance that a playout captures when it can
  std::uint32_t leaves = 1;              // that are gathered, and then played out together
  std::size_t memory = 0;                // of the tree, in bytes; a full tree stops growing
};

// UCT's bonus grows so with a parent's visits. Most parents have few, and the logarithm is slow.
double bonus_scale(std::uint32_t visits) {
  const auto exact = [](std::uint32_t n) { return std::sqrt(natural_log(n + 1.0)); };
  static const auto table = [&] {
    std::array<double, 4096> first{};
    for (std::uint32_t n = 0; n < first.size(); ++n) first[n] = exact(n);
    return first;
  }();
  return visits < table.size() ? table[visits] : exact(visits);
}

class Mcts final : public Agent {
 public:
  Mcts(const Engine* engine, const MctsSettings& settings) : engine_(engine), settings_(settings) {}

  Decision decide(const State& state, const Moves& moves, Random& random,
                  const Interruption& interruption) override {
    const Interruption limit = interruption.within(settings_.seconds);
    // Reserved at once and touched only as it is used, so growing never needs two copies.
    tree_.reserve(std::max(settings_.memory / sizeof(Node), moves.size() + 1));
    tree_.assign(1, Node{});
    add_children(0, state.mover(), moves);
    std::uint64_t done = 0;
    while (done < settings_.iterations && tree_[0].proven == Result::none) {
      if (settings_.leaves > 1) {
        done += gather(
            state, std::min<std::uint64_t>(settings_.leaves, settings_.iterations - done), random);
        if (limit.due()) break;
      } else {
        iterate(state, random);
        if (++done % 8 == 0 && limit.due()) break;
      }
    }
    return {chosen(random), done};
  }

 private:
  struct Node {
    Move move;
    std::uint32_t visits = 0, half_points = 0;  // of the player who made `move`
    float mean = 0.5F, doubt = 0;               // kept, since choosing reads them far more often
    std::uint32_t first_child = 0, children = 0, tried = 0;
    Player mover = Player::first;
    Result proven = Result::none;
    std::uint16_t pending = 0;  // of the visits, those whose playout is still to come
  };

  std::span<Node> children_of(const Node& node) {
    return {&tree_[node.first_child], node.children};
  }

  void add_children(std::size_t parent, Player mover, const Moves& moves) {
    Node& node = tree_[parent];
    node.mover = mover;
    node.first_child = static_cast<std::uint32_t>(tree_.size());
    node.children = static_cast<std::uint32_t>(moves.size());
    for (const Move move : moves) tree_.push_back({move});
  }

  // A leaf gets children on its second visit, while there is room.
  bool has_children(std::size_t index) {
    if (tree_[index].children == 0 && tree_[index].visits > 0 && tree_.size() < tree_.capacity()) {
      engine_->offered_moves(state_, moves_);
      if (tree_.size() + moves_.size() <= tree_.capacity())
        add_children(index, state_.mover(), moves_);
    }
    return tree_[index].children > 0;
  }

  std::size_t next_child(Node& node, Random& random) {
    const std::span<Node> children = children_of(node);
    if (children[0].move.is_throw()) {
      const Move thrown = sampled_throw(engine_->throws(state_), random);
      return node.first_child +
             (std::ranges::find(children, thrown, &Node::move) - children.begin());
    }
    if (node.tried < node.children) {
      std::swap(children[node.tried],
                children[node.tried + random.below(node.children - node.tried)]);
      return node.first_child + node.tried++;
    }
    const auto weight = static_cast<float>(settings_.exploration * bonus_scale(node.visits));
    const Result lost = win_for(other(node.mover));
    // The first of the best, without a branch: a positive float has the order of its bits.
    std::uint64_t best = 0;
    for (std::uint32_t i = 0; i < node.children; ++i) {
      const auto score =
          std::bit_cast<std::uint32_t>(children[i].mean + weight * children[i].doubt);
      const std::uint64_t open = -std::uint64_t{children[i].proven != lost};
      best = std::max(best, (std::uint64_t{score} << 32 | ~i) & open);
    }
    return node.first_child + (best != 0 ? ~static_cast<std::uint32_t>(best) : 0);
  }

  // Leaves the leaf's position in `state_`, and adds the way there to `path_`. Returns its result,
  // if that is proven.
  Result descend(const State& root, Random& random) {
    state_ = root;
    path_.push_back(0);
    while (tree_[path_.back()].proven == Result::none && has_children(path_.back())) {
      path_.push_back(next_child(tree_[path_.back()], random));
      Node& child = tree_[path_.back()];
      engine_->apply(state_, child.move, state_);
      if (child.visits == 0) child.proven = engine_->outcome(state_).result;
    }
    return tree_[path_.back()].proven;
  }

  // A visit lowers the doubt at once, which turns the next descents elsewhere.
  void visit(std::span<const std::size_t> path) {
    ++tree_[0].visits;
    for (const std::size_t index : path.subspan(1)) {
      Node& node = tree_[index];
      ++node.pending;
      node.doubt = 1 / std::sqrt(static_cast<float>(++node.visits));
    }
  }

  void back_up(std::span<const std::size_t> path, Result result) {
    for (std::size_t i = path.size() - 1; i > 0; --i) {
      Node &node = tree_[path[i]], &parent = tree_[path[i - 1]];
      node.half_points += 1 + sign_for(parent.mover, {result});
      node.mean = 0.5F * static_cast<float>(node.half_points) /
                  static_cast<float>(node.visits - --node.pending);
      if (node.proven != Result::none) prove(parent);
    }
  }

  void iterate(const State& root, Random& random) {
    path_.clear();
    const Result proven = descend(root, random);
    visit(path_);
    back_up(path_, proven != Result::none ? proven : played_out(random));
  }

  // Returns the number of iterations.
  std::uint64_t gather(const State& root, std::uint64_t most, Random& random) {
    leaves_.resize(settings_.leaves);
    path_.clear();
    path_starts_.assign(1, 0);
    std::uint64_t done = 0;
    for (; done < most && tree_[0].proven == Result::none; ++done) {
      const Result proven = descend(root, random);
      const auto path = std::span(path_).subspan(path_starts_.back());
      visit(path);
      if (proven != Result::none) {
        back_up(path, proven);
        path_.resize(path_starts_.back());
      } else {
        std::swap(leaves_[path_starts_.size() - 1], state_);
        path_starts_.push_back(path_.size());
      }
    }
    playouts_.resize(path_starts_.size() - 1);
    engine_->playouts_from(std::span(leaves_).first(playouts_.size()), random.next(),
                           settings_.cutoff, playouts_);
    for (std::size_t i = 0; i < playouts_.size(); ++i) {
      back_up(std::span(path_).first(path_starts_[i + 1]).subspan(path_starts_[i]),
              judged(leaves_[i], playouts_[i].outcome));
    }
    return done;
  }

  void prove(Node& node) {
    if (const std::span<Node> children = children_of(node); children[0].move.is_throw()) {
      if (std::ranges::count(children, children[0].proven, &Node::proven) == std::ssize(children))
        node.proven = children[0].proven;
      return;
    }
    Result best = win_for(other(node.mover));
    for (const Node& child : children_of(node)) {
      if (child.proven == win_for(node.mover)) {
        node.proven = child.proven;
        return;
      }
      if (child.proven >= Result::draw) best = std::max(best, child.proven);
    }
    node.proven = best;
  }

  Result played_out(Random& random) {
    const Outcome outcome =
        settings_.bias > 0
            ? biased_playout(random)
            : engine_->playout(state_, random.next(), settings_.cutoff, nullptr).outcome;
    return judged(state_, outcome);
  }

  Result judged(const State& end, Outcome outcome) const {
    if (outcome.over()) return outcome.result;
    const int lead = settings_.evaluation ? engine_->evaluate(end, *settings_.evaluation, {}) : 0;
    return lead == 0 ? Result::draw : win_for(lead > 0 ? end.mover() : other(end.mover()));
  }

  Outcome biased_playout(Random& random) {
    for (std::uint32_t plies = 0;; ++plies) {
      const Outcome outcome = engine_->outcome(state_);
      if (outcome.over() || plies == settings_.cutoff) return outcome;
      engine_->offered_moves(state_, moves_);
      if (moves_.empty()) return outcome;
      if (moves_[0].is_throw()) {
        engine_->apply(state_, sampled_throw(engine_->throws(state_), random), state_);
        continue;
      }
      // Tried in a random order, the first capture is a uniform one, and so is the last move.
      const std::size_t tries = random.chance(settings_.bias) ? moves_.size() : 1;
      for (std::size_t i = 0; i < tries; ++i) {
        std::swap(moves_[i], moves_[i + random.below(moves_.size() - i)]);
        if (engine_->apply(state_, moves_[i], trial_) > 0) break;
      }
      std::swap(state_, trial_);
    }
  }

  // A proven win, else the most visited move that is not a proven loss.
  Move chosen(Random& random) {
    BestMove<std::tuple<int, std::uint32_t, std::uint32_t>> best;
    for (const Node& child : children_of(tree_[0])) {
      best.offer(child.move,
                 {sign_for(tree_[0].mover, {child.proven}), child.visits, child.half_points},
                 random);
    }
    return best.move();
  }

  const Engine* engine_;
  MctsSettings settings_;
  std::vector<Node> tree_;
  std::vector<std::size_t> path_, path_starts_;  // one path for each leaf, end to end
  std::vector<State> leaves_;
  std::vector<Playout> playouts_;
  State state_, trial_;
  Moves moves_;
};

}  // namespace

double natural_log(double x) {
  int exponent = 0;
  const double mantissa = std::frexp(x, &exponent);
  const double z = (mantissa - 1) / (mantissa + 1), square = z * z;
  return exponent * std::numbers::ln2 +
         2 * z * (1 + square * (1.0 / 3 + square * (0.2 + square / 7)));
}

std::unique_ptr<Agent> read_mcts(SettingsReader& read, const Arena& arena) {
  constexpr std::uint64_t most_iterations = 2'000'000'000;
  MctsSettings settings;
  settings.iterations = read.number<std::uint64_t>("iterations", 1, most_iterations);
  if (read.has("seconds") && !read.has("iterations")) settings.iterations = most_iterations;
  settings.seconds = read.seconds();
  if (read.has_learnt_evaluation()) {
    return make_value_mcts(arena.engine, {settings.iterations, settings.seconds,
                                          read.given("exploration", 0.0, 100.0).value_or(0.1),
                                          read.evaluator(), read.memory_in_bytes()});
  }
  settings.exploration = read.number("exploration", 0.0, 100.0);
  if (read.word("playout", {"cut", "full"}) == "cut") {
    settings.cutoff = read.number<std::uint32_t>("cutoff", 0, longest_playout);
    // A race is long, and the lead in pieces says little about it.
    if (arena.has_dice() && !read.has("cutoff") && !read.has("eval")) settings.cutoff *= 10;
    settings.evaluation = read.evaluation();
    settings.bias = read.number("bias", 0.0, 1.0);
  }
  settings.leaves = read.number<std::uint32_t>("leaves", 1, 4096);
  if (settings.leaves > 1 && settings.bias > 0)
    read.refuse("`leaves` needs uniform playouts, so it cannot go with `bias`");
  settings.memory = read.memory_in_bytes();
  return std::make_unique<Mcts>(arena.engine, settings);
}

}  // namespace abax
