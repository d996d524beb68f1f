#include "abax/agents/spec.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <sstream>
#include <stdexcept>

#include "abax/agents/alphabeta.hpp"
#include "abax/agents/repetition.hpp"
#include "abax/agents/settings.hpp"
#include "abax/agents/simple.hpp"

namespace abax {
namespace {

using Settings = SettingsReader::Settings;

std::string trimmed(const std::string& text) {
  const std::size_t first = text.find_first_not_of(" \t");
  return first == std::string::npos ? ""
                                    : text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

std::unique_ptr<Agent> agent_from(const std::string& name, const Settings& settings,
                                  const Arena& arena) {
  const AgentKind& kind = agent_kind(name);
  SettingsReader read(kind, settings, arena);
  std::unique_ptr<Agent> agent = kind.read(read, arena);
  // An agent that reads this setting weighs repeats for itself. Dice bring boards back by chance,
  // and lead out of any loop.
  if (!read.was_asked_for("repeats") && read.avoids_repeats() && !arena.has_dice())
    agent = without_repeats(std::move(agent), arena);
  const double noise = read.given("noise", 0.0, 1.0).value_or(0);
  if (noise > 0) agent = with_noise(std::move(agent), noise);
  if (const std::string* opener = read.text("opening")) {
    const Settings own = read.group("opening.");
    agent = with_opening(std::move(agent), agent_from(*opener, own, arena), arena.main_phase);
  }
  read.refuse_the_rest();
  return agent;
}

// What an agent asks of a game. Agents touch their engine only to decide, so one can be made
// without a game to see that.
struct Needs {
  std::vector<std::string> evaluations;
  std::vector<Training> trainings;
};

Needs needs_of(const AgentSpec& spec, bool game_defines_learned) {
  Needs needs;
  bool may_be_the_games = false;
  Arena nowhere{nullptr, [&](const std::string& name) {
                  needs.evaluations.push_back(name);
                  return Evaluation::material;
                }};
  nowhere.on_training = [&](const Training& training) { needs.trainings.push_back(training); };
  nowhere.has_evaluation = [&](const std::string&) {
    may_be_the_games = true;
    return game_defines_learned;
  };
  try {
    spec.make(nowhere);
  } catch (const std::invalid_argument&) {
    // Settings that learnt weights cannot take may suit a game's own `learned`.
    if (!may_be_the_games || game_defines_learned) throw;
    const std::exception_ptr first = std::current_exception();
    try {
      return needs_of(spec, true);
    } catch (const std::invalid_argument&) {
      std::rethrow_exception(first);
    }
  }
  if (may_be_the_games) {
    std::erase(needs.evaluations, "learned");
    needs.evaluations.emplace_back("learned?");
  }
  return needs;
}

}  // namespace

AgentSpec::AgentSpec(const std::string& text) : text_(text) {
  if (text.size() > 2000)
    throw std::invalid_argument("an agent is described in at most 2,000 characters");
  const std::size_t colon = text.find(':');
  name_ = trimmed(text.substr(0, colon));
  std::istringstream pairs(colon == std::string::npos ? "" : text.substr(colon + 1));
  for (std::string pair; std::getline(pairs, pair, ',');) {
    const std::size_t sign = pair.find('=');
    const std::string key = trimmed(pair.substr(0, sign));
    const std::string value = sign == std::string::npos ? "" : trimmed(pair.substr(sign + 1));
    if (value.empty()) {
      throw std::invalid_argument(
          fmt::format("agent `{}`: expected key=value, not `{}`", name_, pair));
    }
    if (!settings_.emplace(key, value).second) {
      throw std::invalid_argument(fmt::format("agent `{}`: `{}` is given twice", name_, key));
    }
  }
  evaluations();
}

std::vector<std::string> AgentSpec::evaluations() const {
  return needs_of(*this, false).evaluations;
}

std::vector<Training> AgentSpec::trainings() const {
  return factory_ ? std::vector<Training>() : needs_of(*this, false).trainings;
}

std::vector<std::string> AgentSpec::commands() const {
  std::vector<std::string> found;
  for (const auto& [key, value] : settings_) {
    if (key == "command" || key.ends_with(".command")) found.push_back(value);
  }
  return found;
}

AgentSpec AgentSpec::with(const std::string& key, const std::string& value) const {
  Settings changed = settings_;
  changed[key] = value;
  std::string text = name_;
  for (const auto& [name, setting] : changed) {
    if (!setting.empty()) text += fmt::format("{}{}={}", text == name_ ? ':' : ',', name, setting);
  }
  return AgentSpec(text);
}

Effort AgentSpec::effort() const { return factory_ ? Effort::playouts : agent_kind(name_).effort; }

std::optional<AgentSpec> AgentSpec::stronger() const {
  if (factory_ || settings_.contains("seconds")) return std::nullopt;
  const AgentKind& kind = agent_kind(name_);
  for (const AgentKind::Budget& budget : kind.budgets) {
    const std::string key(budget.key);
    const std::string now(settings_.contains(key) ? settings_.at(key) : kind.default_of(key));
    if (!now.empty())
      return with(key, std::to_string(std::stoull(now) * budget.times + budget.plus));
  }
  return std::nullopt;
}

bool AgentSpec::takes(const std::string& key) const {
  Arena nowhere{nullptr, [](const std::string&) { return Evaluation::material; }};
  nowhere.has_evaluation = [this](const std::string&) { return trainings().empty(); };
  const AgentKind& kind = agent_kind(name_);
  SettingsReader read(kind, settings_, nowhere);
  kind.read(read, nowhere);
  return read.was_asked_for(key);
}

AgentSpec AgentSpec::limited_to(std::optional<std::int64_t> nodes,
                                std::optional<std::int64_t> depth,
                                std::optional<double> seconds) const {
  AgentSpec agent = *this;
  if (factory_) return agent;
  const auto limit = [&](const std::string& key, std::int64_t value, std::int64_t most) {
    if (takes(key))
      agent = agent.with(key, std::to_string(std::clamp<std::int64_t>(value, 1, most)));
  };
  if (nodes) limit(std::string(agent_kind(name_).node_limit), *nodes, 2'000'000'000);
  if (depth) limit("depth", *depth, deepest_search);
  if (seconds && takes("seconds") && !settings_.contains("seconds")) {
    agent = agent.with("seconds", fmt::format("{:.3f}", *seconds));
  }
  return agent;
}

std::unique_ptr<Agent> AgentSpec::make(const Arena& arena) const {
  std::unique_ptr<Agent> agent = factory_ ? factory_(arena) : agent_from(name_, settings_, arena);
  return arena.has_dice() ? with_fair_throws(std::move(agent), arena.engine) : std::move(agent);
}

}  // namespace abax
