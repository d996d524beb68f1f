// The routes that take time: they report progress, and stop when the page stops listening.
#pragma once

#include "abax/lab/learn/weights_cache.hpp"
#include "abax/web/server/game_cache.hpp"

namespace abax::web {

using Report = std::function<void(const Json&)>;
using Job = std::function<Json(const Interruption&, const Report&)>;

// Each checks its request before the job starts.
Job move_job(const Request& request, GameCache& games);
Job learn_job(const Request& request, GameCache& games);
Job trial_job(const Request& request, GameCache& games);
Job speed_job(const Request& request, GameCache& games);
Job solve_job(const Request& request, GameCache& games);
Job diff_job(const Request& request, GameCache& games);

// From the cache, or by training, of which it reports the part that is `learnt`.
learn::SharedLearnt trained(const Game& game, const Training& training, const Interruption& stop,
                            const Report& report);

}  // namespace abax::web
