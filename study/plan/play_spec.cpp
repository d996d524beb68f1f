#include "abax/study/plan/play_spec.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "abax/agents/learn/weights_store.hpp"
#include "abax/base/key.hpp"
#include "abax/grammar/load/evaluation_name.hpp"
#include "abax/lab/probe.hpp"

namespace abax::study {
namespace {

std::set<Training> trainings_and_files(const PlaySpec& spec) {
  std::set<Training> all;
  for (const std::string& agent : spec.agents) {
    for (const Training& training : AgentSpec(agent).trainings()) all.insert(training);
  }
  return all;
}

void add_texts(const std::shared_ptr<const Texts>& texts, std::vector<std::string>& parts) {
  if (!texts) return;
  for (const auto& [name, text] : *texts) parts.insert(parts.end(), {name, text});
}

// Stores hold keys of this form, so a new field goes in only where it is in use.
std::string key_with(const PlaySpec& spec, const std::string& rules) {
  // `rules` stands for the first three, and for `interpreted`.
  const auto& [texts, game, options, agents, seed, max_plies, adjudicator, detailed, interpreted,
               starts, kernels, weights_files, resume, measures, in_batches, programs] = spec;
  std::vector<std::string> parts = agents;
  parts.insert(parts.end(), {play_version, rules, adjudicator,
                             fmt::format("{} {} {}", seed, max_plies, detailed)});
  if (starts) parts.push_back(starts->digest);
  if (resume > 0) parts.push_back(fmt::format("resume {}", resume));
  add_texts(weights_files, parts);
  if (!spec.trainings().empty()) parts.push_back(std::to_string(learn::training_method));
  return digest_of(parts);
}

}  // namespace

Starts::Starts(std::vector<Opening> given) : openings(std::move(given)) {
  std::vector<std::string> parts;
  for (const Opening& opening : openings)
    parts.insert(parts.end(), {opening.position, fmt::to_string(fmt::join(opening.moves, " "))});
  digest = digest_of(parts);
}

std::string OwnMeasure::id() const { return digest(expression); }

std::vector<std::string> PlaySpec::evaluations() const {
  std::vector<std::string> names = evaluations_of({agents.begin(), agents.end()});
  if (!adjudicator.empty()) names.push_back(adjudicator);
  std::erase(names, "material");  // every game has it
  return names;
}

std::vector<Training> PlaySpec::trainings() const {
  std::vector<Training> wanted;
  for (const Training& training : trainings_and_files(*this)) {
    if (training.file.empty()) wanted.push_back(training);
  }
  return wanted;
}

bool PlaySpec::starts_commands() const {
  return std::ranges::any_of(
      agents, [](const std::string& agent) { return AgentSpec(agent).starts_commands(); });
}

bool PlaySpec::searches() const {
  return std::ranges::any_of(agents, [](const std::string& text) {
    const AgentSpec agent(text);
    const auto depth = agent.settings().find("depth");
    return agent.effort() != Effort::one_ply &&
           (depth == agent.settings().end() || depth->second != "1");
  });
}

Rules PlaySpec::rules() const {
  const std::vector<std::string> names = evaluations();
  return build_rules(describe(*texts, game, files_of(names)), options, names);
}

Game PlaySpec::load(const std::function<void(const std::string&)>& notice) const {
  Game loaded(rules(), {interpreted ? EngineChoice::interpreter : kernels, notice});
  if (!interpreted && loaded.origin() == Game::Origin::interpreter) {
    throw Error(
        fmt::format("{} is too large to make into a kernel; give --engine interpreter, whose "
                    "games are stored apart",
                    printable(loaded.rules().name)));
  }
  look_for_endless_turns(loaded);
  for (const Training& training : trainings_and_files(*this)) {
    if (training.file.empty()) continue;
    if (!weights_files || !weights_files->contains(training.file))
      throw Error(
          fmt::format("the weights in {} did not come with the work", printable(training.file)));
    loaded.weights().supply(training, weights_files->at(training.file), training.file);
  }
  return loaded;
}

std::string PlaySpec::game_key() const {
  std::vector<std::string> parts = evaluations();
  parts.insert(parts.end(), {game, interpreted ? "interpreter" : "compiled"});
  add_texts(texts, parts);
  for (const auto& [name, value] : options) parts.insert(parts.end(), {name, value});
  add_texts(weights_files, parts);
  return digest_of(parts);
}

std::string PlaySpec::key() const { return key_with(*this, game_key()); }

std::string PlaySpec::play_key(const std::string& rules) const {
  return key_with(*this, rules + (interpreted ? " interpreter" : " kernels"));
}

std::set<std::string> PlaySpec::inputs() const {
  std::set<std::string> keys;
  for (const OwnMeasure& measure : measures) keys.insert(measure.key);
  if (!programs.empty()) keys.insert(programs);
  return keys;
}

}  // namespace abax::study
