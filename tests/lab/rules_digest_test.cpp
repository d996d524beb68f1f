#include "abax/grammar/rules_digest.hpp"

#include <set>

#include "../catch.hpp"
#include "abax/grammar/load/description.hpp"

namespace abax {
namespace {

// It uses no library, so that only the language itself can change its digest.
constexpr std::string_view pinned = R"(abax 1
game "Pinned"
board 3 by 4
piece man shown as "x" and "o"
state moved: number
setup "o1o/3/3/x1x"
define ahead: path = (offset(0, 1) or offset(0, -1)) onto empty
phase play
  rule going: move friends along ahead
  rule taking: capture enemies and (to via offset(1, 0))
  set moved to moved + 1
  otherwise pass
  result long: draw when moved > 8
end
)";

Rules rules_with(const std::string& from = "", const std::string& to = "",
                 const std::vector<std::string>& evaluations = {}) {
  std::string text(pinned);
  text.replace(text.find(from), from.size(), to);
  return build_rules(describe({"pinned.game", text}), {}, evaluations);
}

TEST_CASE("the digest of rules never changes") {
  CHECK(rules_digest(rules_with()) == "c88e350326eb5795af12f79ff901de8e");
}

TEST_CASE("rewording keeps the digest") {
  const std::string digest = rules_digest(rules_with());
  CHECK(rules_digest(rules_with("\"Pinned\"", "\"Other\" # a remark")) == digest);
  CHECK(rules_digest(rules_with("rule going", "rule walking")) == digest);
  CHECK(rules_digest(rules_with("along ahead", "along ahead [design]")) == digest);
  CHECK(rules_digest(rules_with("setup", "region spare = a1 or b2\nsetup")) == digest);
}

TEST_CASE("each change of play changes the digest") {
  const std::vector<std::pair<std::string, std::string>> changes{
      {"", ""},
      {"o1o/3", "ooo/3"},
      {"moved: number", "moved: number for each side"},
      {"(0, -1)", "(1, -1)"},
      {"capture", "convert"},
      {"+ 1", "+ 2"},
      {"  otherwise pass\n", ""},
      {"long:", "tired:"},
      {"draw", "first wins"},
      {"> 8", "> 7"},
      {"otherwise pass", "pass"}};
  std::set<std::string> digests;
  for (const auto& [from, to] : changes) digests.insert(rules_digest(rules_with(from, to)));
  CHECK(digests.size() == changes.size());
}

TEST_CASE("evaluations count only where they are asked about") {
  const Rules plain = rules_with(), more = rules_with("", "", {"mobility"});
  CHECK(rules_digest(plain) == rules_digest(more));
  CHECK(rules_key(plain) != rules_key(more));
  CHECK(training_key(plain) == training_key(more));
}

}  // namespace
}  // namespace abax
