#include "abax/explain/sheet/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "abax/explain/prose/names.hpp"
#include "abax/grammar/load/description.hpp"
#include "abax/interpreter/referee.hpp"

namespace abax::sheet {
namespace {

Position first_position(const Rules& rules) {
  const Referee referee(rules);
  Position position = referee.start();
  referee.settle(position);
  return position;
}

}  // namespace

Draft::Draft(const Rules& game)
    : rules(game),
      prose(game),
      start(first_position(game)),
      sheet{game.title, game.description->about, {}} {}

void Draft::section(const std::string& heading, int level) {
  sheet.sections.push_back({heading, level});
}

void Draft::paragraph(const std::string& text) { add(Paragraph{text}); }

void Draft::rule(std::size_t clause, int depth, const std::string& more) {
  std::string text = prose.of(clause);
  if (!more.empty()) text += text.empty() ? more : " " + more;
  if (text.empty()) return;
  if (std::ranges::count(told, clause) == 0) told.push_back(clause);
  add(Paragraph{text, depth > 0 ? label_of(clause) : "", depth});
}

std::vector<std::size_t> Draft::clauses_of(Clause::Kind kind) const {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < rules.clauses.size(); ++i) {
    if (rules.clauses[i].kind == kind && rules.clauses[i].active) found.push_back(i);
  }
  return found;
}

std::string Draft::label_of(std::size_t clause) const {
  const Clause& about = rules.clauses[clause];
  if (about.kind == Clause::Kind::setup)
    return about.name == "setup" ? "Set-up" : "Set-up: " + spaced(about.name);
  if (about.kind == Clause::Kind::endless) return "No limit to play";
  const bool declared = about.kind == Clause::Kind::board || about.kind == Clause::Kind::piece ||
                        about.kind == Clause::Kind::region;
  return about.named || declared ? capitalised(spaced(about.name)) : "";
}

bool Draft::reads_pieces(Expr expression) const {
  return rules.expressions.mentions(expression, [](const Node& node) {
    const Op op = node.op;
    return op == Op::kind || op == Op::owned || op == Op::empty || op == Op::stuck ||
           op == Op::local || op == Op::tally || op == Op::piles;
  });
}

bool Draft::has_further_moves() const {
  return std::ranges::any_of(phases(), [&](std::size_t phase) {
    const auto effects = rules.stages[phase].all_effects();
    return std::ranges::count(effects, Effect::Kind::proceed, &Effect::kind) != 0;
  });
}

std::vector<std::size_t> Draft::phases() const {
  const std::size_t first = rules.opening_throw ? 1 : start.turn.phase;
  std::vector<std::size_t> reached(rules.phases - first);
  std::iota(reached.begin(), reached.end(), first);
  return reached;
}

std::string Draft::phase_name(std::size_t phase) const {
  return fmt::format("the “{}” phase", spaced(rules.stages[phase].name));
}

}  // namespace abax::sheet
