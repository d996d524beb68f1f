// Writing files without losing any. Every command and front writes through these.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace abax {

struct FileKind {
  std::string name;  // as in "is not a file of records"
  // Unless there is a test, no file that holds anything is of this kind.
  std::function<bool(std::istream&)> recognises = {};
  // Whether it shows no sign of an edit. That must do for a file that was moved, or written on
  // another machine or by an earlier release, since there is no note of what it held.
  std::function<bool(std::istream&)> seems_untouched = {};
};

// What an output may replace: an empty file, or one of its own kind that is not an input and is
// still what Abax wrote.
struct Overwrite {
  FileKind kind;
  bool force = false;                              // the user has said to replace anything
  std::vector<std::filesystem::path> inputs = {};  // those that may be of the same kind

  // Throws an `Error` if the file that the path leads to must be kept.
  void check(const std::filesystem::path& path) const;
};

// Throws an `Error` with the file and the cause.
std::ifstream open_input(const std::filesystem::path& path);
// Empty unless the path leads to a plain file that can be read.
std::string bytes_of(const std::filesystem::path& path);
// With any folders above it. Throws an `Error` with the folder and the cause.
void make_folder(const std::filesystem::path& folder);

// The first few thousand bytes, which are enough to tell most kinds.
std::string head_of(std::istream& file);
std::string rest_of(std::istream& file);

// For a signal's handler. If a hidden temporary file is on the disk, this returns true, and raises
// the signal again once there is none.
bool defer_past_temporaries(int signal);

// Replaces a file only once the new one is whole, and keeps its mode and any symbolic link to it.
// A device or a pipe is written through. Each method throws an `Error` with the file and the cause.
class OutputFile {
 public:
  // Whole lines are worth keeping. They go straight to a new file, and otherwise to one named
  // like `games.unfinished.jsonl`, so that even a killed run leaves them where they will be seen.
  enum class Unfinished : bool { removed, lines_kept };

  OutputFile(std::filesystem::path path, Overwrite overwrite,
             Unfinished unfinished = Unfinished::removed);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  // Ends the writing. Files that belong together can all be closed before any is finished.
  void close();
  void finish();

  // What stays if `finish` is never called. No lines stay in a device or a pipe.
  std::uint64_t lines_kept() const { return lines_; }
  const std::filesystem::path& temporary() const { return temporary_; }

 private:
  void open_temporary();
  void drop_temporary();
  [[noreturn]] void fail(int error_number) const;

  std::filesystem::path path_, target_, temporary_;
  Overwrite overwrite_;
  std::string old_stamp_;
  Unfinished unfinished_;
  int descriptor_ = -1;
  bool hidden_ = false;  // a hidden temporary file is on the disk
  std::uint64_t size_ = 0, lines_ = 0;
};

void write_file(const std::filesystem::path& path, std::string_view text,
                const Overwrite& overwrite);

// Keeps other holders out of a folder, on any machine, until it or its process dies. Throws an
// `Error` if the file system cannot do that.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  bool refused() const { return descriptor_ < 0; }

 private:
  std::filesystem::path file_;
  int descriptor_ = -1;
};

}  // namespace abax
