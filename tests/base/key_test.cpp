#include "abax/base/key.hpp"

#include <map>

#include "../catch.hpp"

using namespace abax;

// These are version 5 UUIDs in the OID name space, as Python's `uuid.uuid5` also gives them.
TEST_CASE("digests, on which stores and study seeds depend, keep their values") {
  CHECK(digest("") == "0a68eb57c88a5f349e9d27f85e68af4f");
  CHECK(digest("abax") == "8e96d857d3ab505298b4252f2153d1ce");
  CHECK(digest_of("a", "bax") == "760600a9b9b05594be2375c8fe2853a0");
  CHECK(digest_of(std::map<std::string, std::string>{{"a", "bax"}}) == digest("1:a3:bax"));
  CHECK(key_of("a", std::vector{1, 2}) == digest("1:a [1 2 ]"));
}
