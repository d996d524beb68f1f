#include "abax/study/runner.hpp"

#include <algorithm>
#include <deque>
#include <exception>
#include <mutex>
#include <utility>

#include "abax/agents/learn/weights_store.hpp"
#include "abax/base/stopwatch.hpp"
#include "abax/study/run/costs.hpp"
#include "abax/study/run/weights.hpp"

namespace abax::study {
namespace {

// Units that share a game, which is loaded only while some are left.
struct UnitGroup {
  std::vector<Unit> units;
  std::size_t next = 0;
  std::shared_ptr<const Game> game;
  std::set<std::string> weights;  // the keys of those that the game has
  std::mutex mutex;
};

using Workload = Costs::Workload;

class Runner {
 public:
  Runner(const Study& study, Store& store, int threads, const RunCallbacks& callbacks)
      : study_(study), store_(store), threads_(thread_count(threads)), callbacks_(callbacks) {}

  void run(const std::vector<Unit>& units) {
    std::map<Workload, std::vector<Unit>> alike;
    std::set<std::string> weights;
    std::size_t last_cell = study_.cells.size();
    for (const Unit& unit : units) {
      alike[workload_of(unit)].push_back(unit);
      costs_.playing[workload_of(unit)].left += static_cast<double>(unit.span.count);
      if (unit.cell == std::exchange(last_cell, unit.cell)) continue;
      for (const WantedWeights& wanted : weights_wanted(study_.cells[unit.cell])) {
        if (weights.insert(wanted.key).second && !store_.weights(wanted.key))
          ++costs_.training.left;
      }
    }
    // One unit of each workload goes first, to time it.
    std::vector<Unit> trials, rest;
    for (auto& [workload, its_units] : alike) {
      const auto middle = its_units.begin() + std::ssize(its_units) / 2;
      const auto trial = std::ranges::find(its_units, middle->cell, &Unit::cell);
      trials.push_back(*trial);
      its_units.erase(trial);
      rest.insert(rest.end(), its_units.begin(), its_units.end());
    }
    std::ranges::stable_sort(rest, {}, &Unit::cell);
    std::deque<UnitGroup> first, second = groups_of(rest);
    for (const Unit& trial : trials) first.emplace_back().units = {trial};
    play_all(first);
    if (callbacks_.estimate) {
      const auto specs_of = [&](const std::deque<UnitGroup>& groups) {
        std::vector<const PlaySpec*> specs;
        specs.reserve(groups.size());
        for (const UnitGroup& group : groups) {
          if (kernels_for(study_, group.units[0]) != EngineChoice::bytecode)
            specs.push_back(&study_.cells[group.units[0].cell].spec);
        }
        return specs;
      };
      costs_.expect_loads(second.size(), specs_of(first), specs_of(second));
      callbacks_.estimate(costs_.seconds_left() / threads_);
    }
    estimated_ = true;
    play_all(second);
  }

 private:
  Workload workload_of(const Unit& unit) const {
    return {study_.cells[unit.cell].spec.agents, unit.span.skill};
  }

  std::deque<UnitGroup> groups_of(const std::vector<Unit>& units) const {
    std::deque<UnitGroup> groups;
    std::map<std::pair<std::string, EngineChoice>, UnitGroup*> by_game;
    UnitGroup* group = nullptr;
    for (const Unit& unit : units) {
      if (group == nullptr || group->units.back().cell != unit.cell) {
        UnitGroup*& known =
            by_game[{study_.cells[unit.cell].spec.game_key(), kernels_for(study_, unit)}];
        group = known = known != nullptr ? known : &groups.emplace_back();
      }
      group->units.push_back(unit);
    }
    return groups;
  }

