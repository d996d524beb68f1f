#include "abax/agents/learned.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "abax/agents/alphabeta.hpp"
#include "abax/agents/expectimax.hpp"
#include "abax/agents/learn/scorer.hpp"
#include "abax/agents/repetition.hpp"

namespace abax::learn {
namespace {

constexpr int unbounded = 2 * won, decided = won - 2 * deepest_search;
constexpr int cost_of_a_repeat = score_unit / 64;
constexpr std::size_t leading_moves = 3;

struct SearchSettings {
  int depth;
  std::uint64_t nodes;
  double seconds;
  bool avoids_repeats;
  int contempt;  // what a draw costs the agent
};

class Search final : public Agent {
 public:
  Search(const Arena& arena, const Training& training, const SearchSettings& settings)
      : engine_(arena.engine), settings_(settings), evaluator_(arena, training), seen_(arena) {}

  Decision decide(const State& state, const Moves& moves, Random& random,
                  const Interruption& interruption) override {
    if (!evaluator_.prepare(interruption)) return {moves[0]};
    prepare(state, interruption);
    // Ties go to the move that comes first in a random order.
    Moves& lots = plies_[0].moves = moves;
    std::ranges::sort(lots);
    random.shuffle(std::span(lots));
    chosen_ = {lots[0], 0};
    int finished = 0;
    for (int depth = 1; depth <= settings_.depth; ++depth) {
      horizon_met_ = false;
      search(0, depth, -unbounded, unbounded);
      if (stopped_) break;
      finished = depth;
      if (!horizon_met_ || std::abs(chosen_.second) >= won - depth || moves.size() == 1) break;
    }
    const bool drawn = !horizon_met_ && chosen_.second == -settings_.contempt;
    const std::int64_t value = drawn ? 0 : chosen_.second, beyond = win_value - won;
    return {chosen_.first, nodes_,
            value + (value > decided    ? beyond
                     : value < -decided ? -beyond
                                        : 0),
            finished};
  }

 private:
  struct Entry {
    std::uint64_t key = 0;
    int low = 0, high = 0, depth = 0;
    std::uint32_t search = 0;
    Move best;
    bool horizon_met = false;
  };
  struct Ply {
    State state;
    Moves moves;
    std::vector<std::pair<std::int64_t, Move>> ranked;
    std::array<Move, 2> killers;
    Move played;
  };

  void prepare(const State& state, const Interruption& interruption) {
    // Few nodes are inner ones, and a small table stays in the processor's cache.
    const std::uint64_t nodes =
        std::min(settings_.nodes, settings_.seconds > 0
                                      ? static_cast<std::uint64_t>(settings_.seconds * 5e6)
                                      : std::uint64_t{1} << std::min(40, 4 * settings_.depth));
    table_.resize(std::bit_floor(std::clamp<std::uint64_t>(nodes / 2, 256, 1 << 18)));
    plies_.resize(settings_.depth + 1);
    for (Ply& ply : plies_) ply.killers = {};
    plies_[0].state = state;
    evaluator_.value(state);
    pieces_at_root_ = evaluator_.pieces();
    // On a bare board, pieces that slide cannot be caught.
    const bool slides = !evaluator_.model().patterns().geometry.ways.empty();
    cost_of_a_piece_gone_ = slides ? settings_.contempt / 3 : 0;
    history_.fill(0);
    if (settings_.avoids_repeats) seen_.update();
    ++search_;
    nodes_ = 0;
    stopped_ = false;
    interruption_ = interruption.within(settings_.seconds);
  }

  // Returns the number of captures.
  int play(int ply, Move move) {
    stopped_ =
        stopped_ || nodes_ == settings_.nodes || ((nodes_ & 255) == 255 && interruption_.due());
    nodes_ += stopped_ ? 0 : 1;
    plies_[ply].played = move;
    return engine_->apply(plies_[ply].state, move, plies_[ply + 1].state);
  }

  bool is_own(int ply) const { return plies_[ply].state.mover() == plies_[0].state.mover(); }

  int value_of_ending(int ply, Outcome outcome) const {
    if (outcome.result == Result::draw)
      return is_own(ply) ? -settings_.contempt : settings_.contempt;
    return evaluator_.model().score_of(outcome, plies_[ply].state.mover(), ply + 1);
  }

