#include "abax/engine/state.hpp"

#include <algorithm>
#include <bitset>

namespace abax {

struct History::Entry {
  // A Bloom filter of the keys in one run of entries, so that a search can skip most of a long
  // game.
  struct Run {
    static constexpr std::size_t length = 32, bits = 1024;

    std::bitset<bits> marks;
    const Entry* before = nullptr;

    bool may_hold(std::uint64_t key) const { return marks[key % bits] && marks[key / bits % bits]; }
  };

  std::uint64_t key;
  int occurrences;
  std::shared_ptr<Entry> earlier;
  std::size_t number = earlier ? earlier->number + 1 : 1;
  std::unique_ptr<Run> run;  // of which this entry is the last, if it is

  Entry(std::uint64_t new_key, int count, std::shared_ptr<Entry> past)
      : key(new_key), occurrences(count), earlier(std::move(past)) {
    if (number % Run::length != 0) return;
    run = std::make_unique<Run>();
    run->before = this;
    for (std::size_t i = 0; i < Run::length; ++i, run->before = run->before->earlier.get())
      run->marks.set(run->before->key % Run::bits).set(run->before->key / Run::bits % Run::bits);
  }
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
  while (same != nullptr && same->key != key)
    same = same->run && !same->run->may_hold(key) ? same->run->before : same->earlier.get();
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
