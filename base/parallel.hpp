// The one parallel loop.
#pragma once

#include <functional>

namespace abax {

// `threads`, or for 0 the number of cores, within any quota that a container sets.
int thread_count(int threads);

// Does its work, and returns what is to be done with the result, if anything. `worker` is below
// `thread_count`, and differs among the jobs that are running.
using ParallelJob = std::function<std::function<void()>(int worker)>;

// Runs the jobs that `next` gives, until it gives none. The calls of `next` come one at a time, and
// so do those of what the jobs return, in the order of the jobs. An exception ends the loop.
void run_jobs(int threads, const std::function<ParallelJob()>& next);

}  // namespace abax
