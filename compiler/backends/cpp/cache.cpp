#include "abax/compiler/backends/cpp/cache.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <atomic>
#include <cstdlib>
#include <fstream>
#include <future>

#include "abax/base/cache.hpp"
#include "abax/base/diagnostic.hpp"
#include "abax/base/files.hpp"
#include "abax/base/key.hpp"

namespace abax::compiler {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view scratch_prefix = "abax-build-";

// Removes what killed builds left behind, and any entries past the limit.
void make_room(const DiskCache& cache) {
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::days(2);
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(cache.folder(), ignored)) {
    if (entry.path().filename().string().starts_with(scratch_prefix) &&
        entry.last_write_time(ignored) < long_ago) {
      fs::remove_all(entry, ignored);
    }
  }
  cache.make_room();
}

// A private folder for one build, beside the cache's entries if it can be.
class Scratch {
 public:
  explicit Scratch(const DiskCache& cache) {
    std::error_code ignored;
    for (const fs::path& parent : {cache.folder(), fs::temp_directory_path(ignored)}) {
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

void append(const fs::path& path, const std::string& bytes) {
  std::ofstream file(path, std::ios::binary | std::ios::app);
  if (!(file << bytes << std::flush)) throw Error(fmt::format("cannot write {}", path.string()));
}

// An entry ends with the digest of its key and code, so a damaged or misplaced one never runs.
bool is_intact(const std::string& bytes, const std::string& key) {
  return bytes.size() > key.size() &&
         bytes.ends_with(digest(key + bytes.substr(0, bytes.size() - key.size())));
}

DiskCache kernel_cache(bool used) { return used ? DiskCache("kernels", ".so") : DiskCache(); }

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
  Half(const char* macro, const std::string& kernel_key, DiskCache cache)
      : macro_(macro), key_(key_of(kernel_key, macro)), cache_(std::move(cache)) {
    if (!is_private(entry()) || !is_intact(cache_.read(key_), key_)) return;
    try {
      functions = opened(entry());
    } catch (const Error&) {
      // Another program may have just evicted it.
      if (std::error_code ignored; fs::exists(entry(), ignored)) throw;
    }
  }

  void build(const std::string& source, const Toolchain& toolchain) {
    const Scratch scratch(cache_);
    const fs::path text = scratch.path / "kernel.cpp", library = scratch.path / "kernel.so";
    append(text, fmt::format("#define {}\n{}", macro_, source));
    toolchain.build(text, library);
    append(library, digest(key_ + bytes_of(library)));
    std::error_code ignored;
    fs::permissions(library, fs::perms::owner_all, ignored);
    functions = opened(library);
    // Renaming is atomic, so processes that race each publish a whole entry.
    fs::rename(library, entry(), ignored);
  }

  std::shared_ptr<const kernel::Kernel> functions;

 private:
  fs::path entry() const { return cache_.path_of(key_); }

  const char* macro_;
  std::string key_;
  DiskCache cache_;
};

}  // namespace

LoadedKernel native_kernel(const std::string& source, const Toolchain& toolchain,
                           const BuildRequest& request) {
  // The source holds the interface.
  const std::string key = key_of(toolchain.identity(), source);
  const DiskCache cache = kernel_cache(request.use_cache);
  std::vector<Half> halves{{"ABAX_SOLO", key, cache}};
  if (request.batches) halves.emplace_back("ABAX_BATCH", key, cache);

  std::vector<std::future<void>> builds;
  for (Half& half : halves) {
    if (half.functions) continue;
    if (builds.empty()) {
      request.before_building();
      make_room(cache);
    }
    builds.push_back(std::async(std::launch::async, [&] { half.build(source, toolchain); }));
  }
  for (std::future<void>& build : builds) build.get();
  static std::atomic_flag reported;
  if (!builds.empty() && !cache.fault().empty() && request.notice && !reported.test_and_set())
    request.notice("kernels will be built again next time, " + cache.fault());

  const auto whole =
      std::make_shared<std::pair<kernel::Kernel, std::vector<Half>>>(*halves[0].functions, halves);
  whole->first.playouts = halves.back().functions->playouts;
  return {{whole, &whole->first}, builds.empty()};
}

std::shared_ptr<const kernel::Kernel> native_library(const std::string& source,
                                                     const Toolchain& toolchain, bool use_cache,
                                                     bool may_build) {
  const DiskCache cache = kernel_cache(use_cache);
  Half whole("ABAX_WHOLE", key_of(toolchain.identity(), source), cache);
  if (!whole.functions && may_build) {
    make_room(cache);
    whole.build(source, toolchain);
  }
  return whole.functions;
}

}  // namespace abax::compiler
