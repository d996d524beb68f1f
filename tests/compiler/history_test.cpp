// The two records of earlier positions, against a plain count.
#include <map>

#include "../catch.hpp"
#include "abax/compiler/backends/pasts.hpp"

namespace abax {

TEST_CASE("long histories that branch count their own positions alone") {
  struct Line {
    History history;
    std::map<std::uint64_t, int> counts;
  };
  Random random(1);
  std::vector<Line> lines(1);
  for (int round = 0; round < 12; ++round) {
    Line line = lines[random.below(lines.size())];
    for (std::size_t left = 100 + random.below(1500); left > 0; --left) {
      const std::uint64_t key = scrambled(random.below(3000));
      REQUIRE(line.history.add(key) == ++line.counts[key]);
    }
    lines.push_back(line);
  }
  for (Line& line : lines) {
    // A short playout asks the history, and a long one copies it.
    kernel::Past& past = *compiler::past_of(line.history, random.chance(0.5) ? 0 : 100'000);
    for (int i = 0; i < 2000; ++i) {
      const std::uint64_t key = scrambled(random.below(3000));
      REQUIRE(static_cast<int>(past.add(key)) == ++line.counts[key]);
    }
  }
}

}  // namespace abax
