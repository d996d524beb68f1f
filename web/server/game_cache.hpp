// The games that requests describe, kept so that each is checked and compiled once.
#pragma once

#include <future>
#include <mutex>

#include "abax/api/game_spec.hpp"
#include "abax/base/cache.hpp"

namespace abax::web {

// A text with its options: playable at once as bytecode, and faster once it is compiled.
class CachedGame {
 public:
  CachedGame(const Rules& rules, EngineRequest engine);

  const Rules& rules() const { return ready_.rules(); }
  // What every view of this game has in common.
  const Json& unchanging_json();

  // Builds the kernel, unless that is done or under way, or another engine was asked for.
  void compile();
  // The compiled game if it is ready within `wait`, else the one that needed no wait.
  const Game& fastest(std::chrono::milliseconds wait = {}) const;

 private:
  EngineRequest engine_;
  Game ready_;
  std::once_flag compiling_, describing_;
  std::promise<Game> promise_;
  std::shared_future<Game> compiled_ = promise_.get_future();
  Json unchanging_;
};

class GameCache {
 public:
  // Sees to it that a game is compiled, and need not wait for that.
  using Compiler = std::function<void(std::shared_ptr<CachedGame>)>;

  GameCache(EngineRequest engine, Compiler compiler)
      : engine_(std::move(engine)), compiler_(std::move(compiler)) {}

  std::shared_ptr<CachedGame> of(const api::GameSpec& game,
                                 const std::vector<std::string>& evaluations = {});
  EngineChoice engine() const { return engine_.choice; }
  void compile_soon(std::shared_ptr<CachedGame> cached) { compiler_(std::move(cached)); }

 private:
  EngineRequest engine_;
  Compiler compiler_;
  MemoryCache<CachedGame> recent_{16};
};

}  // namespace abax::web
