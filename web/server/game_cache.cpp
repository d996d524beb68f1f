#include "abax/web/server/game_cache.hpp"

#include <algorithm>

#include "abax/base/key.hpp"
#include "abax/grammar/load/description.hpp"
#include "abax/web/server/scene.hpp"

namespace abax::web {
namespace {

// An edit may remove an option, or the value that its control was set to.
bool allows(const Description& game, const Settings::value_type& setting) {
  std::vector<Option> options = game.options;
  try {
    choose(options, {setting}, game.at);
    return true;
  } catch (const Error&) {
    return false;
  }
}

Rules rules_of(const GameFiles& files, Settings& settings,
               const std::vector<std::string>& evaluations) {
  const auto description = files.described();
  std::erase_if(settings, [&](const auto& setting) { return !allows(*description, setting); });
  return build_rules(description, settings, evaluations);
}

Game ready_at_once(const Rules& rules, EngineChoice choice) {
  try {
    if (choice != EngineChoice::interpreter) return Game(rules, {EngineChoice::bytecode});
  } catch (const Error&) {
    if (choice != EngineChoice::fastest) throw;  // else the rules pass the compiler's limits
  }
  return Game(rules, {EngineChoice::interpreter});
}

}  // namespace

CachedGame::CachedGame(const GameFiles& files, Settings wanted,
                       const std::vector<std::string>& evaluations, EngineRequest engine)
    : settings_(std::move(wanted)),
      engine_(std::move(engine)),
      ready_(ready_at_once(rules_of(files, settings_, evaluations), engine_.choice)) {}

const Json& CachedGame::unchanging_json() {
  std::call_once(describing_, [&] { unchanging_ = game_json(rules()); });
  return unchanging_;
}

void CachedGame::compile() {
  const bool wanted =
      engine_.choice == EngineChoice::fastest || engine_.choice == EngineChoice::compiled;
  std::call_once(compiling_, [&] {
    try {
      promise_.set_value(wanted ? Game(rules(), engine_) : ready_);
    } catch (const std::exception&) {
      promise_.set_exception(std::current_exception());
    }
  });
}

const Game& CachedGame::fastest(std::chrono::milliseconds patience) const {
  return compiled_.wait_for(patience) == std::future_status::ready ? compiled_.get() : ready_;
}

std::shared_ptr<CachedGame> GameCache::of(const Request& request,
                                          const std::vector<std::string>& evaluations) {
  const GameFiles files = request.files();
  const auto& [game, others] = files;
  const auto& [path, text, shipped_library] = game;
  const auto make = [&] {
    return std::make_shared<CachedGame>(files, request.options(), evaluations, engine_);
  };
  return recent_.get(key_of(path, text, shipped_library, others, request.options(), evaluations),
                     make);
}

}  // namespace abax::web
