#include "abax/study/analyse/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "abax/base/text.hpp"

namespace abax::study {
namespace {

using Sentences = std::vector<std::string>;

std::vector<std::string> agents_that(const Judgement& judgement, Standing standing) {
  std::vector<std::string> agents;
  for (const auto& [agent, its_standing] : judgement.agents) {
    if (its_standing == standing) agents.push_back(agent);
  }
  return agents;
}

void add_counts(Sentences& sentences, const Study& study, const Claim& claim,
                const Judgement& judgement) {
  const std::size_t all = claim.comparisons.size();
  const std::size_t played = all - std::ranges::count(judgement.results, 0U, &TestResult::games);
  if (std::ranges::count(judgement.standings, Standing::fails) > 0) {
    const auto names = cell_names(study);
    std::vector<std::string> failing;
    for (std::size_t i = 0; i < all; ++i) {
      if (judgement.standings[i] == Standing::fails)
        failing.push_back(names.at(claim.comparisons[i].cell));
    }
    sentences.push_back(fmt::format("Contradicted in {} of {}: {}.", failing.size(),
                                    counted(played, "comparison"), first_few(failing, 3)));
  }
  if (played < all)
    sentences.push_back(fmt::format("Not played: {}.", counted(all - played, "comparison")));
}

void add_remedies(Sentences& sentences, const Study& study, const Claim& claim,
                  const Judgement& judgement) {
  std::set<std::string> architectures;
  for (const Claim::Comparison& pair : claim.comparisons) {
    const Condition& cell = study.cells[pair.cell];
    architectures.insert(AgentSpec(cell.spec.agents[0]).architecture());
  }
  const bool fails = !agents_that(judgement, Standing::fails).empty();
  const bool holds = !agents_that(judgement, Standing::holds).empty();
  if (!fails && (architectures.size() < 2 || (holds && judgement.cut_short.empty())))
    sentences.emplace_back("Support needs a second agent architecture.");
  if (!judgement.cut_short.empty()) {
    sentences.push_back(fmt::format(
        "It hangs on how the unfinished games of {} would end: raise `max_plies`, or use a measure "
        "up to a stated ply.",
        listed(judgement.cut_short, "and")));
  }
  if (!judgement.more_games) return;
  const Measure::Basis basis = find_measure(study, claim.measure).value().basis;
  sentences.push_back(
      fmt::format("About {} more {}games would settle it, if the estimates stay as they are.",
                  with_commas(*judgement.more_games),
                  basis == Measure::Basis::detailed_games ? "detailed "
                  : basis == Measure::Basis::skill_games  ? "skill "
                                                          : ""));
}

}  // namespace

Backing backing_of(const Study& study, const Claim& claim, const Judgement& judgement) {
  const std::map<std::string, Standing> standings(judgement.agents.begin(), judgement.agents.end());
  const bool any_settled = agents_that(judgement, Standing::open).size() < standings.size();
  Backing backing;
  for (std::size_t i = 0; i < claim.comparisons.size(); ++i) {
    const Condition& cell = study.cells[claim.comparisons[i].cell];
    const std::string agent = cell.players();
    if (judgement.results[i].games == 0 || (any_settled && standings.at(agent) == Standing::open) ||
        std::ranges::count(backing.agents, agent) > 0) {
      continue;
    }
    backing.agents.push_back(agent);
    backing.searches = backing.searches || cell.spec.searches();
  }
  return backing;
}

std::string explanation(const Study& study, const Claim& claim, const Judgement& judgement) {
  Sentences sentences;
  for (const auto& [standing, opening] : {std::pair(Standing::holds, "Holds"),
                                          {Standing::fails, "Fails"},
                                          {Standing::open, "Not settled"}}) {
    if (const auto agents = agents_that(judgement, standing); !agents.empty())
      sentences.push_back(fmt::format("{} under {}.", opening, listed(agents, "and")));
  }
  if (const Backing backing = backing_of(study, claim, judgement);
      !backing.searches && !backing.agents.empty()) {
    sentences.emplace_back("None of the agents behind this verdict searches.");
  }
  add_counts(sentences, study, claim, judgement);
  if (judgement.verdict == Verdict::undecided) add_remedies(sentences, study, claim, judgement);
  return fmt::to_string(fmt::join(sentences, " "));
}

std::string ranking_text(const Study& study, const Findings& findings) {
  if (findings.ranking.empty()) return "";
  const auto labels = study.labels(study.played());
  std::vector<std::string> meeting;
  std::size_t failing = 0, afresh = 0;
  for (const RankedVariant& ranked : findings.ranking) {
    failing += ranked.count(Standing::fails) > 0 && !ranked.confirmed ? 1 : 0;
    afresh += ranked.confirmed ? 1 : 0;
    if (ranked.count(Standing::holds) == study.criteria.size() &&
        (ranked.confirmed || !study.search))
      meeting.push_back(labels.at(ranked.cells[0]));
  }
  const RankedVariant& best = findings.ranking[0];
  std::vector<std::string> agents;
  agents.reserve(best.cells.size());
  for (const std::size_t cell : best.cells) agents.push_back(study.cells[cell].players());
  const std::string tried = counted(findings.ranking.size(), "variant");
  Sentences sentences{
      study.search ? fmt::format("The search tried {}, dropped {}, and played the best {} afresh.",
                                 tried, failing, afresh)
                   : fmt::format("Of {}, {} failed a criterion.", tried, failing)};
  sentences.push_back(
      meeting.empty() ? fmt::format("None was shown to meet every criterion. The nearest is {}, "
                                    "which meets {} of {} under {}.",
                                    labels.at(best.cells[0]), best.count(Standing::holds),
                                    study.criteria.size(), listed(agents, "and"))
                      : fmt::format("Every criterion is met by {}: {}. The first was played by {}.",
                                    meeting.size(), first_few(meeting, 3), listed(agents, "and")));
  if (study.search)
    sentences.emplace_back("The best is written as readings/reading-1.game, and so on.");
  return fmt::to_string(fmt::join(sentences, " "));
}

std::string wear_text(const Study& study, const Findings& findings) {
  if (findings.wear.empty()) return "";
  const auto labels = study.labels(study.played());
  std::vector<std::string> rivals;
  for (std::size_t rank = 1; rank < findings.wear.size(); ++rank) {
    if (findings.wear[rank].rivals_best) rivals.push_back(labels.at(findings.wear[rank].cell));
  }
  const WearFit& best = findings.wear[0];
  return fmt::format("The wear is best fitted by {} under {}, with a misfit of {:.3f}.{}",
                     labels.at(best.cell), study.cells[best.cell].players(), best.misfit.value,
                     !rivals.empty()
                         ? fmt::format(" The data cannot tell it apart from {}: {}.",
                                       counted(rivals.size(), "other"), first_few(rivals, 5))
                     : findings.wear.size() > 1 ? " Every other variant fits clearly worse."
                                                : "");
}

}  // namespace abax::study
