#include "abax/base/written.hpp"

#include <sys/stat.h>

#include <fstream>
#include <string_view>

#include "abax/base/cache.hpp"
#include "abax/base/key.hpp"

namespace abax {
namespace {

namespace fs = std::filesystem;

// A note is kept under its file's path, and holds a checksum and then that path.
fs::path whole_path(const fs::path& file) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(file, ignored), ignored);
}

fs::path note_on(const fs::path& file) {
  return DiskCache("outputs").path_of(key_of(whole_path(file).string()));
}

void drop_notes_on_lost_files(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    std::string checksum;
    fs::path file;
    if (std::ifstream(entry.path()) >> checksum >> file && !fs::exists(file, ignored))
      fs::remove(entry, ignored);
  }
}

}  // namespace

std::string checksum_of(const fs::path& file) {
  std::ifstream bytes(file, std::ios::binary);
  if (!bytes) return "";
  Key key;
  for (std::string block(65'536, '\0'); bytes.read(block.data(), std::ssize(block)).gcount() > 0;)
    key.put(std::hash<std::string_view>()(std::string_view(block).substr(0, bytes.gcount())));
  return key.key();
}

std::string stamp_of(const fs::path& file) {
  struct stat facts = {};
  if (stat(file.c_str(), &facts) != 0) return "";
  // Unlike the time of writing, the time of change cannot be set back.
  return key_of(facts.st_dev, facts.st_ino, facts.st_size, facts.st_ctim.tv_sec,
                facts.st_ctim.tv_nsec);
}

void note_as_written(const fs::path& file) {
  const fs::path note = note_on(file);
  // Now and then, since it takes a look at every note.
  if (note.filename().string().starts_with("00")) drop_notes_on_lost_files(note.parent_path());
  std::ofstream(note) << checksum_of(file) << ' ' << whole_path(file) << '\n';
}

void forget_as_written(const fs::path& file) {
  std::error_code ignored;
  fs::remove(note_on(file), ignored);
}

SinceWritten since_written(const fs::path& file) {
  std::string checksum;
  if (!(std::ifstream(note_on(file)) >> checksum)) return SinceWritten::unknown;
  return checksum == checksum_of(file) ? SinceWritten::untouched : SinceWritten::changed;
}

}  // namespace abax
