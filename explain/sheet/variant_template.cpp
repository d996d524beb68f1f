#include "abax/explain/sheet/variant_template.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "abax/grammar/load/description.hpp"

namespace abax {

std::string variant_template(const Rules& rules, const std::string& parent,
                             const std::string& title) {
  std::string quotable = printable(title);
  std::ranges::replace(quotable, '"', '\'');
  std::string text = fmt::format(
      "abax 1\ngame \"{}\"\nextends {}\n\n"
      "# State only what differs from the parent: take the # off a line below, and edit it.\n"
      "# Tag each change [attested KEY], [inferred KEY] or [design], and name your sources here.\n"
      "# source KEY \"Author, work and passage\"\n\n",
      quotable, parent);
  for (const Option& option : rules.options) {
    const bool changed = option.chosen != option.values[0].text;
    text += fmt::format("{}option {} = {}{}  # {}\n", changed ? "" : "# ", option.name,
                        option.chosen, changed ? "" : " [design]", option.allowed());
  }
  text +=
      "\n# Rules are replaced by name. `drop NAME` takes one out, and `after NAME add ...` puts "
      "one in.\n";
  std::set<std::string> seen;
  for (const Clause& clause : rules.clauses) {
    if (!clause.named || !clause.is_line() || !seen.insert(clause.name).second) continue;
    text += fmt::format("# replace {} {}: {} [design]\n",
                        clause.kind == Clause::Kind::result ? "result" : "rule", clause.name,
                        clause.wording);
  }
  return text +
         "\n# An example is a test of what you meant. `abax check` runs it.\n"
         "# example \"what it shows\" from \"BOARD x\" play MOVES expect \"BOARD\"\n";
}

}  // namespace abax
