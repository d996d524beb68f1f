// A trial numbers its cells and does not say how, so the usual ways are tried in turn.
#pragma once

#include "abax/records/replay/replay.hpp"

namespace abax {

// By the first numbering that agrees with all of the transcript, or else the one that does best.
Replay replay_by_sites(const std::shared_ptr<Ruleset>& rules, Transcript transcript);

}  // namespace abax
