// `abax list` and `abax describe`
#include <fmt/format.h>

#include <utility>

#include "abax/api/description_json.hpp"
#include "abax/base/text.hpp"
#include "abax/cli/commands.hpp"
#include "abax/cli/output.hpp"
#include "abax/explain/prose/evidence_text.hpp"
#include "abax/explain/prose/prose.hpp"
#include "abax/explain/sheet/rule_sheet.hpp"
#include "abax/grammar/load/catalogue.hpp"
#include "abax/grammar/load/description.hpp"
#include "abax/grammar/notation.hpp"
#include "abax/lab/json.hpp"

namespace abax::cli {
namespace {

struct DescribeArguments : CommonArguments {
  std::string game;
  bool markdown = false, html = false;
};

int list(const CommonArguments& arguments) {
  std::vector<Row> rows{{"name", "title", "about"}};
  for (const std::string& name : shipped_games()) {
    const auto game = abax::describe(read_source(shipped_game(name)));
    rows.push_back({name, game->title, game->about});
    if (arguments.json) {
      fmt::print("{}\n", line_of({{"name", name}, {"title", game->title}, {"about", game->about}}));
    }
  }
  if (!arguments.json) print_table(rows, "lll");
  return 0;
}

// A heading, and under it a text broken at spaces to fit a terminal.
void print_entry(const std::string& heading, const std::string& text) {
  constexpr std::size_t width = 92;
  fmt::print("{}\n", printable(heading, heading.size()));
  std::string line;
  for (const std::string& word : words_in(printable(text, text.size()))) {
    if (!line.empty() && character_count(line) + character_count(word) >= width) {
      fmt::print("   {}\n", std::exchange(line, ""));
    }
    line.append(" ").append(word);
  }
  if (!line.empty()) fmt::print("   {}\n", line);
}

// "[attested: pollux 9.98, ovid; ancient text]"
std::string tag_text(const Rules& rules, const Evidence& evidence) {
  std::string text = standing_text(rules, evidence);
  for (std::size_t i = 0; i < evidence.sources.size(); ++i) {
    text.append(i == 0 ? ": " : ", ").append(evidence.sources[i]);
    if (i < evidence.places.size() && !evidence.places[i].empty())
      text.append(" ").append(evidence.places[i]);
  }
  const std::vector<std::string> kinds = source_kinds_of(rules, evidence);
  return fmt::format("[{}{}{}]", text, kinds.empty() ? "" : "; ", fmt::join(kinds, ", "));
}

void print_description(const Rules& rules) {
  const Description& description = *rules.description;
  const Prose prose(rules);
  fmt::print("{}\n", printable(rules.title));
  if (!description.about.empty()) fmt::print("{}\n", printable(description.about, 1000));
  if (!description.parent.empty())
    fmt::print("Its file reuses the rules of {}.\n", printable(description.parent));

  if (!rules.options.empty()) fmt::print("\nOPTIONS\n");
  for (const Option& option : rules.options) {
    print_entry(
        fmt::format("{} = {}  {}", option.name, option.chosen, tag_text(rules, option.evidence())),
        fmt::format("{} (It takes {}.)", prose.of(option), option.allowed()));
  }
  fmt::print("\nRULES\n");
  for (std::size_t i = 0; i < rules.clauses.size(); ++i) {
    const Clause& clause = rules.clauses[i];
    if (!clause.listed) continue;
    print_entry(fmt::format("{}{}  {}", clause.name, clause.active ? "" : " (off)",
                            tag_text(rules, clause.evidence)),
                clause.active ? prose.of(i) : "");
  }
  const std::vector<Source> sources = cited_sources(rules, Cited::anywhere);
  if (!sources.empty()) fmt::print("\nSOURCES\n");
  for (const Source& source : sources) print_entry(source.key, source_text(source));
}

int describe(const DescribeArguments& arguments) {
  const Rules rules = load_rules(arguments.game, arguments.parsed_settings());
  if (arguments.json) {
    fmt::print("{}\n", line_of(description_json(rules)));
  } else if (arguments.markdown || arguments.html) {
    fmt::print("{}", arguments.html ? rule_sheet_html(rules) : rule_sheet(rules));
  } else {
    print_description(rules);
  }
  return 0;
}

}  // namespace

void add_list(Command& abax) {
  auto [command, own] = abax.add("list", list, "List the shipped games");
  command.common(own);
}

void add_describe(Command& abax) {
  auto [command, own] =
      abax.add("describe", describe, "Show a game's options and rules, with their evidence");
  command.game(own.game).common(own);
  command.flag("--markdown", own.markdown, "Write a rule sheet in Markdown");
  command.flag("--html", own.html, "Write a rule sheet as a page to print")
      .excludes("--markdown")
      .excludes("--json");
}

}  // namespace abax::cli
