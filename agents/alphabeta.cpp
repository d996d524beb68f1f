#include "abax/agents/alphabeta.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "abax/agents/expectimax.hpp"
#include "abax/agents/plain_search.hpp"

namespace abax {
namespace {

struct AlphaBetaSettings {
  int depth;  // in plies
  std::uint64_t nodes;
  double seconds;
  std::shared_ptr<StaticEvaluator> evaluator;
  std::optional<Evaluation> order;  // scores moves, to try the best first
  int quiescence;                   // further plies of captures
  std::size_t memory;               // of the transposition table, in bytes
};

using Value = std::int64_t;

constexpr Value unbounded = 2 * win_value, decided = win_value / 2;

class AlphaBeta final : public Agent {
 public:
  AlphaBeta(const Engine* engine, const AlphaBetaSettings& settings)
      : engine_(engine), settings_(settings) {}

  Decision decide(const State& state, const Moves& moves, Random& random,
                  const Interruption& interruption) override {
    if (!settings_.evaluator->prepare(interruption)) return {moves[0]};
    prepare(state, interruption);
    // Ties go to the move that comes first in a random order.
    Moves lots = moves;
    std::ranges::sort(lots);
    random.shuffle(std::span(lots));
    Decision decision{lots[0]};
    for (int depth = 1; depth <= settings_.depth; ++depth) {
      horizon_met_ = false;
      const auto [best, value] = search_root(lots, decision.move, depth);
      if (stopped_ && (depth > 1 || value == -unbounded)) break;
      decision = {best, 0, value, depth};
      // A deeper search cannot change a win or loss that lies within this depth.
      if (stopped_ || !horizon_met_ || std::abs(value) >= win_value - depth) break;
    }
    decision.nodes = nodes_;
    return decision;
  }

 private:
  struct Entry {
    enum class Bound : std::uint8_t { exact, at_least, at_most };

    std::uint64_t key = 0;
    Value value = 0;
    Move best;
    std::uint32_t search = 0;
    std::int16_t depth = 0;
    Bound bound = Bound::exact;
    bool horizon_met = false;
  };
  struct Ply {
    State state;
    Moves moves;
    std::vector<std::pair<Value, Move>> ranked;
    std::array<Move, 2> killers;
  };

  void prepare(const State& state, const Interruption& interruption) {
    // A shallow search fills little of a table, and a small one stays in the processor's cache.
    const std::size_t wanted = std::size_t{1} << std::min(40, 3 * settings_.depth + 2);
    table_.resize(std::min(wanted, std::bit_floor(settings_.memory / sizeof(Entry))));
    plies_.resize(settings_.depth + settings_.quiescence + 1);
    for (Ply& ply : plies_) ply.killers = {};
    plies_[0].state = state;
    cutoffs_.fill(0);
    ++search_;
    nodes_ = 0;
    stopped_ = false;
    interruption_ = interruption.within(settings_.seconds);
  }

  std::pair<Move, Value> search_root(const Moves& lots, Move favourite, int depth) {
    std::size_t best = std::ranges::find(lots, favourite) - lots.begin();
    Value value = value_of(favourite, 0, depth, -unbounded, unbounded);
    if (stopped_) return {favourite, -unbounded};
    for (std::size_t i = 0; i < lots.size(); ++i) {
      if (lots[i] == favourite) continue;
      const Value to_beat = i < best ? value - 1 : value;
      Value found = value_of(lots[i], 0, depth, to_beat, to_beat + 1);
      const bool only_a_bound = depth + settings_.quiescence > 1;
      if (found > to_beat && only_a_bound) found = value_of(lots[i], 0, depth, to_beat, unbounded);
      if (stopped_) break;
      if (found <= to_beat) continue;
      best = i;
      value = found;
    }
    return {lots[best], value};
  }

  // To the player who makes it.
  Value value_of(Move move, std::size_t ply, int depth, Value alpha, Value beta) {
    engine_->apply(plies_[ply].state, move, plies_[ply + 1].state);
    return value_after(ply, depth, alpha, beta);
  }

  Value value_after(std::size_t ply, int depth, Value alpha, Value beta) {
    stopped_ =
        stopped_ || nodes_ == settings_.nodes || ((nodes_ & 255) == 255 && interruption_.due());
    if (stopped_) return 0;
    ++nodes_;
    const State& next = plies_[ply + 1].state;
    const Player mover = plies_[ply].state.mover();
    if (const Outcome outcome = engine_->outcome(next); outcome.over()) {
      return sign_for(mover, outcome) * (win_value - static_cast<Value>(ply) - 1);
    }
    return next.mover() == mover ? search(ply + 1, depth - 1, alpha, beta)
                                 : -search(ply + 1, depth - 1, -beta, -alpha);
  }

  Value search(std::size_t ply, int depth, Value alpha, Value beta) {
    if (depth > 0) return search_with_table(ply, depth, alpha, beta);
    horizon_met_ = true;
    const Value standing = settings_.evaluator->value(plies_[ply].state);
    if (standing >= beta || -depth == settings_.quiescence) return standing;
    return search_captures(ply, depth, standing, alpha, beta);
  }

