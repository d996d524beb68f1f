// Chooses between lanes and bit slices. Both give the same games, so the clock may decide.
#pragma once

#include <memory>

#include "abax/compiler/backends/sliced/batch_player.hpp"
#include "abax/grammar/rules/rules.hpp"

namespace abax::compiler::sliced {

// None if slices are switched off.
std::unique_ptr<BatchPlayer> make_batch_player(std::shared_ptr<const Rules> rules, bool use_cache);

}  // namespace abax::compiler::sliced
