#include "abax/agents/learn/self_play.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "abax/engine/play_out.hpp"

namespace abax::learn {
namespace {

// In thousandths
constexpr std::int64_t lambda = 700, kept_each_ply = 996;
constexpr std::int64_t lambda_of_a_throw = 900, kept_each_throw = 999;
constexpr std::size_t random_moves = 50;

constexpr std::size_t most_random_opening_plies = 6, batch_size = 8000;
constexpr int fine_bits = 12;  // that a weight has beyond a score's, while it is learnt
// At this rate a weight moves by 1/4,096 of the error. It falls to a twentieth.
constexpr std::int64_t first_rate = 256, rate_scale = 8192;
constexpr std::int64_t sparse_speedup = 8;  // where a position uses few weights
constexpr int largest_weight = 15 * score_unit;

// What training is charged, besides `Geometry::move_work`.
constexpr std::uint64_t work_per_update = 2, work_per_window = 14, work_per_entry = 12;

struct Example {
  State state;
  int target = 0;  // an expected result
};

// A weight while it is learnt: a part for the whole game and one for each stage.
struct alignas(32) Parameter {
  std::int32_t common = 0;
  std::array<std::int32_t, stages> staged{};
  std::uint32_t uses = 0;
  std::int32_t uses_now = 0;  // in the example at hand
  // In 1,024ths: about sqrt(65,536 / uses), and at most 16, so that rare patterns learn quickly.
  std::int32_t step_size = 16 * 1024;

  std::int64_t at(int stage) const { return std::int64_t{common} + staged[stage]; }
  // Each time that `uses` doubles.
  void shrink_step() {
    if (uses >= 256) step_size = std::max(4, step_size * 181 / 256);
  }
};

std::int32_t within_range(std::int64_t weight) {
  constexpr std::int64_t largest = std::int64_t{largest_weight} << fine_bits;
  return static_cast<std::int32_t>(std::clamp(weight, -largest, largest));
}

void add_within_range(std::int32_t& weight, std::int64_t step) {
  weight = within_range(weight + step);
}

// What one of something adds to the game's own evaluation on an empty board, by mover.
std::array<std::int64_t, 2> worth_of(const Rules& rules, const Engine& engine,
                                     const Geometry::Feature& what, Cell cell) {
  Position empty = rules.blank_position();
  empty.turn.stage = empty.turn.phase = rules.main_phase();
  Position more = empty;
  const std::size_t source = what.plane.source;
  if (what.plane.is_piece) {
    more.pieces[index_of(cell)] = rules.added({}, source, what.owner);
  } else if (!what.plane.holds_cells && rules.variables[source].high > 0) {
    more.variables[source][what.owner == Player::second ? 1 : 0].number = 1;
  }
  const auto gain = [&](Player mover) {
    more.turn.mover = empty.turn.mover = mover;
    return std::int64_t{engine.evaluate(engine.load(more), Evaluation::material, {})} -
           engine.evaluate(engine.load(empty), Evaluation::material, {});
  };
  return {gain(Player::first), gain(Player::second)};
}

// Whether the game's own evaluation seeks a lead in pieces, shuns one, or neither.
int first_lead_value(const Rules& rules, const Engine& engine, const Geometry& geometry) {
  std::int64_t sum = 0;
  for (const Geometry::Feature& piece : geometry.pieces) {
    if (!geometry.lead_counts || piece.owner == Player::nobody) continue;
    for (const Cell cell : rules.board.cells)
      sum += worth_of(rules, engine, piece, cell)[index_of(piece.owner)];
  }
  return first_piece_value * static_cast<int>(std::clamp<std::int64_t>(sum, -1, 1));
}

// Training starts from the game's own evaluation, since a long game may be decided too late to
// learn from nothing. It is taken as a sum over the counters, and over the lead or else the cells.
std::vector<Parameter> first_parameters(const Rules& rules, const Engine& engine,
                                        const Patterns& patterns, int lead_value) {
  const Geometry& geometry = patterns.geometry;
  std::map<int, std::array<std::int64_t, 2>> worths;  // by entry
  // A point is worth 1/64 of a unit, or less if one of anything would be worth more than a unit.
  std::int64_t points_in_a_unit = 64;
  const auto one_of = [&](const Geometry::Feature& what, Cell cell) {
    const auto worth = worth_of(rules, engine, what, cell);
    points_in_a_unit = std::max({points_in_a_unit, std::abs(worth[0]), std::abs(worth[1])});
    return worth;
  };
  auto first_entry = patterns.first_entry.begin();
  for (const Geometry::Family& family : geometry.families) {
    for (const std::vector<Cell>& window : family.windows) {
      const bool alone = window.size() == 1 && !geometry.lead_counts && geometry.piles.empty();
      for (int i = 0; alone && i < std::ssize(geometry.pieces); ++i)
        worths[*first_entry + i + 1] = one_of(geometry.pieces[i], window[0]);
      ++first_entry;
    }
  }
  for (const Geometry::Feature& counter : geometry.counters) {
    const auto [first, second] = one_of(counter, counter.cell);
    for (int count = 1; count <= Patterns::largest_count; ++count)
      worths[*first_entry + patterns.reading_of(count)] = {count * first, count * second};
    ++first_entry;
  }
  std::vector<Parameter> all(patterns.weight_count);
  for (const auto& [entry, worth] : worths) {
    for (const int mover : {0, 1}) {
      all[patterns.weights_of[entry][mover][1]].common =
          within_range(worth[mover] * (score_unit << fine_bits) / points_in_a_unit);
    }
  }
  all[Patterns::no_weight] = {};
  all[Patterns::lead_weight].staged.fill(lead_value * (1 << fine_bits));
  return all;
}

class Trainer {
 public:
  Trainer(const Rules& rules, const Engine& engine, const Training& training,
          std::optional<std::uint8_t> sought)
      : engine_(engine),
        patterns_(std::make_shared<const Patterns>(geometry_of(rules), sample_of(rules, engine))),
        budget_(training.work),
        sought_(sought),
        random_(training.seed),
        lead_value_(first_lead_value(rules, engine, patterns_->geometry)),
        parameters_(first_parameters(rules, engine, *patterns_, lead_value_)),
        now_{.model = published()},
        scorer_(engine, now_.model),
        game_(longest_game(patterns_->geometry)),
        in_use_(2 * scorer_.entries().size() + 1) {}

