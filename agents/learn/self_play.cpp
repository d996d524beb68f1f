#include "abax/agents/learn/self_play.hpp"

#include <algorithm>
#include <utility>

namespace abax::learn {
namespace {

// In thousandths
constexpr std::int64_t lambda = 700, kept_each_ply = 996;
constexpr std::int64_t lambda_with_dice = 900, kept_each_throw = 999;
constexpr std::size_t random_moves = 50;

constexpr std::size_t most_random_opening_plies = 6, lessons_at_once = 8000;
constexpr int fine_bits = 12;  // that a weight has beyond a score's, while it is learnt
// At this rate a weight moves by 1/4,096 of the error. It falls to a twentieth.
constexpr std::int64_t first_rate = 256, rate_scale = 8192;
constexpr std::int64_t haste_in_a_race = 8;  // where a position uses few weights
constexpr int pip_at_first = 16, largest_weight = 15 * score_unit;

// What training is charged, besides `Geometry::move_work`.
constexpr std::uint64_t work_per_update = 2, work_per_window = 14, work_per_entry = 12;

struct Lesson {
  State state;
  int target = 0;  // an expected result
};

// A weight while it is learnt: a part for the whole game and one for each stage.
struct alignas(32) Trainee {
  std::int32_t common = 0;
  std::array<std::int32_t, stages> staged{};
  std::uint32_t uses = 0;
  std::int32_t uses_now = 0;  // in the lesson at hand
  // In 1,024ths: about sqrt(65,536 / uses), and at most 16, so that rare patterns learn quickly.
  std::int32_t boldness = 16 * 1024;

  std::int64_t at(int stage) const { return std::int64_t{common} + staged[stage]; }
  // Each time that `uses` doubles.
  void calm_down() {
    if (uses >= 256) boldness = std::max(4, boldness * 181 / 256);
  }
};

std::int32_t within_range(std::int64_t weight) {
  constexpr std::int64_t largest = std::int64_t{largest_weight} << fine_bits;
  return static_cast<std::int32_t>(std::clamp(weight, -largest, largest));
}

void add_within_range(std::int32_t& weight, std::int64_t step) {
  weight = within_range(weight + step);
}

class Trainer {
 public:
  Trainer(const Engine& engine, std::shared_ptr<const Patterns> patterns, const Training& training,
          std::optional<std::uint8_t> sought)
      : engine_(engine),
        patterns_(std::move(patterns)),
        budget_(training.work),
        sought_(sought),
        random_(training.seed),
        trainees_(untrained()),
        now_{.model = published()},
        scorer_(engine, now_.model),
        game_(longest_game(patterns_->geometry)),
        in_use_(2 * scorer_.entries().size() + 1) {}

  Checkpoint run(const Watcher& watcher) {
    while (watcher(now_)) {
      if (now_.work >= budget_) return now_;
      // Even where positions are dear, the weights are renewed often.
      const std::uint64_t until = std::min(budget_, work() + budget_ / 50 + 1);
      while (lesson_count_ < lessons_at_once && work() < until) play();
      study_lessons();
      now_.model = published();
      scorer_.use(now_.model);
      charged_ += work_per_entry * patterns_->weights_of.size();
      now_.work = work();
    }
    return {};
  }

 private:
  // A position to learn. With dice it is one before a throw, and stands for all that throw's moves.
  struct Step {
    State state;
    int value = 0;
    bool explored = false;
  };

  int worth_of_a_piece() const {
    return patterns_->geometry.starts_by_material ? piece_at_first : 0;
  }

  std::vector<Trainee> untrained() const {
    std::vector<Trainee> all(patterns_->weight_count);
    all[Patterns::lead_weight].staged.fill(worth_of_a_piece() << fine_bits);
    if (!patterns_->geometry.piles.empty()) count_pips(all);
    return all;
  }

