#include "abax/study/plan/own_measures.hpp"

#include <fmt/format.h>

#include "abax/base/cache.hpp"
#include "abax/base/key.hpp"

namespace abax::study {
namespace {

std::string file_of(const OwnMeasure& measure) {
  return fmt::format("<measure>/{}.rules", measure.id());
}

std::string library_of(const OwnMeasure& measure) {
  return fmt::format(
      "abax 1\n{}define study_measure_: {} = {}\ndefine study_measure: number = {}\n",
      measure.uses_library ? "use evaluations\n" : "", measure.is_condition ? "truth" : "number",
      measure.expression,
      measure.is_condition ? "1 if (study_measure_ for first) else 0" : "study_measure_ for first");
}

}  // namespace

std::string evaluation_of(const OwnMeasure& measure) { return "study_measure@" + file_of(measure); }

std::shared_ptr<const Description> described_with(const PlaySpec& spec,
                                                  const std::vector<OwnMeasure>& measures) {
  Texts texts = *spec.texts;
  std::vector<std::string> files;
  for (const OwnMeasure& measure : measures)
    texts[files.emplace_back(file_of(measure))] = library_of(measure);
  return describe(texts, spec.game, files);
}

OwnMeasures::OwnMeasures(const PlaySpec& spec) {
  if (spec.measures.empty()) return;
  std::vector<std::string> names, libraries;
  for (const OwnMeasure& measure : spec.measures) {
    names.push_back(evaluation_of(measure));
    libraries.push_back(library_of(measure));
  }
  thread_local MemoryCache<const Game> last(1);
  game_ = last.get(key_of(spec.game_key(), libraries), [&] {
    return std::make_shared<const Game>(
        build_rules(described_with(spec, spec.measures), spec.options, names),
        without_batches({spec.interpreted ? EngineChoice::interpreter : EngineChoice::bytecode}));
  });
  for (const OwnMeasure& measure : spec.measures)
    evaluations_[measure.id()] = game_->arena().evaluation_named(evaluation_of(measure));
}

std::map<std::string, int> OwnMeasures::values(const std::string& position,
                                               const PlayedGame& played) const {
  std::map<std::string, int> values;
  if (!game_) return values;
  const Engine& engine = game_->engine();
  State state = game_->state_at(position);
  for (const Moves* moves : {&played.opening, &played.moves}) {
    for (const Move move : *moves) engine.apply(state, move, state);
  }
  for (const auto& [id, evaluation] : evaluations_)
    values[id] = engine.evaluate(state, evaluation, {});
  return values;
}

}  // namespace abax::study
