#include "abax/compiler/backends/cpp/cache.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <atomic>
#include <cstdlib>
#include <fstream>
#include <future>

#include "abax/base/cache_folder.hpp"
#include "abax/base/diagnostic.hpp"
#include "abax/base/files.hpp"
#include "abax/base/key.hpp"

namespace abax::compiler {
namespace {

namespace fs = std::filesystem;

void report_once(const std::string& fault, const BuildRequest& request) {
  static std::atomic_flag reported;
  if (fault.empty() || !request.notice || reported.test_and_set()) return;
  request.notice(fmt::format(
      "kernels will be built again next time, because {}; set ABAX_CACHE to a folder of your own",
      fault));
}

constexpr std::string_view scratch_prefix = "abax-build-";

// Removes what killed builds left behind, and any entries past the limit.
void make_room(const fs::path& cache) {
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::days(2);
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(cache, ignored)) {
    if (entry.path().filename().string().starts_with(scratch_prefix) &&
        entry.last_write_time(ignored) < long_ago) {
      fs::remove_all(entry, ignored);
    }
  }
  evict_from_cache(cache, ".so");
}

// A private folder for one build, beside the cache's entries if it can be.
class Scratch {
 public:
  explicit Scratch(const std::optional<fs::path>& cache) {
    std::error_code ignored;
    for (const fs::path& parent : {cache.value_or(""), fs::temp_directory_path(ignored)}) {
      std::string name = parent / fmt::format("{}XXXXXX", scratch_prefix);
      if (!parent.empty() && mkdtemp(name.data()) != nullptr) {
        path = name;
        return;
      }
    }
    throw Error("there is no folder to build a kernel in; set ABAX_CACHE to a writable one");
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  fs::path path;
};

std::string contents(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return rest_of(file);
}

void append(const fs::path& path, const std::string& bytes) {
  std::ofstream file(path, std::ios::binary | std::ios::app);
  if (!(file << bytes << std::flush)) throw Error(fmt::format("cannot write {}", path.string()));
}

// An entry ends with the digest of its key and code, so a damaged or misplaced one never runs.
bool is_intact(const fs::path& entry, const std::string& key) {
  std::error_code ignored;
  if (!is_private(entry) || !fs::is_regular_file(entry, ignored)) return false;
  const std::string bytes = contents(entry);
  return bytes.size() > key.size() &&
         bytes.ends_with(digest(key + bytes.substr(0, bytes.size() - key.size())));
}

std::shared_ptr<const kernel::Kernel> opened(const fs::path& path) {
  void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) throw Error(fmt::format("cannot load the kernel: {}", dlerror()));
  const std::shared_ptr<void> library(handle, dlclose);
  const auto* functions = static_cast<const kernel::Kernel*>(dlsym(handle, "abax_kernel"));
  if (functions == nullptr) throw Error("the compiler's output is not a kernel");
  return {library, functions};
}

// One of a kernel's two libraries. It is loaded at once if the cache has it.
class Half {
 public:
  Half(const char* macro, const std::string& kernel_key, std::optional<fs::path> cache)
      : macro_(macro), key_(key_of(kernel_key, macro)), cache_(std::move(cache)) {
    if (!cache_ || !is_intact(entry(), key_)) return;
    std::error_code ignored;
    fs::last_write_time(entry(), fs::file_time_type::clock::now(), ignored);
    try {
      functions = opened(entry());
    } catch (const Error&) {
      if (fs::exists(entry(), ignored)) throw;  // else another program has just evicted it
    }
  }

  void build(const std::string& source, const Toolchain& toolchain) {
    const Scratch scratch(cache_);
    const fs::path text = scratch.path / "kernel.cpp", library = scratch.path / "kernel.so";
    append(text, fmt::format("#define {}\n{}", macro_, source));
    toolchain.build(text, library);
    append(library, digest(key_ + contents(library)));
    std::error_code ignored;
    fs::permissions(library, fs::perms::owner_all, ignored);
    functions = opened(library);
    // Renaming is atomic, so processes that race each publish a whole entry.
    if (cache_) fs::rename(library, entry(), ignored);
  }

  std::shared_ptr<const kernel::Kernel> functions;

 private:
  fs::path entry() const { return cache_.value_or("") / (key_ + ".so"); }

  const char* macro_;
  std::string key_;
  std::optional<fs::path> cache_;
};

}  // namespace

LoadedKernel native_kernel(const std::string& source, const Toolchain& toolchain,
                           const BuildRequest& request) {
  // The source holds the interface.
  const std::string key = key_of(toolchain.identity(), source);
  const auto [cache, fault] = request.use_cache ? opened_cache("kernels") : CacheFolder{};
  std::vector<Half> halves{{"ABAX_SOLO", key, cache}};
  if (request.batches) halves.emplace_back("ABAX_BATCH", key, cache);

  std::vector<std::future<void>> builds;
  for (Half& half : halves) {
    if (half.functions) continue;
    if (builds.empty()) {
      request.before_building();
      if (cache) make_room(*cache);
    }
    builds.push_back(std::async(std::launch::async, [&] { half.build(source, toolchain); }));
  }
  for (std::future<void>& build : builds) build.get();
  if (!builds.empty()) report_once(fault, request);

  const auto whole =
      std::make_shared<std::pair<kernel::Kernel, std::vector<Half>>>(*halves[0].functions, halves);
  whole->first.playouts = halves.back().functions->playouts;
  return {{whole, &whole->first}, builds.empty()};
}

std::shared_ptr<const kernel::Kernel> native_library(const std::string& source,
                                                     const Toolchain& toolchain, bool use_cache,
                                                     bool may_build) {
  const auto [cache, fault] = use_cache ? opened_cache("kernels") : CacheFolder{};
  Half whole("ABAX_WHOLE", key_of(toolchain.identity(), source), cache);
  if (!whole.functions && may_build) {
    if (cache) make_room(*cache);
    whole.build(source, toolchain);
  }
  return whole.functions;
}

}  // namespace abax::compiler
