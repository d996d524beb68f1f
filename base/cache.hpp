// What is kept so that it need not be made again, in memory or on the disk, under a key.
#pragma once

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <list>
#include <memory>
#include <mutex>
#include <string>

namespace abax {

// Holds the values that were used most lately. Threads that want the same one wait for the first.
template <class Value>
class MemoryCache {
 public:
  explicit MemoryCache(std::size_t capacity) : capacity_(capacity) {}

  // Calls `make` unless the value is there. Null if that gives null, or if `stop` ends the wait.
  template <class Make>
  std::shared_ptr<Value> get(const std::string& key, const Make& make,
                             const std::atomic<bool>* stop = nullptr) {
    const std::shared_ptr<Entry> entry = entry_for(key);
    std::unique_lock lock(entry->making, std::defer_lock);
    while (!lock.try_lock_for(std::chrono::milliseconds(50))) {
      if (stop != nullptr && *stop) return nullptr;
    }
    if (!entry->value) entry->value = make();
    return entry->value;
  }

 private:
  struct Entry {
    std::timed_mutex making;
    std::shared_ptr<Value> value;
  };

  std::shared_ptr<Entry> entry_for(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    const auto known = std::ranges::find_if(recent_, [&](auto& it) { return it.first == key; });
    if (known != recent_.end()) {
      recent_.splice(recent_.begin(), recent_, known);
    } else {
      if (recent_.size() == capacity_) recent_.pop_back();
      recent_.emplace_front(key, std::make_shared<Entry>());
    }
    return recent_.front().second;
  }

  std::size_t capacity_;
  std::mutex mutex_;
  std::list<std::pair<std::string, std::shared_ptr<Entry>>> recent_;
};

// A folder under ABAX_CACHE, or else the user's cache folder, that only this user can write to.
// Nothing here fails: where there is no such folder, every entry is missing.
class DiskCache {
 public:
  DiskCache() = default;  // keeps nothing
  // An entry's name is its key and the extension.
  explicit DiskCache(const std::string& name, std::string extension = "");

  // Each is empty if there is no folder.
  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path path_of(const std::string& key) const;

  // Empty if the entry is missing.
  std::string read(const std::string& key) const;
  void write(const std::string& key, const std::string& bytes);
  // Past ABAX_CACHE_MB, removes the entries that were used least lately.
  void make_room() const;
  // "because REASON; set ABAX_CACHE to ...", or nothing while new entries can be kept.
  std::string fault() const;

 private:
  std::filesystem::path folder_;
  std::string extension_, fault_;
};

// Whether only this user can write to it.
bool is_private(const std::filesystem::path& path);

}  // namespace abax
