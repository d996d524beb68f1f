// The agent across the board: its training, and its moves.
#pragma once

#include "abax/agents/learn/weights_file.hpp"
#include "abax/api/front.hpp"

namespace abax::web {

// From the cache, or by training, of which it reports the part that is `learnt`.
std::shared_ptr<const learn::Learnt> trained(api::Front& front, const Game& game,
                                             const Training& training);

}  // namespace abax::web
