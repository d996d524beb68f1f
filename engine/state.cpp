#include "abax/engine/state.hpp"

#include <algorithm>
#include <bitset>
#include <mutex>
#include <unordered_map>

namespace abax {
namespace {

// The older keys of a long game, so that a search need not walk through them. It only grows, and
// a history that shares it reads no further than its own part.
struct Archive {
  std::mutex mutex;
  std::unordered_multimap<std::uint64_t, std::size_t> numbers;
  std::vector<bool> marks;  // small enough for the cache, and most keys that are sought are new

  void add(std::uint64_t key, std::size_t number) {
    if (16 * numbers.size() >= marks.size()) {
      marks.assign(std::max<std::size_t>(2 * marks.size(), 1 << 14), false);
      for (const auto& entry : numbers) marks[entry.first & (marks.size() - 1)] = true;
    }
    numbers.emplace(key, number);
    marks[key & (marks.size() - 1)] = true;
  }

  int count(std::uint64_t key, std::size_t last_number) {
    const std::scoped_lock lock(mutex);
    if (!marks[key & (marks.size() - 1)]) return 0;
    const auto [first, end] = numbers.equal_range(key);
    return static_cast<int>(
        std::count_if(first, end, [&](const auto& found) { return found.second <= last_number; }));
  }
};

// An archive stays this far behind, so that the lines of a search all share it.
constexpr std::size_t archive_step = 512;

}  // namespace

struct History::Entry {
  // A Bloom filter of the keys in one run of entries, so that a search can skip most of them.
  struct Run {
    static constexpr std::size_t length = 32, bits = 1024;

    std::bitset<bits> marks;
    const Entry* before = nullptr;
    std::once_flag archived;
    std::shared_ptr<Archive> archive;  // of this run and all before it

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
    if (number % archive_step != 0 || number == archive_step) return;
    const Entry* last = step_back();
    std::call_once(last->run->archived, [last] { last->make_archive(); });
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

  const Entry* step_back() const {
    const Entry* entry = this;
    for (std::size_t i = 0; i < archive_step / Run::length; ++i) entry = entry->run->before;
    return entry;
  }

  // Extends the archive before it, unless another line of play has done so.
  void make_archive() const {
    const auto add_to = [this](const std::shared_ptr<Archive>& archive, const Entry* end) {
      const std::scoped_lock lock(archive->mutex);
      if (archive->numbers.size() != (end != nullptr ? end->number : 0)) return false;
      for (const Entry* entry = this; entry != end; entry = entry->earlier.get())
        archive->add(entry->key, entry->number);
      run->archive = archive;
      return true;
    };
    const Entry* previous = step_back();
    if (previous == nullptr || !add_to(previous->run->archive, previous))
      add_to(std::make_shared<Archive>(), nullptr);
  }
};

std::size_t History::size() const { return newest_ ? newest_->number : 0; }

int History::times_seen(std::uint64_t key) const {
  const std::size_t archived = (std::max(size() / archive_step, std::size_t{1}) - 1) * archive_step;
  for (const Entry* entry = newest_.get(); entry != nullptr;) {
    if (entry->key == key) return entry->occurrences;
    if (entry->number == archived) return entry->run->archive->count(key, archived);
    entry = entry->run && !entry->run->may_hold(key) ? entry->run->before : entry->earlier.get();
  }
  return 0;
}

int History::add(std::uint64_t key) {
  newest_ = std::make_shared<Entry>(key, times_seen(key) + 1, newest_);
  return newest_->occurrences;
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