  // A long race is decided so late that self-play from nothing never learns to hit or to advance.
  void count_pips(std::vector<Trainee>& all) const {
    const Geometry& geometry = patterns_->geometry;
    const int longest =
        std::ranges::max(geometry.gauges, {}, &Geometry::Feature::steps_left).steps_left;
    if (longest == 0) return;
    // A whole pile at the start must stay within a score's range.
    const int tallest = (1 << geometry.piles[0].size()) - 1;
    const int pip = std::clamp(largest_weight / (longest * tallest), 1, pip_at_first);
    for (std::size_t i = 0; i < geometry.gauges.size(); ++i) {
      const Geometry::Feature& gauge = geometry.gauges[i];
      const int first_entry = patterns_->first_entry[patterns_->first_gauge() + i];
      for (int count = 0; count <= Patterns::largest_count; ++count) {
        const auto& weights = patterns_->weights_of[first_entry + patterns_->reading_of(count)];
        const std::int64_t cost = std::int64_t{count} * gauge.steps_left * pip << fine_bits;
        for (const Player mover : {Player::first, Player::second}) {
          all[weights[index_of(mover)][1]].common =
              within_range(mover == gauge.owner ? -cost : cost);
        }
      }
    }
  }

  std::uint64_t work() const { return charged_ + work_per_update * scorer_.updates(); }

  std::shared_ptr<const Model> published() const {
    Weights weights(trainees_.size());
    for (std::size_t i = 0; i < weights.size(); ++i) {
      for (int stage = 0; stage < stages; ++stage) {
        weights[i][stage] = static_cast<std::int16_t>(
            (trainees_[i].at(stage) + (1 << (fine_bits - 1))) >> fine_bits);
      }
    }
    return std::make_shared<const Model>(patterns_, std::move(weights), sought_);
  }

  void play() {
    const std::uint64_t move_work = patterns_->geometry.move_work;
    const std::size_t random_plies = random_.below(most_random_opening_plies + 1);
    State state = engine_.start();
    charged_ += 10 * move_work;
    std::size_t length = 0;
    bool step_ended = true;
    for (std::size_t ply = 0; ply < game_.size() && !engine_.outcome(state).over(); ++ply) {
      engine_.offered_moves(state, moves_);
      if (moves_.empty()) break;
      if (step_ended) {
        game_[length].state.words = state.words;
        game_[length++].explored = false;
        charged_ += work_per_window * scorer_.entries().size();
      }
      Step& step = game_[length - 1];
      const Player mover = state.mover();
      charged_ += 3 * move_work;
      engine_.apply(
          state,
          moves_[0].is_throw() ? thrown(state, step) : chosen(state, step, ply < random_plies),
          state);
      step_ended =
          !patterns_->geometry.dice || state.mover() != mover || !engine_.throws(state).empty();
    }
    ++now_.games;
    now_.positions += length;
    add_lessons(length, state);
  }