  Checkpoint run(const std::function<bool(const Checkpoint&)>& goes_on) {
    while (goes_on(now_)) {
      if (now_.work >= budget_) return now_;
      // Even where positions are dear, the weights are renewed often.
      const std::uint64_t until = std::min(budget_, work() + budget_ / 50 + 1);
      while (example_count_ < batch_size && work() < until) play();
      learn_examples();
      now_.model = published();
      scorer_.use(now_.model);
      charged_ += work_per_entry * patterns_->weights_of.size();
      now_.work = work();
    }
    return {};
  }

 private:
  // A position to learn. One before a throw stands for all the moves that play that throw.
  struct Step {
    State state;
    int value = 0;
    bool explored = false, is_throw = false;
  };

  std::uint64_t work() const { return charged_ + work_per_update * scorer_.updates(); }

  std::shared_ptr<const Model> published() const {
    Weights weights(parameters_.size());
    for (std::size_t i = 0; i < weights.size(); ++i) {
      for (int stage = 0; stage < stages; ++stage) {
        weights[i][stage] = static_cast<std::int16_t>(
            (parameters_[i].at(stage) + (1 << (fine_bits - 1))) >> fine_bits);
      }
    }
    return std::make_shared<const Model>(patterns_, std::move(weights), sought_);
  }

  void play() {
    const std::uint64_t move_work = patterns_->geometry.move_work;
    const std::size_t random_plies = random_.below(most_random_opening_plies + 1);
    State state = engine_.start();
    charged_ += 10 * move_work;
    std::size_t length = 0, ply = 0;
    const auto begin_step = [&](bool is_throw) {
      Step& step = game_[length++];
      step.state.words = state.words;
      step.explored = false;
      step.is_throw = is_throw;
      charged_ += work_per_window * scorer_.entries().size();
    };
    const auto policy = [&](const State&, const Moves&) {
      const Step* const last = length > 0 ? &game_[length - 1] : nullptr;
      if (last == nullptr || !last->is_throw || last->state.mover() != state.mover())
        begin_step(false);
      return chosen(state, game_[length - 1], ply < random_plies);
    };
    const auto visit = [&](const State&, const Moves&, Move move) {
      ++ply;
      charged_ += 3 * move_work;
      if (!move.is_throw()) return;
      begin_step(true);
      // The step keeps this value only if the throw ends the game.
      game_[length - 1].value = expected_result(scorer_.score(state));
    };
    const Playout played =
        play_out(engine_, state, moves_, longest_game(patterns_->geometry), random_, policy, visit);
    ++now_.games;
    now_.positions += length;
    add_examples(length, state, played.outcome);
  }

  Move chosen(const State& state, Step& step, bool at_random) {
    // So that every engine plays alike, and the moves of a piece are scored together.
    std::ranges::sort(moves_, {}, [](Move move) { return move.bits(); });
    const auto [best, score] = best_at_one_ply(engine_, scorer_, state, moves_, random_, next_);
    charged_ += moves_.size() * patterns_->geometry.move_work;
    at_random = at_random || random_.below(1000) < random_moves;
    if (!step.explored) step.value = expected_result(score);
    step.explored = step.explored || at_random;
    return at_random ? moves_[random_.below(moves_.size())] : best;
  }

