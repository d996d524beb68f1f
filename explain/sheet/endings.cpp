// Results: those that are the aim of the game, and all of them in the order of testing.

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <set>

#include "abax/explain/prose/second_person.hpp"
#include "abax/explain/sheet/writer.hpp"
#include "abax/grammar/load/description.hpp"

namespace abax::sheet {

namespace {

// What must all hold for a condition to hold, or to fail, each with the value that it must have.
void add_demands(const Expressions& core, Expr e, bool value,
                 std::set<std::pair<Expr, bool>>& all) {
  const Node& node = core[e];
  if (node.op == Op::negate) return add_demands(core, node.a, !value, all);
  if (!all.emplace(e, value).second || node.op != (value ? Op::both : Op::either)) return;
  add_demands(core, node.a, value, all);
  add_demands(core, node.b, value, all);
}

// Whether two conditions plainly cannot hold together, as when each asks for the higher score.
bool exclude_each_other(const Expressions& core, Expr one, Expr another) {
  std::set<std::pair<Expr, bool>> demands;
  add_demands(core, one, true, demands);
  add_demands(core, another, true, demands);
  std::set<std::pair<Expr, Expr>> less;
  for (const auto& [e, value] : demands) {
    if (demands.contains({e, !value})) return true;
    if (!value || core[e].op != Op::less) continue;
    if (less.contains({core[e].b, core[e].a})) return true;
    less.emplace(core[e].a, core[e].b);
  }
  return false;
}

}  // namespace

void SheetWriter::write_aim() {
  // What is won on the board, or by a feat, comes first, then what is won on a count when time runs
  // out.
  Clauses outright, on_a_count, others;
  for (const std::size_t phase : phases) {
    for (const Ending& ending : rules.stages[phase].endings) {
      if (rules.expressions[ending.winner].low >= rules.expressions.number_of(Player::nobody))
        continue;
      const Syntax& line = *rules.clauses[ending.clause].statement;
      const bool is_feat = line.find(Tag::a_side) != nullptr && line.find(Tag::wins) != nullptr;
      add_once(is_feat || reads_pieces(ending.condition) ? outright
               : reads_pieces(ending.winner)             ? on_a_count
                                                         : others,
               ending.clause);
    }
  }
  Clauses aims = outright.empty() ? others : outright;
  aims.insert(aims.end(), on_a_count.begin(), on_a_count.end());
  auto sentences = texts_from(aims, [&](std::size_t clause) { return of(clause); });
  // Endings that are judged alike need say so only after the last of them.
  for (std::size_t i = 0; i + 1 < sentences.size(); ++i) {
    std::vector<std::string> own = sentences_in(sentences[i]);
    if (own.size() < 2 || !sentences[i + 1].ends_with(" " + own.back())) continue;
    own.pop_back();
    sentences[i] = boost::join(own, " ");
  }
  if (has_exits() && !aims.empty() && !is_cooperative())
    sentences.push_back(
        say("The last {} left in play wins.", rules.teams.empty() ? "side" : "team"));
  section("Aim");
  paragraph("{}", aims.empty() ? say(rules.players() > 1 ? "No rule lets {either} side win."
                                                         : "No rule lets the player win.")
                               : boost::join(sentences, " "));
}

void SheetWriter::write_endings() {
  std::vector<Clauses> own(rules.phases);
  Clauses shared, two_sided;
  for (const std::size_t phase : phases) {
    const auto& endings = rules.stages[phase].endings;
    for (const Ending& ending : endings) {
      const bool everywhere =
          phases.size() > 1 && std::ranges::count(rules.description->results,
                                                  rules.clauses[ending.clause].statement) != 0;
      add_once(everywhere ? shared : own[phase], ending.clause);
      const Syntax& line = *rules.clauses[ending.clause].statement;
      const auto may_tie = [&](const Ending& twin) {
        return &twin != &ending && twin.clause == ending.clause &&
               ((line.find(Tag::loses) != nullptr && has_dropouts()) ||
                !exclude_each_other(rules.expressions, ending.condition, twin.condition));
      };
      if (line.find(Tag::a_side) != nullptr && std::ranges::any_of(endings, may_tie))
        add_once(two_sided, ending.clause);
    }
  }
  section("Endings");
  paragraph(
      "After every move{} the endings are tested in the order given, and the first that applies "
      "ends the game.{}",
      has_further_moves() ? ", even in the middle of a turn," : "",
      phases.size() > 1 ? " The move that ends a phase is judged by the next phase's endings."
                        : "");
  if (has_exits()) {
    paragraph(
        "A side that loses drops out: its turns are skipped, and its pieces stay on the board. {}",
        is_cooperative()      ? "If all drop out, the game is lost."
        : rules.teams.empty() ? "Play goes on until one side is left, which wins. A draw is shared "
                                "only by those who are still in play."
                              : "Play goes on until only one team has a side in play. That team "
                                "wins, even a partner who has dropped out.");
  }
  const auto tie = [&](std::size_t clause) -> std::string {
    if (std::ranges::count(two_sided, clause) == 0) return "";
    if (is_duel())
      return say("Should that hold for both sides, the win goes to {}.", side(Player::first));
    return rules.clauses[clause].statement->find(Tag::loses) != nullptr
               ? "Should that hold for several sides, they drop out one by one, beginning with the "
                 "one that is named last."
               : "Should that hold for several sides, the win goes to the one that is named first.";
  };
  const auto tell = [&](const Clauses& clauses) {
    for (const std::size_t clause : clauses) rule(clause, 1, tie(clause));
  };
  bool any_own = false;
  for (const std::size_t phase : phases) {
    if (own[phase].empty()) continue;
    any_own = true;
    if (phases.size() > 1) paragraph("In {} only:", phase_name(phase));
    tell(own[phase]);
  }
  if (!shared.empty()) {
    section("In all phases", 2);
    paragraph(any_own ? "These endings hold in every phase, and are tested after its own:"
                      : "These endings hold in every phase:");
    tell(shared);
  }
  for (const std::size_t clause : clauses_of(Clause::Kind::endless)) rule(clause);
}

}  // namespace abax::sheet