  // The step keeps this value only if the throw ends the game.
  Move thrown(const State& state, Step& step) {
    step.value = expected_result(scorer_.score(state));
    return sampled_throw(engine_.throws(state), random_);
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
  void add_lessons(std::size_t length, const State& last) {
    const Outcome outcome = engine_.outcome(last);
    Player side = last.mover();
    scorer_.score(last);
    std::int64_t target = expected_result(outcome.over() ? now_.model->score_of(outcome, side, 0)
                                                         : worth_of_a_piece() * scorer_.lead());
    lessons_.resize(std::max(lessons_.size(), lesson_count_ + length));
    const std::int64_t blend = patterns_->geometry.dice ? lambda_with_dice : lambda;
    while (length-- > 0) {
      const Step& step = game_[length];
      if (step.state.mover() != side) target = -target;
      side = step.state.mover();
      target = step.explored ? step.value : (blend * target + (1000 - blend) * step.value) / 1000;
      target = target * (patterns_->geometry.dice ? kept_each_throw : kept_each_ply) / 1000;
      Lesson& lesson = lessons_[lesson_count_++];
      lesson.state.words = step.state.words;
      lesson.target = static_cast<int>(target);
    }
  }

  // In a random order, so that no one game is learnt by heart.
  void study_lessons() {
    const auto done = static_cast<std::int64_t>(1000 * std::min(now_.work, budget_) / budget_);
    const std::span<Lesson> lessons(lessons_.data(), std::exchange(lesson_count_, 0));
    random_.shuffle(lessons);
    const std::int64_t rate = first_rate * (patterns_->geometry.is_race() ? haste_in_a_race : 1);
    for (const Lesson& lesson : lessons) learn(lesson, rate * (1050 - done) / 1050);
  }

  void learn(const Lesson& lesson, std::int64_t rate) {
    scorer_.score(lesson.state);
    const int stage = scorer_.stage(), lead = scorer_.lead();
    const std::size_t mover = index_of(lesson.state.mover());
    Trainee& piece = trainees_[Patterns::lead_weight];
    std::int64_t sum = piece.at(stage) * lead, gain = 0;
    // Free of branches, since nobody can predict which windows are empty.
    Trainee* const trainees = trainees_.data();
    const auto* const weights_of = patterns_->weights_of.data();
    Trainee** end = in_use_.data();
    for (const int entry : scorer_.entries()) {
      for (const int weight : weights_of[entry][mover]) {
        *end = trainees + weight;
        end += static_cast<int>(weight != Patterns::no_weight);
      }
    }
    const std::span<Trainee* const> in_use(in_use_.data(), end);
    for (Trainee* trainee : in_use) {
      sum += trainee->at(stage);
      // A weight that is used n times has n * n times the effect.
      gain += std::int64_t{trainee->boldness} * (2 * trainee->uses_now++ + 1);
    }
    const int error = lesson.target - expected_result(static_cast<int>(sum >> fine_bits));
    // However many windows there are, one lesson corrects at most a quarter of its error.
    constexpr std::int64_t most_gain = std::int64_t{512} * 1024 * first_rate;
    const std::int64_t step =
        gain * rate > most_gain ? error * most_gain / gain / rate_scale : error * rate / rate_scale;
    add_within_range(piece.staged[stage], step * lead / 4);
    for (Trainee* trainee : in_use) {
      const std::int64_t own_step = step * trainee->boldness / 1024;
      add_within_range(trainee->common, own_step);
      add_within_range(trainee->staged[stage], own_step);
      trainee->uses_now = 0;
      if (const std::uint32_t before = trainee->uses++; (before & trainee->uses) == 0)
        trainee->calm_down();
    }
  }

  const Engine& engine_;
  std::shared_ptr<const Patterns> patterns_;
  std::uint64_t budget_, charged_ = 0;
  std::optional<std::uint8_t> sought_;
  Random random_;
  std::vector<Trainee> trainees_;
  Checkpoint now_;
  Scorer scorer_;
  std::vector<Step> game_;
  std::vector<Lesson> lessons_;  // only grows, so that its states keep their memory
  std::size_t lesson_count_ = 0;
  std::vector<Trainee*> in_use_;
  Moves moves_;
  State next_;
};

}  // namespace

Checkpoint train(const Engine& engine, const std::shared_ptr<const Patterns>& patterns,
                 const Training& training, std::optional<std::uint8_t> sought,
                 const Watcher& watcher) {
  return Trainer(engine, patterns, training, sought).run(watcher);
}

std::pair<Move, int> best_at_one_ply(const Engine& engine, Scorer& scorer, const State& state,
                                     const Moves& moves, Random& random, State& next) {
  const Player mover = state.mover();
  BestMove<int> best;
  for (const Move move : moves) {
    engine.apply(state, move, next);
    const Outcome outcome = engine.outcome(next);
    const int score = outcome.over()          ? scorer.model().score_of(outcome, mover, 1)
                      : next.mover() == mover ? scorer.score_after(move, next)
                                              : -scorer.score_after(move, next);
    best.offer(move, score, random);
  }
  return {best.move(), best.score()};
}

std::size_t longest_game(const Geometry& geometry) {
  return std::max<std::size_t>(geometry.dice ? 4000 : 400, 2 * geometry.cells);
}

}  // namespace abax::learn
