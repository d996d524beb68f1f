#include "abax/base/system.hpp"

#include <dlfcn.h>
#include <sys/resource.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <set>
#include <sstream>

namespace abax {
namespace {

namespace fs = std::filesystem;

// Version 2 of control groups writes "max" where there is no quota, and version 1 writes -1.
std::optional<int> quota_of(const fs::path& group) {
  double quota = 0, period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(std::min(std::ceil(quota / period), 1e6));
}

}  // namespace

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::filesystem::path program_path() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::filesystem::path library_path() {
  Dl_info self;
  if (dladdr(reinterpret_cast<void*>(&library_path), &self) == 0) return {};
  std::error_code ignored;
  return std::filesystem::canonical(self.dli_fname, ignored);
}

std::vector<fs::path> programs_called(const std::string& name) {
  std::vector<fs::path> found;
  const auto consider = [&](const fs::path& path) {
    std::error_code ignored;
    if (fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0) {
      found.push_back(fs::absolute(path));
    }
  };
  if (name.find('/') != std::string::npos) {
    consider(name);
    return found;
  }
  std::istringstream folders(environment("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (!folder.empty()) consider(fs::path(folder) / name);
  }
  return found;
}

bool is_on_own_disk(const fs::path& path) {
  // The magic numbers of ext4, XFS, Btrfs, ZFS, F2FS, tmpfs and overlayfs.
  const std::set<std::uint32_t> own{0xef53,     0x58465342, 0x9123683e, 0x2fc12fc1,
                                    0xf2f52010, 0x01021994, 0x794c7630};
  struct statfs disk = {};
  return statfs(path.c_str(), &disk) == 0 && own.contains(static_cast<std::uint32_t>(disk.f_type));
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::optional<int> processor_quota(const fs::path& root) {
  std::optional<int> least;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    const bool version_2 = controllers.empty();
    if (!version_2 && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
    // Each group above this one binds it too, and a container may see only the topmost.
    const fs::path top = root / "sys/fs/cgroup" / (version_2 ? "" : "cpu");
    for (fs::path group = fs::path(path).relative_path();; group = group.parent_path()) {
      if (const auto quota = quota_of(top / group))
        least = std::min(*quota, least.value_or(*quota));
      if (group.empty()) break;
    }
  }
  return least;
}

std::string processor_model(const fs::path& root) {
  // As x86, Arm, RISC-V and POWER name them. Other lines differ from core to core.
  const std::set<std::string> lasting{"vendor_id",       "cpu family", "model", "flags", "Features",
                                      "CPU implementer", "CPU part",   "isa",   "cpu"};
  std::string model;
  std::ifstream facts(root / "proc/cpuinfo");
  for (std::string line; std::getline(facts, line) && !line.empty();) {
    if (lasting.contains(line.substr(0, line.find_first_of("\t:")))) model += line + '\n';
  }
  return model;
}

double processor_seconds() {
  rusage children{};
  getrusage(RUSAGE_CHILDREN, &children);
  const auto seconds = [](timeval t) {
    return static_cast<double>(t.tv_sec) + 1e-6 * static_cast<double>(t.tv_usec);
  };
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC + seconds(children.ru_utime) +
         seconds(children.ru_stime);
}

}  // namespace abax
