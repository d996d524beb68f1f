#include "abax/compiler/backends/sliced/sliced_player.hpp"

#include <atomic>
#include <cmath>
#include <mutex>
#include <span>

#include "abax/base/stopwatch.hpp"
#include "abax/compiler/backends/cpp/cache.hpp"
#include "abax/compiler/backends/sliced/slices_text.hpp"

namespace abax::compiler::sliced {
namespace {

// A smaller batch would leave most of its games to the lanes anyway.
constexpr kernel::u32 fewest_games = 1024;
// Of play in lanes. After the first it is worth looking in the cache.
constexpr double seconds_before_looking = 0.2;
constexpr double play_that_repays_a_build = 2.5;
constexpr int trials = 4;

class SlicedPlayer final : public BatchPlayer {
 public:
  SlicedPlayer(std::shared_ptr<const Rules> rules, bool use_cache, bool always)
      : rules_(std::move(rules)), use_cache_(use_cache), always_(always) {}

  void expect(double seconds) override {
    const std::scoped_lock lock(record_mutex_);
    expected_ = seconds;
  }

  void play(const kernel::Kernel& kernel, kernel::Batch batch) override {
    if (batch.count < fewest_games && !always_) return kernel.playouts(&batch);
    prepare();
    const bool sliced = should_slice();
    if (sliced) {
      batch.slices = library_->slices;
      batch.sliced_phase = rules_->main_phase();
    }
    const Stopwatch clock;
    kernel.playouts(&batch);
    record(sliced, batch, clock.seconds());
  }

 private:
  struct Trial {
    int runs = 0;
    double best_pace = 0;  // the best, since a thread may have lost the processor
  };

  double horizon() {
    const std::scoped_lock lock(record_mutex_);
    return always_ ? 1e9 : std::max(expected_, spent_);
  }

  // One thread builds, while the others play on in lanes.
  void prepare() {
    const double seconds = horizon();
    const std::unique_lock lock(build_mutex_, std::try_to_lock);
    if (!lock || seconds < next_step_) return;
    try {
      if (source_.text.empty()) {
        Program program(*rules_);
        source_ = slices_source(program);
      }
      const double repaid = play_that_repays_a_build * source_.build_seconds;
      const auto toolchain = Toolchain::find();
      if (toolchain && !source_.text.empty())
        library_ = native_library(source_.text, *toolchain, use_cache_, seconds >= repaid);
      next_step_ = !library_ && seconds < repaid ? repaid : INFINITY;
    } catch (const Error&) {
      if (always_) throw;
      next_step_ = INFINITY;  // the lanes give the same games
    }
    ready_ = library_ != nullptr;
  }

  bool should_slice() {
    if (!ready_ || always_) return ready_;
    const std::scoped_lock lock(record_mutex_);
    if (std::min(lanes_.runs, slices_.runs) < trials) return slices_.runs <= lanes_.runs;
    return slices_.best_pace > lanes_.best_pace;
  }

  void record(bool sliced, const kernel::Batch& batch, double seconds) {
    const std::scoped_lock lock(record_mutex_);
    spent_ += seconds;
    Trial& trial = sliced ? slices_ : lanes_;
    if (!ready_ || trial.runs == trials) return;
    double plies = 0;
    for (const kernel::Playout& game : std::span(batch.results, batch.count)) plies += game.plies;
    ++trial.runs;
    trial.best_pace = std::max(trial.best_pace, plies / seconds);
  }

  std::shared_ptr<const Rules> rules_;
  bool use_cache_, always_;

  std::mutex build_mutex_;
  double next_step_ = seconds_before_looking;
  SlicesSource source_;
  std::shared_ptr<const kernel::Kernel> library_;
  std::atomic<bool> ready_ = false;

  std::mutex record_mutex_;
  double expected_ = 0, spent_ = 0;
  Trial lanes_, slices_;
};

}  // namespace

std::unique_ptr<BatchPlayer> make_batch_player(std::shared_ptr<const Rules> rules, bool use_cache) {
  return slices_setting() == Slicing::never
             ? nullptr
             : std::make_unique<SlicedPlayer>(std::move(rules), use_cache,
                                              slices_setting() == Slicing::always);
}

}  // namespace abax::compiler::sliced