  int value_at_horizon(int ply) {
    horizon_met_ = true;
    const State& next = plies_[ply + 1].state;
    const int score = evaluator_.value_after(plies_[ply].played, next);
    const int cost = std::max(0, pieces_at_root_ - evaluator_.pieces()) * cost_of_a_piece_gone_;
    return std::clamp(
        (next.mover() == plies_[ply].state.mover() ? score : -score) + (is_own(ply) ? -cost : cost),
        -decided, decided);
  }

  int value_at_once(int ply) {
    const Outcome outcome = engine_->outcome(plies_[ply + 1].state);
    return outcome.over() ? value_of_ending(ply, outcome) : value_at_horizon(ply);
  }

  // Beyond the opponent's first reply, only a move that undoes its player's last is looked at.
  bool closes_a_loop(int ply) const {
    const State& next = plies_[ply + 1].state;
    if (ply < 2) return ply == 1 && seen_.times(next) > 0;
    const Move move = plies_[ply].played, last = plies_[ply - 2].played;
    if (move.to() != last.from() || move.from() != last.to()) return false;
    return ply == 2 ? seen_.times(next) > 0
                    : engine_->board_key(next) == engine_->board_key(plies_[ply - 3].state);
  }

  // The value of the move just played, to the player who made it.
  int value_after(int ply, int depth, int alpha, int beta) {
    const State& next = plies_[ply + 1].state;
    if (const Outcome outcome = engine_->outcome(next); outcome.over())
      return value_of_ending(ply, outcome);
    if (settings_.avoids_repeats && closes_a_loop(ply)) {
      return is_own(ply) ? std::min(value_at_horizon(ply), -settings_.contempt)
                         : std::max(value_at_horizon(ply), settings_.contempt);
    }
    if (depth <= 0) return value_at_horizon(ply);
    return next.mover() == plies_[ply].state.mover() ? search(ply + 1, depth, alpha, beta)
                                                     : -search(ply + 1, depth, -beta, -alpha);
  }

  // Going back to a board gets nowhere, so short of a forced result it is worth less than a draw.
  int value_of_repeat(int depth, int times) {
    const int value = value_after(0, depth, -unbounded, unbounded);
    return std::abs(value) > decided ? value
                                     : std::max(-decided, std::min(value, -settings_.contempt) -
                                                              cost_of_a_repeat * times);
  }

  std::uint32_t& history_of(int ply, Move move) {
    return history_[2 * std::size_t{move.bits() * 0x9e3779b1U >> 22} +
                    index_of(plies_[ply].state.mover())];
  }

  // Next to the leaves, the few moves that have caused most cut-offs go first.
  void order_by_history(int ply, std::size_t first) {
    const std::span<Move> rest = std::span(plies_[ply].moves).subspan(first);
    const auto history = [&](Move move) { return history_of(ply, move); };
    for (std::size_t i = 0; i < std::min(leading_moves, rest.size()); ++i)
      std::swap(rest[i], *std::ranges::max_element(rest.subspan(i), {}, history));
  }

  void order_by_score(int ply, std::size_t first) {
    Ply& here = plies_[ply];
    here.ranked.clear();
    for (std::size_t i = first; i < here.moves.size(); ++i) {
      play(ply, here.moves[i]);
      const std::int64_t score = value_at_once(ply);
      here.ranked.emplace_back(static_cast<std::int64_t>(i) - score * (1 << 24), here.moves[i]);
    }
    std::ranges::sort(here.ranked);
    for (std::size_t i = first; i < here.moves.size(); ++i)
      here.moves[i] = here.ranked[i - first].second;
  }

  // Returns how many of them there are.
  std::size_t put_likely_moves_first(Ply& here, Move remembered) {
    auto front = here.moves.begin();
    for (const Move move : {remembered, here.killers[0], here.killers[1]}) {
      const auto found = std::find(front, here.moves.end(), move);
      if (found != here.moves.end()) std::iter_swap(front++, found);
    }
    return front - here.moves.begin();
  }

  // The table holds a win's distance from its own position, not from the root.
  static int moved_by(int value, int plies) {
    if (std::abs(value) <= decided || std::abs(value) == unbounded) return value;
    return value > 0 ? value + plies : value - plies;
  }

