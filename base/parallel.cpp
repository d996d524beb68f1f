#include "abax/base/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <optional>

#include "abax/base/system.hpp"

namespace abax {

int thread_count(int threads) {
  if (threads > 0) return threads;
  static const std::optional<int> quota = processor_quota();
  const int cores = tbb::info::default_concurrency();
  return std::min(cores, quota.value_or(cores));
}

void run_jobs(int threads, const std::function<ParallelJob()>& next) {
  using Ending = std::function<void()>;
  const auto deal = [&](tbb::flow_control& flow) {
    ParallelJob job = next();
    if (!job) flow.stop();
    return job;
  };
  const auto work = [](const ParallelJob& job) {
    return job(tbb::this_task_arena::current_thread_index());
  };
  const auto end = [](const Ending& ending) {
    if (ending) ending();
  };
  threads = thread_count(threads);
  // oneTBB would otherwise stop at the number of cores.
  std::optional<tbb::global_control> limit;
  if (threads > tbb::info::default_concurrency())
    limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute([&] {
    using enum tbb::filter_mode;
    tbb::parallel_pipeline(16 * threads,
                           tbb::make_filter<void, ParallelJob>(serial_in_order, deal) &
                               tbb::make_filter<ParallelJob, Ending>(parallel, work) &
                               tbb::make_filter<Ending, void>(serial_in_order, end));
  });
}

}  // namespace abax
