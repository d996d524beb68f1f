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

void add_obstacles(Sentences& sentences, const Study& study, const Claim& claim,
                   const Judgement& judgement) {
  const auto add = [&](bool Obstacles::*obstacle, const char* before, const std::string& after) {
    std::vector<std::string> agents;
    for (const auto& [agent, obstacles] : judgement.hindered) {
      if (obstacles.*obstacle) agents.push_back(agent);
    }
    if (!agents.empty()) sentences.push_back(before + listed(agents, "and") + after);
  };
  add(&Obstacles::forfeits, "Games were forfeited under ", ", and a forfeit shows nothing.");
  add(&Obstacles::unfinished, "It hangs on how the unfinished games of ",
      " would end: raise `max_plies`, or use a measure up to a stated ply.");
  add(&Obstacles::same_cap, "Under ",
      ", the same cap cut off the games that are compared, so their lengths show neither likeness "
      "nor difference: lift the cap or raise the limit, or compare the shares still running with "
      "`running_at.N`.");
  const Measure measure = find_measure(study, claim.measure).value();
  add(&Obstacles::no_bound, "Under ",
      fmt::format(", nothing is known to bound `{}`, so one rare game could move the mean by any "
                  "amount: use {}.",
                  measure.name, measure.bounded_form(study.cells[claim.comparisons[0].cell])));
}

void add_remedies(Sentences& sentences, const Study& study, const Claim& claim,
                  const Judgement& judgement) {
  std::set<std::string> architectures, kinds;
  for (const Tester& tester : testers_of(study, claim)) architectures.insert(tester.architecture);
  for (const Claim::Comparison& pair : claim.comparisons)
    kinds.insert(AgentSpec(study.cells[pair.cell].spec.agents[0]).architecture());
  const std::size_t before = sentences.size();
  add_obstacles(sentences, study, claim, judgement);
  const bool fails = !agents_that(judgement, Standing::fails).empty();
  const bool holds = !agents_that(judgement, Standing::holds).empty();
  if (study.source.quick && !judgement.hindered.empty()) {
    sentences.emplace_back("A quick run gives no verdict that the full study could reverse.");
  } else if (!fails && (architectures.size() < 2 || (holds && sentences.size() == before))) {
    sentences.emplace_back("Support needs a second agent architecture.");
    if (architectures.size() < kinds.size())
      sentences.emplace_back(
          "Here `learned` and `alphabeta` count as one, since they are the same search.");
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

std::vector<std::string> meeting_all(const Study& study, const Ranking& ranking,
                                     const std::map<std::size_t, std::string>& labels) {
  std::vector<std::string> meeting;
  for (const RankedVariant& ranked : ranking) {
    if (ranked.count(Standing::holds) == study.criteria.size() &&
        (ranked.confirmed || !study.search))
      meeting.push_back(labels.at(ranked.cells[0]));
  }
  return meeting;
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
  const std::vector<std::string> meeting = meeting_all(study, findings.ranking, labels);
  std::size_t failing = 0, afresh = 0;
  for (const RankedVariant& ranked : findings.ranking) {
    failing += ranked.count(Standing::fails) > 0 && !ranked.confirmed ? 1 : 0;
    afresh += ranked.confirmed ? 1 : 0;
  }
  const RankedVariant& best = findings.ranking[0];
  std::vector<std::string> agents;
  agents.reserve(best.cells.size());
  for (const std::size_t cell : best.cells) agents.push_back(study.cells[cell].players());
  const std::string tried = counted(findings.ranking.size(), "variant");
  Sentences sentences{
      study.search ? fmt::format("The search tried {}, dropped {}, and played the best {} afresh.",
                                 tried, failing, afresh)
                   : fmt::format("Of {}, {} failed a criterion{}.", tried, failing,
                                 findings.agents_rankings.empty() ? "" : " under some agent")};
  sentences.push_back(
      meeting.empty() ? fmt::format("None was shown to meet every criterion. The nearest is {}, "
                                    "which meets {} of {} under {}.",
                                    labels.at(best.cells[0]), best.count(Standing::holds),
                                    study.criteria.size(), listed(agents, "and"))
                      : fmt::format("Every criterion is met by {}: {}. The first was played by {}.",
                                    meeting.size(), first_few(meeting, 3), listed(agents, "and")));
  for (const auto& [agent, ranking] : findings.agents_rankings) {
    const std::size_t met = meeting_all(study, ranking, labels).size();
    sentences.push_back(fmt::format(
        "Under {} alone, the best is {}, which meets {} of {}{}.", agent,
        labels.at(ranking[0].cells[0]), ranking[0].count(Standing::holds), study.criteria.size(),
        met > 1 ? fmt::format(", like {}", counted(met - 1, "other")) : ""));
  }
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
