#include "abax/study/plan/own_measures.hpp"

#include <fmt/format.h>

#include "abax/base/key.hpp"
#include "abax/grammar/load/evaluation_name.hpp"

namespace abax::study {
namespace {

std::string library_of(const OwnMeasure& measure) {
  return fmt::format(
      "abax 1\n{}define study_measure_: {} = {}\ndefine study_measure: number = {}\n",
      measure.uses_library ? "use evaluations\n" : "", measure.is_condition ? "truth" : "number",
      measure.expression,
      measure.is_condition ? "1 if (study_measure_ for first) else 0" : "study_measure_ for first");
}

}  // namespace

MeasuredGame::MeasuredGame(const PlaySpec& spec, const std::vector<OwnMeasure>& measures) {
  Texts texts = *spec.texts;
  for (const OwnMeasure& measure : measures) {
    const std::string file = fmt::format("<measure>/{}.rules", measure.id());
    texts[file] = library_of(measure);
    evaluations_.push_back("study_measure@" + file);
  }
  description_ = describe(texts, spec.game, files_of(evaluations_));
}

Rules MeasuredGame::rules(const Settings& options) const {
  return build_rules(description_, options, evaluations_);
}

Gauge::Gauge(const PlaySpec& spec) : Gauge(spec, MeasuredGame(spec, spec.measures)) {}

Gauge::Gauge(const PlaySpec& spec, const MeasuredGame& measured)
    : game_(measured.rules(spec.options),
            without_batches(
                {spec.interpreted ? EngineChoice::interpreter : EngineChoice::bytecode})) {
  const Arena arena = game_.arena();
  for (std::size_t i = 0; i < spec.measures.size(); ++i)
    evaluations_[spec.measures[i].id()] = arena.evaluation_named(measured.evaluations()[i]);
}

std::shared_ptr<const Gauge> Gauge::of(const PlaySpec& spec) {
  thread_local std::pair<std::string, std::shared_ptr<const Gauge>> last;
  Key key;
  key.put(spec.game_key());
  for (const auto& [name, expression, is_condition, uses_library, its_key] : spec.measures)
    key.put(expression, is_condition, uses_library);
  if (key.key() != last.first) last = {key.key(), std::make_shared<const Gauge>(spec)};
  return last.second;
}

std::map<std::string, int> Gauge::values(const std::string& position,
                                         const PlayedGame& played) const {
  const Engine& engine = game_.engine();
  State state = game_.state_at(position);
  for (const Moves* moves : {&played.opening, &played.moves}) {
    for (const Move move : *moves) engine.apply(state, move, state);
  }
  std::map<std::string, int> values;
  for (const auto& [id, evaluation] : evaluations_)
    values[id] = engine.evaluate(state, evaluation, {});
  return values;
}

}  // namespace abax::study
