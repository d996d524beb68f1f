#include "abax/base/written.hpp"

#include <sys/stat.h>

#include <fstream>
#include <optional>
#include <string_view>

#include "abax/base/cache_folder.hpp"
#include "abax/base/key.hpp"

namespace abax {
namespace {

namespace fs = std::filesystem;

// It is named after the file's path, and holds a checksum and then that path.
struct Note {
  fs::path place, file;
};

std::optional<Note> note_on(const fs::path& file) {
  std::error_code fault;
  const fs::path whole = fs::weakly_canonical(fs::absolute(file, fault), fault);
  const std::optional<fs::path> folder = opened_cache("outputs").folder;
  if (fault || !folder) return {};
  return Note{*folder / key_of(whole.string()), whole};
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
  const std::optional<Note> note = note_on(file);
  if (!note) return;
  // Now and then, since it takes a look at every note.
  if (note->place.filename().string().starts_with("00"))
    drop_notes_on_lost_files(note->place.parent_path());
  std::ofstream(note->place) << checksum_of(file) << ' ' << note->file << '\n';
}

void forget_as_written(const fs::path& file) {
  std::error_code ignored;
  if (const std::optional<Note> note = note_on(file)) fs::remove(note->place, ignored);
}

SinceWritten since_written(const fs::path& file) {
  const std::optional<Note> note = note_on(file);
  std::string checksum;
  if (!note || !(std::ifstream(note->place) >> checksum)) return SinceWritten::unknown;
  return checksum == checksum_of(file) ? SinceWritten::untouched : SinceWritten::changed;
}

}  // namespace abax
