// The ways to turn a game's IR into an engine. All of them give the same games from one seed.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "abax/compiler/compilation.hpp"
#include "abax/compiler/runtime/abi.hpp"
#include "abax/engine/engine.hpp"

namespace abax::compiler {

struct BuildOptions {
  bool batches = true, use_cache = true;
  bool in_good_time = false;  // refuse a build that would be slow
  // The kernel that was compiled into the program from source with this digest, or null.
  const kernel::Kernel* (*built_in)(std::string_view digest) = nullptr;
  std::function<void(const std::string&)> notice = [](const std::string&) {};
};

struct Built {
  std::unique_ptr<Engine> engine;
  EngineOrigin origin;
};

// Each throws an `Error` that says why it cannot serve.
Built build_native(Compilation& compilation, const BuildOptions& options);
Built build_bytecode(Compilation& compilation, const BuildOptions& options);

}  // namespace abax::compiler
