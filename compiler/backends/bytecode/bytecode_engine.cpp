#include <atomic>

#include "abax/compiler/backends/back_ends.hpp"
#include "abax/compiler/backends/bytecode/assemble.hpp"
#include "abax/compiler/backends/bytecode/machine.hpp"
#include "abax/compiler/backends/hosted_kernel.hpp"

namespace abax::compiler {
namespace {

class BytecodeMachine {
 public:
  explicit BytecodeMachine(const ir::Module& module) : image_(bytecode::assemble(module)) {}

  // Threads share an engine, so each keeps registers of its own for the last few that it has run.
  u64* registers() const {
    struct File {
      std::uint64_t serial = 0;
      std::vector<u64> registers;
    };
    thread_local std::array<File, 8> files;
    if (files[0].serial != serial_) {
      const auto file = std::ranges::find(files.begin(), files.end() - 1, serial_, &File::serial);
      std::rotate(files.begin(), file, file + 1);
      if (files[0].serial != serial_) files[0] = {serial_, image_.registers};
    }
    return files[0].registers.data();
  }

  u64 call(ir::FunctionId id, u64* s, u64* list, const Past* past,
           std::initializer_list<u64> arguments = {}) const {
    const bytecode::Image::Function& function = image_.functions[id];
    std::ranges::copy(arguments, s + function.parameters);
    return bytecode::run(image_.code.data(), function.start, s, list, past);
  }

 private:
  static inline std::atomic<std::uint64_t> serials = 0;
  bytecode::Image image_;
  std::uint64_t serial_ = ++serials;  // unlike an address, it is never used again
};

}  // namespace

Built build_bytecode(Compilation& compilation, const BuildOptions& /*options*/) {
  return {hosted_engine<BytecodeMachine>(compilation), EngineOrigin::bytecode};
}

}  // namespace abax::compiler
