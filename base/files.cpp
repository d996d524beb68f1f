#include "abax/base/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <sstream>
#include <tuple>
#include <utility>

#include "abax/base/diagnostic.hpp"
#include "abax/base/written.hpp"

namespace abax {
namespace {

namespace fs = std::filesystem;

std::atomic<int> hidden_temporaries = 0, deferred_signal = 0;

// The program's own output or error stream, if the path leads to it, as /dev/stdout does. Else -1.
int standard_stream_at(const fs::path& path) {
  struct stat file = {}, stream = {};
  if (stat(path.c_str(), &file) != 0) return -1;
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    if (fstat(descriptor, &stream) == 0 && stream.st_dev == file.st_dev &&
        stream.st_ino == file.st_ino) {
      return descriptor;
    }
  }
  return -1;
}

// Also where the last link leads to no file yet.
fs::path behind_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code ignored;
  for (int links = 0; links < most_links && fs::is_symlink(path, ignored); ++links) {
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return path;
}

}  // namespace

void Overwrite::check(const fs::path& path) const {
  std::error_code ignored;
  if (force || !fs::is_regular_file(path, ignored) || fs::is_empty(path, ignored) ||
      standard_stream_at(path) >= 0) {
    return;
  }
  const auto refuse = [&](const std::string& why) {
    throw Error(fmt::format("{} {}; choose another name, or give --force to replace it",
                            printable(path.string(), 1000), why));
  };
  for (const fs::path& input : inputs) {
    if (fs::equivalent(path, input, ignored)) refuse("is an input of this command");
  }
  if (!kind.recognises) refuse("already exists");
  std::ifstream file(path, std::ios::binary);
  if (!file) refuse("already exists, and cannot be read");
  if (!kind.recognises(file)) refuse("already exists, and is not " + kind.name);
  const SinceWritten since = since_written(path);
  if (since == SinceWritten::changed) refuse("has been changed since Abax wrote it");
  if (since == SinceWritten::untouched || !kind.seems_untouched) return;
  file.clear();
  if (!kind.seems_untouched(file.seekg(0))) refuse("already exists, and is not as Abax writes it");
}

std::ifstream open_input(const fs::path& path) {
  std::error_code ignored;
  const bool is_folder = fs::is_directory(path, ignored);
  std::ifstream file(path, std::ios::binary);
  if (file && !is_folder) return file;
  const std::string cause = is_folder ? "it is a folder" : std::generic_category().message(errno);
  throw Error(fmt::format("cannot read {}: {}", printable(path.string(), 1000), cause));
}

std::string bytes_of(const fs::path& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return "";
  std::ifstream file(path, std::ios::binary);
  return rest_of(file);
}

void make_folder(const fs::path& folder) {
  if (std::error_code fault; !fs::create_directories(folder, fault) && fault)
    throw Error(fmt::format("cannot make the folder {}: {}", folder.string(), fault.message()));
}

std::string head_of(std::istream& file) {
  std::string head(4096, '\0');
  file.read(head.data(), std::ssize(head));
  head.resize(file.gcount());
  return head;
}

