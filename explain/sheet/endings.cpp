// Results: those that are the aim of the game, and all of them in the order of testing.
#include <fmt/format.h>

#include <algorithm>

#include "abax/explain/sheet/writer.hpp"
#include "abax/grammar/load/description.hpp"

namespace abax::sheet {
namespace {

using Clauses = std::vector<std::size_t>;

void add_once(Clauses& clauses, std::size_t clause) {
  if (std::ranges::count(clauses, clause) == 0) clauses.push_back(clause);
}

bool can_be_won(const Expressions& core, const Ending& ending) {
  return !core.is_constant(ending.winner) ||
         static_cast<Player>(core[ending.winner].value) != Player::nobody;
}

}  // namespace

void write_aim(Draft& draft) {
  // What is won on the board comes first, then what is won on a count when time runs out.
  Clauses outright, on_a_count, others;
  for (const std::size_t phase : draft.phases()) {
    for (const Ending& ending : draft.rules.stages[phase].endings) {
      if (!can_be_won(draft.rules.expressions, ending)) continue;
      add_once(draft.reads_pieces(ending.condition) ? outright
               : draft.reads_pieces(ending.winner)  ? on_a_count
                                                    : others,
               ending.clause);
    }
  }
  Clauses wins = outright.empty() ? others : outright;
  wins.insert(wins.end(), on_a_count.begin(), on_a_count.end());
  std::vector<std::string> sentences;
  sentences.reserve(wins.size());
  for (const std::size_t clause : wins) sentences.push_back(draft.prose.of(clause));
  draft.section("Aim");
  draft.paragraph(wins.empty() ? "No rule lets either side win."
                               : fmt::to_string(fmt::join(sentences, " ")));
}

void write_endings(Draft& draft) {
  const Rules& rules = draft.rules;
  const std::vector<std::size_t> phases = draft.phases();
  std::vector<Clauses> own(rules.phases);
  Clauses shared, two_sided;
  for (const std::size_t phase : phases) {
    const auto& endings = rules.stages[phase].endings;
    for (const Ending& ending : endings) {
      const bool everywhere =
          phases.size() > 1 && std::ranges::count(rules.description->results,
                                                  rules.clauses[ending.clause].statement) != 0;
      add_once(everywhere ? shared : own[phase], ending.clause);
      if (std::ranges::count(endings, ending.clause, &Ending::clause) > 1)
        add_once(two_sided, ending.clause);
    }
  }
  draft.section("Endings");
  draft.paragraph(fmt::format(
      "After every move{} the endings are tested in the order given, and the first that applies "
      "ends the game.{}",
      draft.has_further_moves() ? ", even in the middle of a turn," : "",
      phases.size() > 1 ? " The move that ends a phase is judged by the next phase's endings."
                        : ""));
  const std::string tie = fmt::format("Should that hold for both sides, the win goes to {}.",
                                      draft.prose.side(Player::first));
  const auto tell = [&](const Clauses& clauses) {
    for (const std::size_t clause : clauses)
      draft.rule(clause, 1, std::ranges::count(two_sided, clause) != 0 ? tie : "");
  };
  bool any_own = false;
  for (const std::size_t phase : phases) {
    if (own[phase].empty()) continue;
    any_own = true;
    if (phases.size() > 1) draft.paragraph(fmt::format("In {} only:", draft.phase_name(phase)));
    tell(own[phase]);
  }
  if (!shared.empty()) {
    draft.section("In all phases", 2);
    draft.paragraph(any_own ? "These endings hold in every phase, and are tested after its own:"
                            : "These endings hold in every phase:");
    tell(shared);
  }
  for (const std::size_t clause : draft.clauses_of(Clause::Kind::endless)) draft.rule(clause);
}

}  // namespace abax::sheet
