// The evidence table and the bibliography.
#include <fmt/format.h>

#include <algorithm>

#include "abax/explain/prose/evidence_text.hpp"
#include "abax/explain/sheet/writer.hpp"

namespace abax::sheet {
namespace {

// A citation starts with its author or its subject. The bibliography has the rest.
std::string short_form(const std::string& citation) {
  constexpr std::size_t longest = 44;
  std::string start = citation.substr(0, citation.find_first_of(",;:("));
  if (start.size() <= longest) return start;
  const std::size_t space = start.rfind(' ', longest);
  return space == std::string::npos ? "" : start.substr(0, space) + " …";
}

class Tables {
 public:
  explicit Tables(const Rules& rules)
      : rules_(rules), known_(cited_sources(rules, Cited::anywhere)) {}

  std::vector<std::string> row(const std::string& subject, const Evidence& evidence) {
    std::vector<std::string> references;
    references.reserve(evidence.sources.size());
    for (std::size_t i = 0; i < evidence.sources.size(); ++i) {
      const auto source = std::ranges::find(known_, evidence.sources[i], &Source::key);
      if (source == known_.end()) continue;
      const std::string place = i < evidence.places.size() ? evidence.places[i] : "";
      references.push_back(fmt::format("{} ({}){}{}", short_form(source->citation),
                                       number_of(*source), place.empty() ? "" : ", ", place));
    }
    return {subject, standing_text(rules_, evidence),
            fmt::to_string(fmt::join(source_kinds_of(rules_, evidence), "; ")),
            fmt::to_string(fmt::join(references, "; "))};
  }

  std::vector<Source> cited;  // in the order of their numbers

 private:
  std::size_t number_of(const Source& source) {
    if (std::ranges::count(cited, source.key, &Source::key) == 0) cited.push_back(source);
    return std::ranges::find(cited, source.key, &Source::key) - cited.begin() + 1;
  }

  const Rules& rules_;
  std::vector<Source> known_;
};

}  // namespace

void write_evidence(Draft& draft) {
  const Rules& rules = draft.rules;
  Tables tables(rules);
  Table of_rules{{"Rule", "Evidence", "Kind of source", "Sources"}};
  Table of_options{{"Choice", "Evidence", "Kind of source", "Sources"}};
  std::vector<std::size_t> clauses = draft.told;
  for (const std::size_t definition : draft.clauses_of(Clause::Kind::definition))
    clauses.push_back(definition);
  bool borrows = false;
  for (const std::size_t clause : clauses) {
    if (!rules.clauses[clause].listed) continue;
    const Evidence& evidence = rules.clauses[clause].evidence;
    const std::string label = draft.label_of(clause);
    of_rules.push_back(tables.row(label.empty() ? draft.prose.of(clause) : label, evidence));
    borrows = borrows || !evidence.borrowed_from.empty();
  }
  for (const Option& option : rules.options) {
    of_options.push_back(tables.row(draft.prose.of(option), option.evidence()));
    borrows = borrows || !option.evidence().borrowed_from.empty();
  }

  draft.section("Evidence");
  draft.paragraph(fmt::format(
      "A rule is attested if a source states it, inferred if it follows from sources or from a "
      "reconstruction, and design if it fills a gap.{}",
      borrows ? " A borrowed rule is taken from another game. Its sources speak of that game, and "
                "it is no sign that one came from the other."
              : ""));
  draft.add(of_rules);
  if (!rules.options.empty()) {
    draft.paragraph("Where the rules can be played in more than one way, this sheet has these:");
    draft.add(of_options);
  }
  if (tables.cited.empty()) return;
  draft.section("Sources");
  for (std::size_t i = 0; i < tables.cited.size(); ++i)
    draft.paragraph(fmt::format("({}) {}", i + 1, source_text(tables.cited[i])));
}

}  // namespace abax::sheet