std::string rest_of(std::istream& file) {
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

bool defer_past_temporaries(int signal) {
  deferred_signal = signal;
  return hidden_temporaries > 0;
}

OutputFile::OutputFile(fs::path path, Overwrite overwrite, Unfinished unfinished)
    : path_(std::move(path)),
      overwrite_(std::move(overwrite)),
      old_stamp_(stamp_of(path_)),
      unfinished_(unfinished) {
  overwrite_.check(path_);
  struct stat old = {};
  const bool exists = stat(path_.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) fail(errno);
  const int stream = standard_stream_at(path_);
  if (stream >= 0 || (exists && !S_ISREG(old.st_mode))) {
    descriptor_ =
        stream >= 0 ? fcntl(stream, F_DUPFD_CLOEXEC, 0) : open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail(errno);
    return;
  }
  // Renaming would get round a file's protection.
  if (exists && access(path_.c_str(), W_OK) != 0) fail(errno);
  target_ = behind_links(path_);
  open_temporary();
  // That showed that one can be made. It waits for its text, so that no long work can strand it.
  if (unfinished_ == Unfinished::removed) drop_temporary();
  if (temporary_ == target_) forget_as_written(target_);
}

void OutputFile::open_temporary() {
  struct stat old = {};
  const bool exists = stat(target_.c_str(), &old) == 0;
  hidden_ = unfinished_ == Unfinished::removed;
  if (hidden_) ++hidden_temporaries;
  for (int attempt = 0; descriptor_ < 0 && (attempt == 0 || errno == EEXIST); ++attempt) {
    temporary_ = target_;
    if (hidden_) {
      temporary_.replace_filename(fmt::format(".abax-{}-{}.part", getpid(), attempt));
    } else if (attempt > 0) {
      temporary_.replace_filename(fmt::format("{}.unfinished{}{}", target_.stem().string(),
                                              attempt > 1 ? fmt::format("-{}", attempt) : "",
                                              target_.extension().string()));
    }
    descriptor_ =
        open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
  }
  if (descriptor_ < 0) {
    const int fault = errno;
    temporary_.clear();
    drop_temporary();
    fail(fault);
  }
  if (!exists) return;
  // Only root may give a file away, and some file systems have no owners or modes.
  std::ignore = fchown(descriptor_, old.st_uid, old.st_gid) == 0 ||
                fchown(descriptor_, geteuid(), old.st_gid) == 0;
  fchmod(descriptor_, old.st_mode & 0777);
}

void OutputFile::drop_temporary() {
  if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
  if (!temporary_.empty() && lines_ == 0) unlink(temporary_.c_str());
  temporary_.clear();
  if (std::exchange(hidden_, false) && --hidden_temporaries == 0 && deferred_signal != 0)
    std::raise(deferred_signal);
}

OutputFile::~OutputFile() {
  const bool kept = lines_ > 0 && temporary_ == target_;
  drop_temporary();
  try {
    if (kept) note_as_written(target_);
  } catch (const std::exception&) {
    return;  // without a note, the file is judged by its form
  }
}

void OutputFile::fail(int error_number) const {
  throw Error(fmt::format("cannot write {}: {}", printable(path_.string(), 1000),
                          std::generic_category().message(error_number)));
}

void OutputFile::write(std::string_view text) {
  if (descriptor_ < 0) open_temporary();
  std::size_t done = 0;
  int fault = 0;
  while (done < text.size() && fault == 0) {
    const ssize_t written = ::write(descriptor_, text.data() + done, text.size() - done);
    if (written >= 0) done += written;
    if (written < 0 && errno != EINTR) fault = errno;
  }
  if (unfinished_ == Unfinished::lines_kept && !temporary_.empty()) {
    if (fault != 0) text = text.substr(0, text.substr(0, done).rfind('\n') + 1);
    size_ += text.size();
    lines_ += std::ranges::count(text, '\n');
    if (fault != 0) std::ignore = ftruncate(descriptor_, static_cast<off_t>(size_));
  }
  if (fault != 0) fail(fault);
}

void OutputFile::close() {
  if (descriptor_ >= 0 && ::close(std::exchange(descriptor_, -1)) != 0) fail(errno);
}

void OutputFile::finish() {
  if (descriptor_ < 0 && temporary_.empty() && !target_.empty()) open_temporary();
  close();
  if (temporary_.empty()) return;
  // Someone may have worked on the old file in the meantime.
  if (temporary_ != target_ && stamp_of(path_) != old_stamp_) overwrite_.check(path_);
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) fail(errno);
  if (overwrite_.kind.recognises) note_as_written(target_);
  temporary_.clear();
  target_.clear();
  lines_ = 0;
  drop_temporary();
}

void write_file(const fs::path& path, std::string_view text, const Overwrite& overwrite) {
  OutputFile file(path, overwrite);
  file.write(text);
  file.finish();
}

// A network file system shares the lock on a file that is open for writing, but not on a folder.
FolderLock::FolderLock(const fs::path& folder) : file_(folder / ".abax-lock") {
  for (;;) {
    descriptor_ = open(file_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    const int fault = descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
    // The last holder may have removed the file since it was opened.
    struct stat held = {}, named = {};
    if (fault == 0 && fstat(descriptor_, &held) == 0 && stat(file_.c_str(), &named) == 0 &&
        held.st_ino == named.st_ino) {
      return;
    }
    if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
    if (fault == EWOULDBLOCK) return;
    if (fault == 0) continue;
    throw Error(fmt::format("cannot lock {}, to keep other runs out of it: {}",
                            printable(folder.string(), 1000),
                            std::generic_category().message(fault)));
  }
}

FolderLock::~FolderLock() {
  if (descriptor_ < 0) return;
  unlink(file_.c_str());
  // A forked child would otherwise go on holding it.
  flock(descriptor_, LOCK_UN);
  close(descriptor_);
}

}  // namespace abax
