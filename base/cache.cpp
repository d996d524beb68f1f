#include "abax/base/cache.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <tuple>
#include <vector>

#include "abax/base/diagnostic.hpp"
#include "abax/base/files.hpp"
#include "abax/base/system.hpp"
#include "abax/base/text.hpp"

namespace abax {
namespace {

namespace fs = std::filesystem;

// The XDG specification says to ignore a relative path.
std::optional<fs::path> named_folder(const std::string& name) {
  std::error_code ignored;
  const fs::path own = environment("ABAX_CACHE"), shared = environment("XDG_CACHE_HOME"),
                 home = environment("HOME");
  if (!own.empty()) return fs::absolute(own, ignored) / name;
  if (shared.is_absolute()) return shared / "abax" / name;
  if (home.is_absolute()) return home / ".cache/abax" / name;
  return std::nullopt;
}

std::uintmax_t size_limit() {
  const auto megabytes = whole_number(environment("ABAX_CACHE_MB")).value_or(256);
  return static_cast<std::uintmax_t>(std::clamp<std::int64_t>(megabytes, 0, 1 << 24)) << 20;
}

bool is_entry(const fs::path& path, const std::string& extension) {
  const std::string key = path.stem();
  return path.extension() == extension && key.size() == 32 &&
         key.find_first_not_of("0123456789abcdef") == std::string::npos;
}

}  // namespace

bool is_private(const fs::path& path) {
  struct stat facts {};
  return stat(path.c_str(), &facts) == 0 && facts.st_uid == geteuid() &&
         (facts.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

DiskCache::DiskCache(const std::string& name, std::string extension)
    : extension_(std::move(extension)), fault_("there is no home folder") {
  const auto folder = named_folder(name);
  if (!folder) return;
  std::error_code fault, ignored;
  if (fs::create_directories(folder->parent_path(), fault)) {
    fs::permissions(folder->parent_path(), fs::perms::owner_all, ignored);
  }
  if (!fault && mkdir(folder->c_str(), 0700) != 0) fault = {errno, std::generic_category()};
  const std::string shown = printable(folder->string(), 1000);
  if (!fs::is_directory(*folder, ignored)) {
    fault_ = fmt::format("{} cannot be made ({})", shown, fault.message());
  } else if (!is_private(*folder)) {
    fault_ = fmt::format("others can write to {}", shown);
  } else {
    folder_ = *folder;
    fault_ = access(folder->c_str(), W_OK) == 0 ? "" : shown + " is read-only";
  }
}

fs::path DiskCache::path_of(const std::string& key) const {
  return folder_.empty() ? fs::path() : folder_ / (key + extension_);
}

std::string DiskCache::read(const std::string& key) const {
  std::error_code ignored;
  fs::last_write_time(path_of(key), fs::file_time_type::clock::now(), ignored);
  return bytes_of(path_of(key));
}

void DiskCache::write(const std::string& key, const std::string& bytes) {
  try {
    if (!folder_.empty() && fault_.empty()) write_file(path_of(key), bytes, {.force = true});
  } catch (const Error& failure) {
    fault_ = failure.cause();
  }
}

std::string DiskCache::fault() const {
  if (fault_.empty()) return "";
  return fmt::format("because {}; set ABAX_CACHE to a folder of your own", fault_);
}

void DiskCache::make_room() const {
  std::error_code ignored;
  std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
    if (!is_entry(entry, extension_)) continue;
    std::error_code gone;
    const std::uintmax_t size = entry.file_size(gone);
    if (!gone) entries.emplace_back(entry.last_write_time(ignored), size, entry);
  }
  std::ranges::sort(entries, std::greater());
  const std::uintmax_t limit = size_limit();
  std::uintmax_t total = 0;
  for (const auto& [used, size, path] : entries) {
    total += size;
    if (total > limit) fs::remove(path, ignored);
  }
}

}  // namespace abax
