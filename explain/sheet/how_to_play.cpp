// The rule sheet for someone who has the board in front of them.
#include "abax/explain/prose/second_person.hpp"
#include "abax/explain/sheet/rule_sheet.hpp"
#include "abax/explain/sheet/writer.hpp"

namespace abax {
namespace {

using sheet::Paragraph;

std::vector<const Paragraph*> paragraphs_of(const sheet::Section& section) {
  std::vector<const Paragraph*> found;
  for (const auto& block : section.blocks) {
    if (const auto* paragraph = std::get_if<Paragraph>(&block)) found.push_back(paragraph);
  }
  return found;
}

std::vector<Instructions> whole_of(const sheet::Sheet& sheet) {
  std::vector<Instructions> parts;
  for (const sheet::Section& section : sheet.sections) {
    // A part's first paragraph says what the part is about, so it needs no heading.
    if (section.level == 1) parts.push_back({section.heading, {}});
    for (const Paragraph* paragraph : paragraphs_of(section))
      parts.back().paragraphs.push_back(paragraph->text);
  }
  return parts;
}

// The rules' own sentences, without the conventions, the odds, the order of tests and the notation.
std::vector<Instructions> short_of(const sheet::SheetWriter& writer) {
  const Rules& rules = writer.rules;
  std::vector<Instructions> parts{
      {"Winning and losing", {addressed(paragraphs_of(writer.sheet.sections[0])[0]->text)}}};
  std::size_t phases = 0;
  for (const sheet::Section& section : writer.sheet.sections) {
    Instructions part{section.heading == "Turns" ? "On your turn" : section.heading, {}};
    std::string until;
    for (const Paragraph* paragraph : paragraphs_of(section)) {
      if (!paragraph->clause) continue;
      const Clause& clause = rules.clauses[*paragraph->clause];
      const std::string said = writer.of(*paragraph->clause);
      if (clause.kind == Clause::Kind::phase && writer.phases.size() > 1) {
        part.heading = phases++ == 0 ? "At first" : "Then";
        constexpr std::string_view lasts = " phase lasts until, between turns, ";
        if (const std::size_t at = said.find(lasts); at != said.npos)
          until = "This goes on until " + said.substr(at + lasts.size());
        else if (clause.statement->find(Tag::says) != nullptr)
          until = said;
      } else if (clause.is_line() && clause.kind != Clause::Kind::result && !said.empty() &&
                 std::ranges::count(part.paragraphs, addressed(said)) == 0) {
        part.paragraphs.push_back(addressed(said));
      }
    }
    if (!until.empty()) part.paragraphs.push_back(addressed(until));
    if (!part.paragraphs.empty()) parts.push_back(std::move(part));
  }
  return parts;
}

}  // namespace

HowToPlay how_to_play(const Rules& rules) {
  const sheet::SheetWriter writer(rules, false);
  return {whole_of(writer.sheet), short_of(writer)};
}

}  // namespace abax
