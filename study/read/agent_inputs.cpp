#include "abax/study/read/agent_inputs.hpp"

#include "abax/agents/learn/weights_store.hpp"
#include "abax/grammar/rules_digest.hpp"

namespace abax::study {

std::string plan_learning(Condition& cell, const Rules& rules, StudySource& source) {
  Texts files;
  std::string key;
  for (const std::string& agent : cell.spec.agents) {
    for (const Training& training : AgentSpec(agent).trainings()) {
      if (key.empty()) key = training_key(rules);
      if (training.file.empty()) {
        learn::sought_ending(rules, training);
        cell.learnt_rules = key;
        continue;
      }
      std::string& kept = source.texts["<weights>/" + training.file];
      const learn::Learnt learnt = learn::weights_in(
          source.folder ? learn::read_weights_text(*source.folder / training.file) : kept,
          training.file);
      learn::check_rules(learnt, rules, training.file);
      files[training.file] = kept = learn::weights_text(learnt);
    }
  }
  if (!files.empty()) cell.spec.weights_files = std::make_shared<const Texts>(std::move(files));
  return key;
}

}  // namespace abax::study
