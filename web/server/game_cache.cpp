#include "abax/web/server/game_cache.hpp"

#include <algorithm>

#include "abax/base/key.hpp"
#include "abax/web/server/scene.hpp"

namespace abax::web {
namespace {

Game ready_at_once(const Rules& rules, EngineChoice choice) {
  try {
    if (choice != EngineChoice::interpreter) return Game(rules, {EngineChoice::bytecode});
  } catch (const Error&) {
    if (choice != EngineChoice::fastest) throw;  // else the rules pass the compiler's limits
  }
  return Game(rules, {EngineChoice::interpreter});
}

}  // namespace

CachedGame::CachedGame(const Rules& rules, EngineRequest engine)
    : engine_(std::move(engine)), ready_(ready_at_once(rules, engine_.choice)) {}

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

const Game& CachedGame::fastest(std::chrono::milliseconds wait) const {
  return compiled_.wait_for(wait) == std::future_status::ready ? compiled_.get() : ready_;
}

std::shared_ptr<CachedGame> GameCache::of(const api::GameSpec& game,
                                          const std::vector<std::string>& evaluations) {
  const auto& [texts, file, source, reads_evaluations] = game.in_memory.value();
  return recent_.get(key_of(texts, file, game.options, game.lenient, evaluations), [&] {
    return std::make_shared<CachedGame>(game.rules(evaluations), engine_);
  });
}

}  // namespace abax::web
