#include "abax/base/cache.hpp"

#include <numeric>
#include <vector>

#include "../catch.hpp"
#include "abax/base/parallel.hpp"

TEST_CASE("a cache in memory makes a value once, until it is the least lately used") {
  abax::MemoryCache<std::string> cache(2);
  std::string made;
  for (const char* key : {"a", "b", "a", "c", "a", "b"}) {
    const auto make = [&] {
      made += key;
      return std::make_shared<std::string>(key);
    };
    CHECK(*cache.get(key, make) == key);
  }
  CHECK(made == "abcb");
}

TEST_CASE("parallel jobs share one making of a value, and end in their order") {
  abax::MemoryCache<int> cache(1);
  std::atomic<int> makings = 0;
  std::vector<int> ended, expected(100);
  std::iota(expected.begin(), expected.end(), 1);
  int started = 0;
  abax::run_jobs(3, [&]() -> abax::ParallelJob {
    if (started == 100) return {};
    return [&, number = started++](int /*worker*/) {
      const int one = *cache.get("one", [&] { return std::make_shared<int>(++makings); });
      return [&, sum = number + one] { ended.push_back(sum); };
    };
  });
  CHECK(ended == expected);
  CHECK(makings == 1);
}
