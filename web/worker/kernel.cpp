// What a browser has in place of a C++ compiler: it compiles WebAssembly.
#include <emscripten.h>

#include "abax/compiler/backends/back_ends.hpp"
#include "abax/compiler/backends/cpp/built_in.hpp"
#include "abax/compiler/backends/cpp/toolchain.hpp"
#include "abax/compiler/backends/hosted_kernel.hpp"
#include "abax/compiler/backends/wasm/printer.hpp"

namespace abax::compiler {
namespace {

// Functions are named by their places in the program's table. False if the host forbids it.
// clang-format off
EM_JS(bool, link_module, (const char* bytes, int size, const void* imports, int import_count,
                          void* exports), {
  const host = {memory: wasmMemory};
  for (let i = 0; i < import_count; i++) host[i] = wasmTable.get(HEAPU32[imports / 4 + i]);
  try {
    const module = new WebAssembly.Module(HEAPU8.slice(bytes, bytes + size));
    Object.values(new WebAssembly.Instance(module, {host}).exports)
        .forEach((made, i) => { HEAPU32[exports / 4 + i] = addFunction(made); });
    return true;
  } catch (refusal) {
    return false;
  }
});
EM_JS(void, unlink_function, (int place), { removeFunction(place); });
EM_JS_DEPS(kernel, "$addFunction,$removeFunction");
// clang-format on

class WasmMachine {
 public:
  explicit WasmMachine(const ir::Module& module)
      : printed_(wasm::print(module)),
        functions_(module.functions.size()),
        registers_(module.shape.words + kernel::dice_generator + 1) {
    // In the order of `wasm::Import`.
    static constexpr std::array<u64 (*)(u64, u64), std::size_t(wasm::Import::count)> imports{
        nth_bit, [](u64 word, u64) { return scrambled(word); }, biased,
        [](u64 key, u64 past) { return reinterpret_cast<const Past*>(past)->times_seen(key); }};
    std::vector<Entry> entries(printed_.exports.size());
    const std::string bytes = std::move(printed_.bytes);
    if (!link_module(bytes.data(), bytes.size(), imports.data(), imports.size(), entries.data()))
      throw Error("this browser will not compile a kernel");
    for (std::size_t i = 0; i < entries.size(); ++i) functions_[printed_.exports[i]] = entries[i];
  }
  WasmMachine(const WasmMachine&) = delete;
  WasmMachine& operator=(const WasmMachine&) = delete;
  ~WasmMachine() {
    for (const Entry entry : functions_) {
      if (entry != nullptr) unlink_function(reinterpret_cast<int>(entry));
    }
  }

  // A worker has one thread.
  u64* registers() const { return registers_.data(); }

  u64 call(ir::FunctionId id, u64* s, u64* list, const Past* past,
           std::array<u64, wasm::fewest_words> arguments = {}) const {
    return functions_[id](s, list, past, arguments[0], arguments[1]);
  }

 private:
  using Entry = u64 (*)(u64*, u64*, const Past*, u64, u64);

  wasm::Printed printed_;
  std::vector<Entry> functions_;
  mutable std::vector<u64> registers_;
};

}  // namespace

Slicing slices_setting() { return Slicing::never; }
const kernel::Kernel* built_in_kernel(std::string_view /*digest*/) { return nullptr; }

Built build_native(Compilation& compilation, const BuildOptions& /*options*/) {
  return {hosted_engine<WasmMachine>(compilation), EngineOrigin::built};
}

}  // namespace abax::compiler
