// The agent across the board: its training, and its moves.
#pragma once

#include "abax/api/front.hpp"
#include "abax/lab/learn/weights_cache.hpp"

namespace abax::web {

// From the cache, or by training, of which it reports the part that is `learnt`.
learn::SharedLearnt trained(api::Front& front, const Game& game, const Training& training);

}  // namespace abax::web
