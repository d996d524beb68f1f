#include "abax/base/system.hpp"

#include <unistd.h>

#include <fstream>
#include <map>

#include "../catch.hpp"

namespace {

namespace fs = std::filesystem;

// 0 for none. The files are those below /sys/fs/cgroup.
int quota_with(const std::string& groups, const std::map<std::string, std::string>& files) {
  const fs::path root = fs::temp_directory_path() / ("abax-quota-" + std::to_string(getpid()));
  const auto write = [](const fs::path& path, const std::string& text) {
    fs::create_directories(path.parent_path());
    std::ofstream(path) << text << '\n';
  };
  write(root / "proc/self/cgroup", groups);
  for (const auto& [name, text] : files) write(root / "sys/fs/cgroup" / name, text);
  const int quota = abax::processor_quota(root).value_or(0);
  fs::remove_all(root);
  return quota;
}

}  // namespace

TEST_CASE("the quota of processors is the least among this control group and those above it") {
  CHECK(quota_with("0::/", {}) == 0);
  CHECK(quota_with("0::/", {{"cpu.max", "max 100000"}}) == 0);
  CHECK(quota_with("0::/", {{"cpu.max", "150000 100000"}}) == 2);
  CHECK(quota_with("0::/", {{"cpu.max", "10000 100000"}}) == 1);
  CHECK(quota_with("0::/job/step", {{"job/step/cpu.max", "800000 100000"},
                                    {"job/cpu.max", "300000 100000"},
                                    {"other/cpu.max", "100000 100000"}}) == 3);
  const std::string version_1 = "5:cpuset:/\n4:cpu,cpuacct:/docker/abc\n0::/";
  for (const auto& [written, quota] : {std::pair("400000", 4), {"-1", 0}}) {
    CHECK(quota_with(version_1, {{"cpu/cpu.cfs_quota_us", written},
                                 {"cpu/cpu.cfs_period_us", "100000"}}) == quota);
  }
}

TEST_CASE("a processor's model is told by its instructions, and not by its clock or its cores") {
  const auto model_of = [](const std::string& facts) {
    const fs::path root = fs::temp_directory_path() / ("abax-model-" + std::to_string(getpid()));
    fs::create_directories(root / "proc");
    std::ofstream(root / "proc/cpuinfo") << facts;
    std::string model = abax::processor_model(root);
    fs::remove_all(root);
    return model;
  };
  const std::string older = model_of("cpu MHz\t\t: 2100\nflags\t\t: avx2\n");
  CHECK(model_of("cpu MHz\t\t: 3400\nflags\t\t: avx2\n\nprocessor\t: 1\nflags\t\t: avx2\n") ==
        older);
  CHECK(model_of("cpu MHz\t\t: 2100\nflags\t\t: avx2 avx512f\n") != older);
  CHECK(model_of("Features\t: fp asimd\n") != model_of("Features\t: fp asimd sve\n"));
}