  int search(int ply, int depth, int alpha, int beta) {
    const std::uint64_t key = plies_[ply].state.hash();
    Entry& entry = table_[key & (table_.size() - 1)];
    const bool known = entry.search == search_ && entry.key == key;
    if (known && ply > 0 && entry.depth >= depth) {
      const int low = moved_by(entry.low, -ply), high = moved_by(entry.high, -ply);
      if (low >= beta || low == high || high <= alpha) {
        horizon_met_ = horizon_met_ || entry.horizon_met;
        return high <= alpha ? high : low;
      }
    }
    const Move remembered = ply == 0 ? chosen_.first : known ? entry.best : Move{};
    const auto [best, value] = search_moves(ply, depth, alpha, beta, remembered);
    if (!stopped_ && (entry.search != search_ || entry.depth <= depth)) {
      entry = {key,
               value > alpha ? moved_by(value, ply) : -unbounded,
               value < beta ? moved_by(value, ply) : unbounded,
               depth,
               search_,
               best,
               horizon_met_};
    }
    return value;
  }

  std::pair<Move, int> search_moves(int ply, int depth, int alpha, int beta, Move remembered) {
    Ply& here = plies_[ply];
    if (ply > 0) engine_->offered_moves(here.state, here.moves);
    // Rules that leave a player without a move or a result favour neither side.
    if (here.moves.empty()) return {Move{}, 0};
    const std::size_t likely = put_likely_moves_first(here, remembered);
    std::pair<Move, int> best{Move{}, -unbounded};
    for (std::size_t i = 0; i < here.moves.size(); ++i) {
      if (i == likely) depth > 1 ? order_by_score(ply, i) : order_by_history(ply, i);
      // The moves of one piece are quicker to score together.
      if (depth == 1 && i == likely + leading_moves)
        std::ranges::sort(std::span(here.moves).subspan(i));
      const Move move = here.moves[i];
      const bool quiet = play(ply, move) == 0;
      if (stopped_) break;
      const bool late = quiet && depth >= 2 && ply + depth > 2 && i >= likely + 2;
      const int reduction = late ? 1 + int{i >= 8 && depth >= 4} + int{i >= 16 && depth >= 6} : 0;
      const int repeats = ply == 0 && settings_.avoids_repeats ? seen_.times(plies_[1].state) : 0;
      const int value = repeats > 0 && !engine_->outcome(plies_[1].state).over()
                            ? value_of_repeat(depth - 1, repeats)
                            : value_of_move(ply, depth - 1, reduction, i == 0,
                                            std::max(alpha, best.second), beta);
      if (stopped_) break;
      if (value <= best.second) continue;
      best = {move, value};
      if (ply == 0) chosen_ = best;
      if (value < beta) continue;
      if (move != here.killers[0]) here.killers = {move, here.killers[0]};
      history_of(ply, move) += depth * depth;
      break;
    }
    return best;
  }

  // A later move must first beat `alpha` at its reduced depth, and then at the full one.
  int value_of_move(int ply, int depth, int reduction, bool first, int alpha, int beta) {
    if (reduction > 0) {
      const int value = value_after(ply, depth - reduction, alpha, alpha + 1);
      if (value <= alpha) return value;
    }
    if (!first && depth > 0 && alpha + 1 < beta) {
      const int value = value_after(ply, depth, alpha, alpha + 1);
      if (value <= alpha || value >= beta) return value;
    }
    return value_after(ply, depth, alpha, beta);
  }

  const Engine* engine_;
  SearchSettings settings_;
  LearntEvaluator evaluator_;
  SeenBoards seen_;
  std::vector<Entry> table_;
  std::vector<Ply> plies_;
  std::array<std::uint32_t, 2048> history_{};
  std::pair<Move, int> chosen_;
  Interruption interruption_;
  std::uint64_t nodes_ = 0;
  std::uint32_t search_ = 0;
  int pieces_at_root_ = 0, cost_of_a_piece_gone_ = 0;
  bool stopped_ = false, horizon_met_ = false;
};

}  // namespace
}  // namespace abax::learn

namespace abax {

std::unique_ptr<Agent> read_learned(SettingsReader& read, const Arena& arena) {
  learn::SearchSettings settings{
      read.given("depth", 1, deepest_search).value_or(deepest_search),
      read.number<std::uint64_t>("nodes", 1, largest_budget), read.seconds(), read.avoids_repeats(),
      static_cast<int>(learn::piece_at_first * read.number("contempt", 0.0, 4.0))};
  if (!read.has("nodes") && (read.has("depth") || read.has("seconds"))) settings.nodes = ~0ULL;
  if (arena.has_dice()) {
    return make_expectimax(arena.engine, {settings.depth, settings.nodes, settings.seconds,
                                          learnt_evaluator(arena, read.training()), 0, true});
  }
  return std::make_unique<learn::Search>(arena, read.training(), settings);
}

}  // namespace abax
