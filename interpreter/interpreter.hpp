#pragma once

#include <memory>

#include "abax/engine/engine.hpp"
#include "abax/grammar/rules/rules.hpp"

namespace abax {

// The reference engine: plain, and the one that the kernels must match.
std::unique_ptr<Engine> make_interpreter(std::shared_ptr<const Rules> rules);

}  // namespace abax
