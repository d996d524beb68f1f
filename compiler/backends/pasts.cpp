#include "abax/compiler/backends/pasts.hpp"

#include <algorithm>
#include <deque>

namespace abax::compiler {
namespace {

using kernel::Past;

class OwnedPast : public Past {
 public:
  OwnedPast() : Past{} {
    make_room = [](Past& past) { static_cast<OwnedPast&>(past).rehash(); };
    times_before = [](const void* earlier, kernel::u64 key) -> kernel::u64 {
      return static_cast<const History*>(earlier)->times_seen(key);
    };
    forget();
    rehash();
  }
  OwnedPast(const OwnedPast&) = delete;
  OwnedPast& operator=(const OwnedPast&) = delete;

 private:
  void rehash() {
    if (is_full()) mask = 2 * mask + 1;
    base += size;
    if (base >> 31 != 0 || mask >= buckets_.size()) {
      buckets_.assign(std::max<std::size_t>(mask + 1, buckets_.size()), {});
      entries_.resize(most_load * buckets_.size());
      base = 0;
    }
    buckets = buckets_.data();
    entries = entries_.data();
    for (kernel::u32 i = 0; i < size; ++i) link(i, entries[i].key);
  }

  std::vector<Entry> entries_;
  std::vector<Bucket> buckets_;
};

}  // namespace

Past* past_of(const History& history, std::size_t plies) {
  thread_local OwnedPast past;
  past.forget();
  // Asking the history costs several times as much as copying one key.
  if (history.size() > 8 * plies) {
    past.history = &history;
  } else {
    for (const std::uint64_t key : history.keys()) past.add(key);
  }
  return &past;
}

Past* const* pasts_for_batch(const History& history, std::size_t plies) {
  thread_local std::deque<OwnedPast> others(1 + kernel::Batch::most_lanes);
  thread_local std::vector<Past*> all;
  all.assign(1, past_of(history, plies));
  for (Past& past : others) all.push_back(&past);
  return all.data();
}

}  // namespace abax::compiler
