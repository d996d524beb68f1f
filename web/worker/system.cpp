// What a browser has in place of threads and other programs.
#include <spawn.h>

#include <cerrno>

#include "abax/base/encoding.hpp"
#include "abax/base/parallel.hpp"

int posix_spawnp(pid_t*, const char*, const posix_spawn_file_actions_t*, const posix_spawnattr_t*,
                 char* const*, char* const*) {
  return ENOSYS;
}

namespace abax {

// The page has made UTF-8 of every file already.
std::string wide_encoding(std::string_view /*start*/) { return ""; }
std::optional<std::string> as_utf8(std::string_view bytes, const std::string& /*encoding*/) {
  return std::string(bytes);
}

int thread_count(int /*threads*/) { return 1; }
void run_jobs(int /*threads*/, const std::function<ParallelJob()>& next) {
  while (const ParallelJob job = next()) {
    if (const auto ending = job(0)) ending();
  }
}

}  // namespace abax
