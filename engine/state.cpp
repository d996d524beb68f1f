#include "abax/engine/state.hpp"

#include <algorithm>

namespace abax {

struct History::Entry {
  std::uint64_t key;
  int occurrences;
  std::shared_ptr<Entry> earlier;

  Entry(std::uint64_t new_key, int count, std::shared_ptr<Entry> past)
      : key(new_key), occurrences(count), earlier(std::move(past)) {}
  Entry(const Entry&) = delete;
  Entry& operator=(const Entry&) = delete;

  // A loop, since freeing a long game recursively would overflow the stack.
  ~Entry() {
    while (earlier && earlier.use_count() == 1) {
      const std::shared_ptr<Entry> last_owner = std::move(earlier);
      earlier = last_owner->earlier;
    }
  }
};

int History::add(std::uint64_t key) {
  const Entry* same = newest_.get();
  while (same != nullptr && same->key != key) same = same->earlier.get();
  const int occurrences = same != nullptr ? same->occurrences + 1 : 1;
  newest_ = std::make_shared<Entry>(key, occurrences, newest_);
  return occurrences;
}

std::vector<std::uint64_t> History::keys() const {
  std::vector<std::uint64_t> keys;
  for (const Entry* entry = newest_.get(); entry != nullptr; entry = entry->earlier.get()) {
    keys.push_back(entry->key);
  }
  std::reverse(keys.begin(), keys.end());
  return keys;
}

}  // namespace abax
