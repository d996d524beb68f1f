#include "abax/study/run/costs.hpp"

#include <algorithm>
#include <set>

#include "abax/base/key.hpp"
#include "abax/base/stopwatch.hpp"
#include "abax/compiler/compilation.hpp"

namespace abax::study {
namespace {

// Empty if the rules are too large to have one.
std::string kernel_of(const PlaySpec& spec) {
  try {
    return digest(compiler::Compilation(std::make_shared<const Rules>(spec.rules())).source().text);
  } catch (const Error&) {
    return "";
  }
}

double seconds_for(const Costs::Cost& cost) {
  return cost.timed > 0 ? std::max(0.0, cost.left) * cost.seconds / cost.timed : 0;
}

}  // namespace

void Costs::charge(Cost& cost, double amount, double seconds) {
  cost = {cost.left - amount, cost.timed + amount, cost.seconds + seconds};
  spent_ += seconds;
}

void Costs::expect_loads(std::size_t loads, const std::vector<const PlaySpec*>& loaded,
                         std::vector<const PlaySpec*> coming) {
  constexpr std::size_t most_sampled = 48;
  loading.left = static_cast<double>(loads);
  building.left = 0;
  if (building.timed == 0 || coming.empty()) return;
  const auto all = static_cast<double>(coming.size());
  Random(1).shuffle(std::span(coming));
  coming.resize(std::min(coming.size(), most_sampled));
  const auto sampled = static_cast<double>(coming.size());
  const Stopwatch clock;
  std::map<std::string, int> times;
  for (const PlaySpec* spec : coming) ++times[kernel_of(*spec)];
  // That is most of what loading a kernel from the cache takes.
  loading = {loading.left, loading.timed + sampled, loading.seconds + clock.seconds()};
  for (std::size_t i = 0; i < std::min(loaded.size(), most_sampled); ++i)
    times.erase(kernel_of(*loaded[i]));
  const auto seen = [&](int count) {
    return static_cast<double>(
        std::ranges::count_if(times, [&](const auto& kernel) { return kernel.second == count; }));
  };
  // The kernels not sampled: at the rate of those seen once, up to Chao's estimate of how many
  // exist.
  double unseen = seen(1) / sampled * (all - sampled);
  if (seen(2) > 0) unseen = std::min(unseen, seen(1) * seen(1) / (2 * seen(2)));
  building.left = static_cast<double>(times.size()) + unseen;
  loading.left -= building.left;
}

double Costs::seconds_left() const {
  double seconds = seconds_for(building) + seconds_for(loading) + seconds_for(training);
  for (const auto& [workload, cost] : playing) seconds += seconds_for(cost);
  return seconds;
}

}  // namespace abax::study
