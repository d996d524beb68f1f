#include "abax/agents/expectimax.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>
#include <vector>

#include "abax/agents/expectation.hpp"

namespace abax {
namespace {

class Expectimax final : public Agent {
 public:
  Expectimax(const Engine* engine, const ExpectimaxSettings& settings)
      : engine_(engine), settings_(settings), expectation_(engine, settings.evaluator) {}

  Decision decide(const State& state, const Moves& moves, Random& random,
                  const Interruption& interruption) override {
    if (!expectation_.prepare(interruption)) return {moves[0]};
    prepare(state, interruption);
    // Ties go to the move that comes first in a random order.
    Moves lots = moves;
    std::ranges::sort(lots);
    random.shuffle(std::span(lots));
    Decision decision{lots[0]};
    // A turn may have too many ways to search, so its first move is first judged alone.
    for (int depth = settings_.whole_turns ? 0 : 1; depth <= settings_.depth; ++depth) {
      horizon_met_ = false;
      const auto [best, value] = best_of(lots, 0, depth, -endless, endless);
      if (stopped_ && (decision.value || value == -endless)) break;
      decision = {best, 0, expectation_.reported(value), depth};
      if (stopped_ || !horizon_met_ || std::abs(value) >= expectation_.win() || moves.size() == 1)
        break;
    }
    decision.nodes = nodes_;
    return decision;
  }

 private:
  using Worth = std::int64_t;
  static constexpr Worth endless = std::numeric_limits<Worth>::max();
  static constexpr std::size_t longest_line = 400;

  // Only exact values are kept, since below a throw nothing is cut off.
  struct Entry {
    std::uint64_t key = 0;
    Worth value = 0;
    std::uint32_t search = 0;
    std::int16_t depth = 0;
    bool horizon_met = false;
  };
  struct Ply {
    State state;
    Moves moves;
  };

  void prepare(const State& state, const Interruption& interruption) {
    const std::size_t wanted = std::size_t{1} << std::min(40, 4 * settings_.depth + 6);
    table_.resize(std::min(wanted, std::bit_floor(settings_.memory / sizeof(Entry))));
    plies_.resize(longest_line + 1);
    plies_[0].state = state;
    ++search_;
    nodes_ = 0;
    stopped_ = false;
    interruption_ = interruption.within(settings_.seconds);
  }

  std::pair<Move, Worth> best_of(const Moves& moves, std::size_t ply, int depth, Worth alpha,
                                 Worth beta) {
    std::pair<Move, Worth> best{Move{}, -endless};
    for (const Move move : moves) {
      engine_->apply(plies_[ply].state, move, plies_[ply + 1].state);
      const Worth value = value_after(move, ply, depth, std::max(alpha, best.second), beta);
      if (stopped_) break;
      if (value > best.second) best = {move, value};
      if (value >= beta) break;
    }
    return best;
  }

  // Of the move or throw just made, to the player who was to move.
  Worth value_after(Move move, std::size_t ply, int depth, Worth alpha, Worth beta) {
    stopped_ =
        stopped_ || nodes_ == settings_.nodes || ((nodes_ & 255) == 255 && interruption_.due());
    if (stopped_) return 0;
    ++nodes_;
    const State& next = plies_[ply + 1].state;
    const Player mover = plies_[ply].state.mover();
    if (const Outcome outcome = engine_->outcome(next); outcome.over())
      return expectation_.of(outcome, mover);
    const bool same_turn = next.mover() == mover && engine_->throws(next).empty();
    if (!move.is_throw() && !(settings_.whole_turns && same_turn)) --depth;
    return next.mover() == mover ? search(ply + 1, depth, alpha, beta)
                                 : -search(ply + 1, depth, -beta, -alpha);
  }

  Worth search(std::size_t ply, int depth, Worth alpha, Worth beta) {
    if (depth <= 0 || ply == longest_line) return value_at_horizon(ply, depth, alpha, beta);
    const std::uint64_t key = plies_[ply].state.hash();
    Entry& entry = table_[(key + depth) & (table_.size() - 1)];
    if (entry.search == search_ && entry.key == key && entry.depth == depth) {
      horizon_met_ = horizon_met_ || entry.horizon_met;
      return entry.value;
    }
    const Throws throws = engine_->throws(plies_[ply].state);
    const Worth value =
        throws.empty() ? best_move_value(ply, depth, alpha, beta) : mean_value(throws, ply, depth);
    const bool exact = !throws.empty() || (alpha < value && value < beta);
    if (exact && !stopped_ && !engine_->keeps_history())
      entry = {key, value, search_, static_cast<std::int16_t>(depth), horizon_met_};
    return value;
  }

  Worth mean_value(Throws throws, std::size_t ply, int depth) {
    return mean_over(throws, [&](Move thrown) {
      if (stopped_) return Worth{0};
      engine_->apply(plies_[ply].state, thrown, plies_[ply + 1].state);
      const Worth value = value_after(thrown, ply, depth, -endless, endless);
      return stopped_ ? 0 : value;
    });
  }

  Worth best_move_value(std::size_t ply, int depth, Worth alpha, Worth beta) {
    Ply& here = plies_[ply];
    engine_->offered_moves(here.state, here.moves);
    // Rules that leave a player without a move or a result favour neither side.
    return here.moves.empty() ? 0 : best_of(here.moves, ply, depth, alpha, beta).second;
  }

  Worth value_at_horizon(std::size_t ply, int depth, Worth alpha, Worth beta) {
    Ply& here = plies_[ply];
    horizon_met_ = true;
    Worth best = expectation_.of(here.state);
    if (-depth >= settings_.quiescence || ply == longest_line) return best;
    engine_->offered_moves(here.state, here.moves);
    for (const Move move : here.moves) {
      if (best >= beta || stopped_ || move.is_throw()) break;
      if (engine_->apply(here.state, move, plies_[ply + 1].state) > 0)
        best = std::max(best, value_after(move, ply, depth, std::max(alpha, best), beta));
    }
    return best;
  }

  const Engine* engine_;
  ExpectimaxSettings settings_;
  Expectation expectation_;
  std::vector<Entry> table_;
  std::vector<Ply> plies_;
  Interruption interruption_;
  std::uint64_t nodes_ = 0;
  std::uint32_t search_ = 0;
  bool stopped_ = false, horizon_met_ = false;
};

}  // namespace

std::unique_ptr<Agent> make_expectimax(const Engine* engine, const ExpectimaxSettings& settings) {
  return std::make_unique<Expectimax>(engine, settings);
}

}  // namespace abax