  Value search_captures(std::size_t ply, int depth, Value best, Value alpha, Value beta) {
    Ply& here = plies_[ply];
    engine_->offered_moves(here.state, here.moves);
    for (const Move move : here.moves) {
      if (engine_->apply(here.state, move, plies_[ply + 1].state) == 0) continue;
      best = std::max(best, value_after(ply, depth, std::max(alpha, best), beta));
      if (best >= beta || stopped_) break;
    }
    return best;
  }

  // The table holds a win's distance from its own position, not from the root.
  static Value moved_by(Value value, Value plies) {
    return value > decided ? value + plies : value < -decided ? value - plies : value;
  }

  Value search_with_table(std::size_t ply, int depth, Value alpha, Value beta) {
    const std::uint64_t key = plies_[ply].state.hash();
    Entry& entry = table_[key & (table_.size() - 1)];
    const bool known = entry.search == search_ && entry.key == key;
    // Only the same depth gives the same value, and none does where the past matters.
    if (known && entry.depth == depth && !engine_->keeps_history()) {
      const Value value = moved_by(entry.value, -static_cast<Value>(ply));
      if (entry.bound == Entry::Bound::exact ||
          (entry.bound == Entry::Bound::at_least ? value >= beta : value <= alpha)) {
        horizon_met_ = horizon_met_ || entry.horizon_met;
        return value;
      }
    }
    const auto [best, value] = search_moves(ply, depth, alpha, beta, known ? entry.best : Move{});
    const auto bound = value >= beta    ? Entry::Bound::at_least
                       : value <= alpha ? Entry::Bound::at_most
                                        : Entry::Bound::exact;
    if (!stopped_ && (entry.search != search_ || entry.depth <= depth)) {
      entry = {key,         moved_by(value, static_cast<Value>(ply)), best,
               search_,     static_cast<std::int16_t>(depth),         bound,
               horizon_met_};
    }
    return value;
  }

  std::uint32_t& cutoffs_by(Move move) { return cutoffs_[move.bits() * 0x9e3779b1U >> 22]; }

  // Next to the leaves, sorting would cost more than it saves.
  void order_moves(std::size_t ply, int depth, Move remembered) {
    Ply& here = plies_[ply];
    if (depth > 1 || settings_.order) {
      here.ranked.clear();
      for (const Move move : here.moves) {
        const Value promise = settings_.order
                                  ? engine_->evaluate(here.state, *settings_.order, move)
                                  : engine_->apply(here.state, move, plies_[ply + 1].state);
        here.ranked.emplace_back(-(promise * (Value{1} << 32) + cutoffs_by(move)), move);
      }
      std::ranges::sort(here.ranked);
      std::ranges::transform(here.ranked, here.moves.begin(), &std::pair<Value, Move>::second);
    }
    auto front = here.moves.begin();
    for (const Move likely : {remembered, here.killers[0], here.killers[1]}) {
      const auto found = std::find(front, here.moves.end(), likely);
      if (found != here.moves.end()) std::rotate(front++, found, found + 1);
    }
  }

  std::pair<Move, Value> search_moves(std::size_t ply, int depth, Value alpha, Value beta,
                                      Move remembered) {
    Ply& here = plies_[ply];
    engine_->offered_moves(here.state, here.moves);
    // Rules that leave a player without a move or a result favour neither side.
    if (here.moves.empty()) return {Move{}, 0};
    order_moves(ply, depth, remembered);
    std::pair<Move, Value> best{Move{}, -unbounded};
    for (const Move move : here.moves) {
      const Value value = value_of(move, ply, depth, std::max(alpha, best.second), beta);
      if (stopped_) break;
      if (value > best.second) best = {move, value};
      if (value < beta) continue;
      if (move != here.killers[0]) here.killers = {move, here.killers[0]};
      cutoffs_by(move) += depth * depth;
      break;
    }
    return best;
  }

  const Engine* engine_;
  AlphaBetaSettings settings_;
  std::vector<Entry> table_;
  std::vector<Ply> plies_;
  std::array<std::uint32_t, 1024> cutoffs_{};
  Interruption interruption_;
  std::uint64_t nodes_ = 0;
  std::uint32_t search_ = 0;
  bool stopped_ = false, horizon_met_ = false;
};

}  // namespace

std::unique_ptr<Agent> read_alphabeta(SettingsReader& read, const Arena& arena) {
  const bool plain = read.word("search", {"deepening", "plain"}) == "plain";
  const int depth = read.number("depth", 1, deepest_search);
  const std::uint64_t nodes = read.given<std::uint64_t>("nodes", 1, largest_budget).value_or(~0ULL);
  if (plain) {
    if (read.has_learnt_evaluation()) read.refuse("`search=plain` takes no learnt evaluation");
    return make_plain_search(arena.engine, {depth, nodes, read.evaluation(),
                                            read.expression("order"), read.expression("bonus")});
  }
  const bool unbounded = !read.has("depth") && (read.has("nodes") || read.has("seconds"));
  const AlphaBetaSettings settings{unbounded ? deepest_search : depth,
                                   nodes,
                                   read.seconds(),
                                   read.evaluator(),
                                   read.expression("order"),
                                   read.number("quiescence", 0, deepest_search),
                                   read.memory_in_bytes()};
  if (!arena.has_dice()) return std::make_unique<AlphaBeta>(arena.engine, settings);
  return make_expectimax(arena.engine, {settings.depth, nodes, settings.seconds, settings.evaluator,
                                        settings.quiescence, false, settings.memory});
}

}  // namespace abax
