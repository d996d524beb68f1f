#pragma once

#include <condition_variable>
#include <thread>

#include "abax/web/server/game_cache.hpp"

namespace abax::web {

// Builds kernels on a thread of its own.
class BackgroundCompiler {
 public:
  // Only the latest game waits its turn, since the earlier ones have been edited away.
  void add(std::shared_ptr<CachedGame> cached) {
    const std::scoped_lock lock(mutex_);
    waiting_ = std::move(cached);
    wanted_.notify_one();
  }

 private:
  void compile_until(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (wanted_.wait(lock, stop, [this] { return waiting_ != nullptr; })) {
      const std::shared_ptr<CachedGame> cached = std::exchange(waiting_, nullptr);
      lock.unlock();
      cached->compile();
      lock.lock();
    }
  }

  std::mutex mutex_;
  std::shared_ptr<CachedGame> waiting_;
  std::condition_variable_any wanted_;
  std::jthread thread_{[this](const std::stop_token& stop) { compile_until(stop); }};
};

}  // namespace abax::web
