#include "abax/lab/learn/weights_cache.hpp"

#include <fmt/format.h>

#include "abax/base/cache.hpp"
#include "abax/base/diagnostic.hpp"
#include "abax/base/key.hpp"

namespace abax::learn {
namespace {

DiskCache weights_on_disk() { return DiskCache("weights", ".weights"); }

// An entry that is damaged counts as missing.
SharedLearnt from_disk(const std::string& key) {
  try {
    return std::make_shared<const Learnt>(weights_in(weights_on_disk().read(key), key));
  } catch (const Error&) {
    return nullptr;
  }
}

}  // namespace

std::string weights_key(const std::string& rules, const Training& training) {
  // Weights from a file are never cached. Stores hold keys of this form.
  const auto& [work, seed, seek, file] = training;
  return abax::digest_of(rules, seek,
                         fmt::format("{} {} {} {}", weights_format, training_method, work, seed));
}

SharedLearnt cached_weights(const std::string& key, const std::atomic<bool>* stop,
                            const std::function<bool(const Learnt&)>& fit,
                            const std::function<SharedLearnt()>& train) {
  static MemoryCache<const Learnt> memory(16);
  bool made = false;
  const auto make = [&] {
    made = true;
    SharedLearnt learnt = from_disk(key);
    if (learnt && fit(*learnt)) return learnt;
    learnt = train();
    if (learnt) keep_weights(key, *learnt);
    return learnt;
  };
  const SharedLearnt learnt = memory.get(key, make, stop);
  return !learnt || made || fit(*learnt) ? learnt : make();
}

void keep_weights(const std::string& key, const Learnt& learnt) {
  DiskCache cache = weights_on_disk();
  cache.make_room();
  cache.write(key, weights_text(learnt));
  static std::atomic_flag reported;
  if (!cache.fault().empty() && !reported.test_and_set())
    fmt::print(stderr, "abax: notice: weights will be learnt again next time, {}\n", cache.fault());
}

}  // namespace abax::learn