  // Each thread takes groups of its own, so that kernels are built side by side, and then helps
  // with those that are left.
  void play_all(std::deque<UnitGroup>& groups) {
    std::atomic<std::size_t> taken = 0;
    std::exception_ptr fault;
    const ParallelJob job = [&](int /*worker*/) {
      try {
        for (std::size_t i = taken++; i < groups.size(); i = taken++) play(groups[i]);
        for (UnitGroup& group : groups) play(group);
      } catch (...) {
        if (!failed_.exchange(true)) fault = std::current_exception();
      }
      return nullptr;
    };
    int started = 0;
    run_jobs(threads_, [&] { return started++ < threads_ ? job : nullptr; });
    save();
    // Ctrl-C also reaches the compiler, whose failure is then no news.
    if (fault && callbacks_.interruption.due()) throw Interrupted();
    if (fault) std::rethrow_exception(fault);
  }

  void play(UnitGroup& group) {
    while (!failed_) {
      if (callbacks_.interruption.due()) throw Interrupted();
      std::unique_lock lock(group.mutex);
      if (group.next == group.units.size()) return;
      const Unit unit = group.units[group.next];
      const Condition& cell = study_.cells[unit.cell];
      if (!group.game) {
        const Stopwatch clock;
        PlaySpec spec = cell.spec;
        spec.kernels = kernels_for(study_, unit);
        group.game = std::make_shared<const Game>(
            spec.load([this](const std::string& text) { tell(text); }));
        const std::lock_guard books(books_);
        const bool built = group.game->origin() == Game::Origin::built;
        costs_.charge(built ? costs_.building : costs_.loading, 1, clock.seconds());
      }
      for (const WantedWeights& wanted : weights_wanted(cell)) {
        if (!group.weights.contains(wanted.key)) provide(*group.game, wanted);
        group.weights.insert(wanted.key);
      }
      const auto game = ++group.next == group.units.size() ? std::move(group.game) : group.game;
      lock.unlock();
      const Stopwatch clock;
      const UnitResult result{cell.key, unit.span,
                              observe(*game, cell.spec, unit.span, callbacks_.interruption)};
      record(unit, result, clock.seconds());
    }
  }

  // From the store, or else by training.
  void provide(const Game& game, const WantedWeights& wanted) {
    const Stopwatch clock;
    std::unique_lock books(books_);
    const std::optional<std::string> stored = store_.weights(wanted.key);
    books.unlock();
    if (stored) return game.weights().supply(wanted.training, *stored, store_.folder());
    const std::string text = trained_weights(game, wanted.training, callbacks_.interruption);
    books.lock();
    store_.add_weights(wanted.key, text);
    costs_.charge(costs_.training, 1, clock.seconds());
  }

  void tell(const std::string& notice) {
    const std::lock_guard books(books_);
    if (callbacks_.notice && !std::exchange(told_, true)) callbacks_.notice(notice);
  }

  void save() {
    unsaved_seconds_ = 0;
    store_.add_all(std::exchange(unsaved_, {}));
  }

  void record(const Unit& unit, const UnitResult& result, double seconds) {
    const std::lock_guard books(books_);
    // A commit waits for the disk, so quick units share one.
    constexpr double most_seconds_at_risk = 0.25;
    unsaved_.push_back(result);
    unsaved_seconds_ += seconds;
    if (unsaved_seconds_ > most_seconds_at_risk * threads_) save();
    costs_.charge(costs_.playing[workload_of(unit)], static_cast<double>(unit.span.count), seconds);
    games_ += unit.span.count;
    if (estimated_ && callbacks_.progress) callbacks_.progress(games_, costs_.part_done());
  }

  const Study& study_;
  Store& store_;
  int threads_;
  const RunCallbacks& callbacks_;
  std::atomic<bool> failed_ = false;
  bool estimated_ = false;

  std::mutex books_;  // guards the store and all below
  Costs costs_;
  std::vector<UnitResult> unsaved_;
  double unsaved_seconds_ = 0;
  bool told_ = false;
  std::uint64_t games_ = 0;
};

}  // namespace

void play_units(const Study& study, const std::vector<Unit>& units, Store& store, int threads,
                const RunCallbacks& callbacks) {
  if (units.empty()) return;
  const Store::Patience patience(store, callbacks.interruption.stop);
  Runner(study, store, threads, callbacks).run(units);
}

}  // namespace abax::study