  // Each target blends the one-ply value with the next target, back from the end of the game.
  void add_examples(std::size_t length, const State& last, Outcome outcome) {
    Player side = last.mover();
    scorer_.score(last);
    const int lead = lead_value_ * scorer_.lead();
    std::int64_t target =
        expected_result(outcome.over() ? now_.model->score_of(outcome, side) : lead);
    examples_.resize(std::max(examples_.size(), example_count_ + length));
    while (length-- > 0) {
      const Step& step = game_[length];
      if (step.state.mover() != side) target = -target;
      side = step.state.mover();
      const std::int64_t blend = step.is_throw ? lambda_of_a_throw : lambda;
      target = step.explored ? step.value : (blend * target + (1000 - blend) * step.value) / 1000;
      target = target * (step.is_throw ? kept_each_throw : kept_each_ply) / 1000;
      Example& example = examples_[example_count_++];
      example.state.words = step.state.words;
      example.target = static_cast<int>(target);
    }
  }

  // In a random order, so that no one game is learnt by heart.
  void learn_examples() {
    const auto done = static_cast<std::int64_t>(1000 * std::min(now_.work, budget_) / budget_);
    const std::span<Example> examples(examples_.data(), std::exchange(example_count_, 0));
    random_.shuffle(examples);
    const std::int64_t rate = first_rate * (patterns_->geometry.is_sparse() ? sparse_speedup : 1);
    for (const Example& example : examples) learn(example, rate * (1050 - done) / 1050);
  }

  void learn(const Example& example, std::int64_t rate) {
    scorer_.score(example.state);
    const int stage = scorer_.stage(), lead = scorer_.lead();
    const std::size_t mover = index_of(example.state.mover());
    Parameter& piece = parameters_[Patterns::lead_weight];
    std::int64_t sum = piece.at(stage) * lead, gain = 0;
    // Free of branches, since nobody can predict which windows are empty.
    Parameter* const parameters = parameters_.data();
    const auto* const weights_of = patterns_->weights_of.data();
    Parameter** end = in_use_.data();
    for (const int entry : scorer_.entries()) {
      for (const int weight : weights_of[entry][mover]) {
        *end = parameters + weight;
        end += static_cast<int>(weight != Patterns::no_weight);
      }
    }
    const std::span<Parameter* const> in_use(in_use_.data(), end);
    for (Parameter* parameter : in_use) {
      sum += parameter->at(stage);
      // A weight that is used n times has n * n times the effect.
      gain += std::int64_t{parameter->step_size} * (2 * parameter->uses_now++ + 1);
    }
    const int error = example.target - expected_result(static_cast<int>(sum >> fine_bits));
    // However many windows there are, one example corrects at most a quarter of its error.
    constexpr std::int64_t most_gain = std::int64_t{512} * 1024 * first_rate;
    const std::int64_t step =
        gain * rate > most_gain ? error * most_gain / gain / rate_scale : error * rate / rate_scale;
    add_within_range(piece.staged[stage], step * lead / 4);
    for (Parameter* parameter : in_use) {
      const std::int64_t own_step = step * parameter->step_size / 1024;
      add_within_range(parameter->common, own_step);
      add_within_range(parameter->staged[stage], own_step);
      parameter->uses_now = 0;
      if (const std::uint32_t before = parameter->uses++; (before & parameter->uses) == 0)
        parameter->shrink_step();
    }
  }

  const Engine& engine_;
  std::shared_ptr<const Patterns> patterns_;
  std::uint64_t budget_, charged_ = 0;
  std::optional<std::uint8_t> sought_;
  Random random_;
  int lead_value_;  // before training
  std::vector<Parameter> parameters_;
  Checkpoint now_;
  Scorer scorer_;
  std::vector<Step> game_;
  std::vector<Example> examples_;  // only grows, so that its states keep their memory
  std::size_t example_count_ = 0;
  std::vector<Parameter*> in_use_;
  Moves moves_;
  State next_;
};

}  // namespace

Checkpoint train(const Rules& rules, const Engine& engine, const Training& training,
                 std::optional<std::uint8_t> sought,
                 const std::function<bool(const Checkpoint&)>& goes_on) {
  return Trainer(rules, engine, training, sought).run(goes_on);
}

std::pair<Move, int> best_at_one_ply(const Engine& engine, Scorer& scorer, const State& state,
                                     const Moves& moves, Random& random, State& next) {
  const Player mover = state.mover();
  BestMove<int> best;
  for (const Move move : moves) {
    engine.apply(state, move, next);
    const Outcome outcome = engine.outcome(next);
    const int score = outcome.over()          ? scorer.model().score_of(outcome, mover)
                      : next.mover() == mover ? scorer.score_after(move, next)
                                              : -scorer.score_after(move, next);
    best.offer(move, score, random);
  }
  return {best.move(), best.score()};
}

std::uint32_t longest_game(const Geometry& geometry) {
  return std::max<std::uint32_t>(geometry.whole_turns ? 4000 : 400, 2 * geometry.cells);
}

}  // namespace abax::learn
