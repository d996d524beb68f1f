#include "abax/explain/prose/evidence_text.hpp"

#include <fmt/format.h>

#include "abax/explain/prose/english.hpp"
#include "abax/grammar/load/description.hpp"

namespace abax {
namespace {

std::string title_of(const Rules& rules, const std::string& name) {
  for (const auto& generation : rules.description->generations) {
    const Syntax* title = generation.file->find(Tag::game);
    if (generation.name == name && title != nullptr) return (*title)[0].text;
  }
  return name;
}

}  // namespace

std::string standing_text(const Rules& rules, const Evidence& evidence) {
  if (evidence.borrowed_from.empty()) return evidence.strength;
  return fmt::format("borrowed from {} ({} there)", title_of(rules, evidence.borrowed_from),
                     evidence.strength);
}

std::string source_text(const Source& source) {
  std::vector<std::string> details;
  if (!source.kind.empty()) details.push_back(source.kind);
  if (!source.year.empty()) details.push_back(source.year);
  if (source.first_hand)
    details.emplace_back(*source.first_hand ? "read at first hand" : "read at second hand");
  std::string text = source.citation.ends_with('.') ? source.citation : source.citation + ".";
  if (!details.empty())
    text += fmt::format(" {}.", capitalised(fmt::to_string(fmt::join(details, ", "))));
  if (!source.quotation.empty()) text += fmt::format(" “{}”", source.quotation);
  return text;
}

}  // namespace abax
