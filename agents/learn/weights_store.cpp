#include "abax/agents/learn/weights_store.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>

#include "abax/base/stopwatch.hpp"
#include "abax/base/system.hpp"
#include "abax/base/text.hpp"
#include "abax/base/written.hpp"
#include "abax/grammar/earlier_rules.hpp"
#include "abax/grammar/load/description.hpp"
#include "abax/grammar/rules_digest.hpp"
#include "abax/lab/game.hpp"
#include "abax/lab/learn/geometry.hpp"

namespace abax::learn {
namespace {

std::string variant_text(const std::string& game, const Settings& options) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : options) parts.push_back(fmt::format("{}={}", name, value));
  return printable(parts.empty() ? game : fmt::format("{} ({})", game, fmt::join(parts, ", ")));
}

// One changing line on a terminal, and elsewhere a line now and then.
class ProgressLine {
 public:
  explicit ProgressLine(std::string variant) : variant_(std::move(variant)) {
    write(fmt::format("learning {} by self-play", variant_));
  }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (on_terminal_) std::fputs("\r\033[K", stderr);
  }

  void show(double part, std::uint64_t games) {
    const double now = clock_.seconds();
    if (now < shown_at_ + (on_terminal_ ? 0.2 : 10) || part >= 1) return;
    shown_at_ = now;
    write(fmt::format("{:.0f}% of {} learnt, from {}; about {:.0f} s to go", 100 * part,
                      printable(variant_, on_terminal_ ? 20 : 200), counted(games, "game"),
                      std::max(1.0, now / std::max(part, 1e-6) - now)));
  }

 private:
  void write(const std::string& text) const {
    std::fprintf(stderr, on_terminal_ ? "\r\033[Kabax: %s" : "abax: %s\n", text.c_str());
  }

  std::string variant_;
  bool on_terminal_ = is_terminal(stderr);
  Stopwatch clock_;
  double shown_at_ = 0;
};

bool fits(const Survey& survey, const Geometry& geometry) {
  return 0 <= survey.fewest_pieces && survey.fewest_pieces <= survey.most_pieces &&
         survey.most_pieces <= static_cast<int>(geometry.cells) && survey.mirrors.size() <= 16 &&
         std::ranges::all_of(survey.mirrors, [&](const Survey::Mirror& mirror) {
           CellSet seen;
           for (const Cell image : mirror.images) {
             if (image == Cell::none) continue;
             if (index_of(image) >= geometry.cells || seen.contains(image)) return false;
             seen.insert(image);
           }
           return mirror.images.size() == geometry.cells;
         });
}

}  // namespace

std::optional<std::uint8_t> sought_ending(const Rules& rules, const Training& training) {
  if (training.seek.empty()) return std::nullopt;
  const auto found = std::ranges::find(rules.reasons, training.seek);
  if (found != rules.reasons.end()) return found - rules.reasons.begin();
  throw Error(fmt::format("there is no ending `{}` to seek; {} ends by {}",
                          printable(training.seek), printable(rules.name), listed(rules.reasons)));
}

void check_rules(const Learnt& learnt, const Rules& rules, const std::string& name) {
  if (is_digest_of(rules, learnt.rules)) return;
  const std::string theirs = variant_text(learnt.game, learnt.options),
                    ours = variant_text(rules.name, changed_options(rules));
  throw Error(fmt::format("{} holds weights for other rules: {}", printable(name, 1000),
                          theirs == ours ? fmt::format("{} has changed since", ours)
                                         : fmt::format("for {}, not for {}", theirs, ours)));
}

std::shared_ptr<const Model> Tutor::model(const Training& training,
                                          const Interruption& interruption) {
  return held(training, interruption).model;
}

SharedLearnt Tutor::weights(const Training& training, const Interruption& interruption) {
  return held(training, interruption).learnt;
}

std::string Tutor::key_for(const Training& training) const {
  return weights_key(training_key(*rules_), training);
}

Tutor::Held Tutor::held(const Training& training, const Interruption& interruption) {
  const std::string stamp = stamp_of(training.file);
  std::unique_lock lock(mutex_);
  const auto known = held_.find(training);
  if (known != held_.end() && known->second.stamp.value_or(stamp) == stamp) return known->second;
  if (!training.file.empty()) {
    Held read = from_text(read_weights_text(training.file), training.file);
    read.stamp = stamp;
    return held_[training] = read;
  }
  lock.unlock();
  Held found;
  found.learnt = cached_weights(
      key_for(training), interruption.stop,
      [&](const Learnt& learnt) {
        return learnt.training == training && (found.model = model_of(learnt)) != nullptr;
      },
      [&] {
        return train(training, interruption, [&](const Checkpoint& at) { found.model = at.model; });
      });
  if (!found.learnt) return {};
  lock.lock();
  return held_.emplace(training, found).first->second;
}

SharedLearnt Tutor::train(const Training& training, const Interruption& interruption,
                          const std::function<void(const Checkpoint&)>& watch) const {
  const std::optional<std::uint8_t> sought = sought_ending(*rules_, training);
  const Settings options = changed_options(*rules_);
  ProgressLine progress(variant_text(rules_->name, options));
  std::optional<Game> built;
  const Engine& engine = kernel_ ? *kernel_ : built.emplace(*rules_, without_batches({})).engine();
  const auto patterns =
      std::make_shared<const Patterns>(geometry_of(*rules_), survey_of(*rules_, engine));
  const Checkpoint last =
      learn::train(engine, patterns, training, sought, [&](const Checkpoint& at) {
        progress.show(static_cast<double>(at.work) / static_cast<double>(training.work), at.games);
        if (watch) watch(at);
        return !Interruption{.stop = interruption.stop}.due();
      });
  if (!last.model) return nullptr;
  return std::make_shared<const Learnt>(Learnt{rules_->name, options, rules_digest(*rules_),
                                               training, last.games, last.positions,
                                               patterns->survey, last.model->weights()});
}

void Tutor::supply(const Training& training, const std::string& text, const std::string& name) {
  const Held given = from_text(text, name);
  const std::scoped_lock lock(mutex_);
  held_[training] = given;
}

Tutor::Held Tutor::from_text(const std::string& text, const std::string& name) const {
  const auto learnt = std::make_shared<const Learnt>(weights_in(text, name));
  check_rules(*learnt, *rules_, name);
  if (const auto model = model_of(*learnt)) return {learnt, model};
  throw Error(fmt::format("{} holds weights that do not fit the board of {}", printable(name, 1000),
                          printable(rules_->name)));
}

std::shared_ptr<const Model> Tutor::model_of(const Learnt& learnt) const {
  Geometry geometry = geometry_of(*rules_);
  if (!fits(learnt.survey, geometry)) return nullptr;
  auto patterns = std::make_shared<const Patterns>(std::move(geometry), learnt.survey);
  if (patterns->weight_count != learnt.weights.size()) return nullptr;
  return std::make_shared<const Model>(std::move(patterns), learnt.weights,
                                       sought_ending(*rules_, learnt.training));
}

}  // namespace abax::learn
