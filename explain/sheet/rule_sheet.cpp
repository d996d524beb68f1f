#include "abax/explain/sheet/rule_sheet.hpp"

#include <algorithm>

#include "abax/explain/check/check.hpp"
#include "abax/explain/sheet/writer.hpp"
#include "abax/grammar/load/description.hpp"
#include "abax/interpreter/referee.hpp"

namespace abax {
namespace sheet {

SheetWriter::SheetWriter(const Rules& game, bool whole)
    : Prose(game),
      rules(game),
      start(Referee(game).start()),
      sheet{game.title, game.description->about, {}} {
  Referee(game).settle(start);
  for (const std::size_t phase :
       reachable_phases(rules, rules.opening_throw ? 1 : start.turn.phase)) {
    if (phase > 0 || !rules.opening_throw) phases.push_back(phase);
  }
  write_aim();
  write_equipment();
  write_setup();
  write_turns_and_captures();
  write_endings();
  write_notation();
  if (!whole) return;
  write_examples();
  write_evidence();
}

void SheetWriter::rule(std::size_t clause, int depth, const std::string& more) {
  std::string text = of(clause);
  if (!more.empty()) text += text.empty() ? more : " " + more;
  if (text.empty()) return;
  add_once(told_, clause);
  add(Paragraph{text, depth > 0 ? label_of(clause) : "", depth, clause});
}

Clauses SheetWriter::clauses_of(Clause::Kind kind) const {
  Clauses found;
  for (std::size_t i = 0; i < rules.clauses.size(); ++i) {
    if (rules.clauses[i].kind == kind && rules.clauses[i].active) found.push_back(i);
  }
  return found;
}

std::string SheetWriter::label_of(std::size_t clause) const {
  const Clause& about = rules.clauses[clause];
  if (about.kind == Clause::Kind::setup)
    return about.name == "setup" ? "Set-up" : "Set-up: " + spaced(about.name);
  if (about.kind == Clause::Kind::endless) return "No limit to play";
  if (about.kind == Clause::Kind::players) return capitalised(about.name);
  return about.named || about.kind <= Clause::Kind::region ? capitalised(spaced(about.name)) : "";
}

bool SheetWriter::reads_pieces(Expr expression) const {
  return rules.expressions.mentions(expression, [](const Node& node) {
    const Op op = node.op;
    return op == Op::kind || op == Op::owned || op == Op::empty || op == Op::stuck ||
           op == Op::local || op == Op::tally || op == Op::piles || op == Op::numbers ||
           op == Op::numbered;
  });
}

bool SheetWriter::has_further_moves() const {
  return std::ranges::any_of(
      phases, [&](std::size_t phase) { return rules.stages[phase].has(Effect::Kind::proceed); });
}

bool SheetWriter::has_exits() const {
  return std::ranges::any_of(phases,
                             [&](std::size_t phase) { return !rules.stages[phase].exits.empty(); });
}

}  // namespace sheet

std::string rule_sheet(const Rules& rules) {
  return markdown(sheet::SheetWriter(rules, true).sheet);
}

std::string rule_sheet_html(const Rules& rules) {
  return html(sheet::SheetWriter(rules, true).sheet);
}

}  // namespace abax
