#include "abax/lab/learn/weights_cache.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <set>

#include "abax/base/cache_folder.hpp"
#include "abax/base/diagnostic.hpp"
#include "abax/base/digest.hpp"

namespace abax::learn {
namespace {

namespace fs = std::filesystem;

constexpr const char* extension = ".weights";
constexpr std::size_t most_in_memory = 16;

struct Memory {
  std::mutex mutex;
  std::condition_variable released;
  std::set<std::string> claimed;
  std::deque<std::pair<std::string, SharedLearnt>> recent;
};

Memory& memory() {
  static Memory only;
  return only;
}

// Keeps other threads from learning the same weights.
class Claim {
 public:
  Claim(std::string key, const std::atomic<bool>* stop) : key_(std::move(key)) {
    std::unique_lock lock(memory().mutex);
    while (!memory().claimed.insert(key_).second) {
      if (stop != nullptr && *stop) return;
      memory().released.wait_for(lock, std::chrono::milliseconds(50));
    }
    held_ = true;
  }
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;
  ~Claim() {
    const std::scoped_lock lock(memory().mutex);
    if (held_) memory().claimed.erase(key_);
    memory().released.notify_all();
  }

  bool held() const { return held_; }

 private:
  std::string key_;
  bool held_ = false;
};

SharedLearnt from_memory(const std::string& key) {
  const std::scoped_lock lock(memory().mutex);
  for (const auto& [its_key, learnt] : memory().recent) {
    if (its_key == key) return learnt;
  }
  return nullptr;
}

void remember(const std::string& key, const SharedLearnt& learnt) {
  const std::scoped_lock lock(memory().mutex);
  memory().recent.emplace_front(key, learnt);
  if (memory().recent.size() > most_in_memory) memory().recent.pop_back();
}

// An entry that is damaged counts as missing.
SharedLearnt from_disk(const std::string& key) {
  const CacheFolder cache = opened_cache("weights");
  if (!cache.folder) return nullptr;
  const fs::path entry = *cache.folder / (key + extension);
  try {
    auto learnt = std::make_shared<const Learnt>(weights_in(read_weights_text(entry), entry));
    std::error_code ignored;
    fs::last_write_time(entry, fs::file_time_type::clock::now(), ignored);
    return learnt;
  } catch (const Error&) {
    return nullptr;
  }
}

}  // namespace

std::string weights_key(const std::string& rules, const Training& training) {
  // Weights from a file are never cached. Stores hold keys of this form.
  const auto& [work, seed, seek, file] = training;
  return abax::digest_of(
      {rules, seek, fmt::format("{} {} {} {}", weights_format, training_method, work, seed)});
}

SharedLearnt cached_weights(const std::string& key, const std::atomic<bool>* stop,
                            const std::function<bool(const Learnt&)>& fit,
                            const std::function<SharedLearnt()>& train) {
  const Claim claim(key, stop);
  if (!claim.held()) return nullptr;
  SharedLearnt learnt = from_memory(key);
  if (learnt && fit(*learnt)) return learnt;
  learnt = from_disk(key);
  if (!learnt || !fit(*learnt)) {
    learnt = train();
    if (!learnt) return nullptr;
    keep_weights(key, *learnt);
  }
  remember(key, learnt);
  return learnt;
}

void keep_weights(const std::string& key, const Learnt& learnt) {
  auto [folder, fault] = opened_cache("weights");
  try {
    if (folder && fault.empty()) {
      evict_from_cache(*folder, extension);
      return write_file(*folder / (key + extension), weights_text(learnt), {.force = true});
    }
  } catch (const Error& failure) {
    fault = failure.cause();
  }
  static std::atomic_flag reported;
  if (reported.test_and_set()) return;
  fmt::print(stderr,
             "abax: notice: weights will be learnt again next time, because {}; set ABAX_CACHE to "
             "a folder of your own\n",
             fault);
}

}  // namespace abax::learn
