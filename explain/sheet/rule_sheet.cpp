#include "abax/explain/sheet/rule_sheet.hpp"

#include "abax/explain/sheet/writer.hpp"

namespace abax {
namespace {

void write_instructions(sheet::Draft& draft) {
  write_aim(draft);
  write_equipment(draft);
  write_setup(draft);
  write_turns_and_captures(draft);
  write_endings(draft);
  write_notation(draft);
}

sheet::Sheet whole_sheet(const Rules& rules) {
  sheet::Draft draft(rules);
  write_instructions(draft);
  write_examples(draft);
  write_evidence(draft);
  return std::move(draft.sheet);
}

}  // namespace

std::string rule_sheet(const Rules& rules) { return markdown(whole_sheet(rules)); }

std::string rule_sheet_html(const Rules& rules) { return html(whole_sheet(rules)); }

std::vector<Instructions> instructions(const Rules& rules) {
  sheet::Draft draft(rules);
  write_instructions(draft);
  std::vector<Instructions> parts;
  for (const sheet::Section& section : draft.sheet.sections) {
    // A part's first paragraph says what the part is about, so it needs no heading.
    if (section.level == 1) parts.push_back({section.heading, {}});
    for (const auto& block : section.blocks) {
      if (const auto* paragraph = std::get_if<sheet::Paragraph>(&block))
        parts.back().paragraphs.push_back(paragraph->text);
    }
  }
  return parts;
}

std::vector<std::string> how_to_play(const Rules& rules) {
  std::vector<std::string> paragraphs;
  for (const Instructions& part : instructions(rules))
    paragraphs.insert(paragraphs.end(), part.paragraphs.begin(), part.paragraphs.end());
  return paragraphs;
}

}  // namespace abax
