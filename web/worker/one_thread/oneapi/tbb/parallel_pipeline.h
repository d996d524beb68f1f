// As much of oneTBB as matches use, for a worker, which has one thread.
#pragma once

#include <cstddef>
#include <utility>

namespace tbb {

enum class filter_mode { serial_in_order, parallel };

struct flow_control {
  bool stopped = false;
  void stop() { stopped = true; }
};

template <class Body>
struct filter {
  Body body;
};

template <class In, class Out, class Body>
filter<Body> make_filter(filter_mode /*mode*/, Body body) {
  return {body};
}

// A chain is itself a first filter. What comes with a stop goes no further.
template <class First, class Next>
auto operator&(filter<First> first, filter<Next> next) {
  auto chain = [=](flow_control& flow) {
    auto item = first.body(flow);
    using Out = decltype(next.body(std::move(item)));
    return flow.stopped ? Out() : next.body(std::move(item));
  };
  return filter<decltype(chain)>{chain};
}

template <class Chain>
void parallel_pipeline(std::size_t /*tokens*/, filter<Chain> chain) {
  for (flow_control flow; !flow.stopped;) chain.body(flow);
}

}  // namespace tbb
