// The memory behind a kernel's record of earlier positions.
#pragma once

#include "abax/compiler/runtime/abi.hpp"
#include "abax/engine/state.hpp"

namespace abax::compiler {

// For a game that goes on for at most `plies`. It may read `history`, and lasts until this thread
// asks again.
kernel::Past* past_of(const History& history, std::size_t plies);
// The same, and then the others that `kernel::Batch` needs.
kernel::Past* const* pasts_for_batch(const History& history, std::size_t plies);

}  // namespace abax::compiler
