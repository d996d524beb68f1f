#include "abax/study/analyse/verdict.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "abax/study/analyse/measures.hpp"

namespace abax::study {
namespace {

// `unknown` is the answer where either has no bound.
Estimate gap_between(const Estimate& a, const Estimate& b, double unknown) {
  if (std::isinf(a.value) || std::isinf(b.value)) return {unknown, unknown, unknown};
  return abax::difference(a, b);
}

// Where an open comparison is heading, and the games that would take it there.
struct Forecast {
  Standing standing = Standing::open;
  double games = infinity;
};

Forecast forecast_of(const TestResult& result, const Range& range) {
  const auto& [value, least, most] = result.bounds;
  // An interval narrows as the square root of the games.
  const auto games_for = [&](double reach, double margin) {
    if (std::isinf(margin) || reach < margin) return 0.0;
    const double growth = std::isinf(reach) ? 4 : margin > 0 ? std::pow(reach / margin, 2) : 100;
    return (std::clamp(growth, 1.1, 1e4) - 1) *
           static_cast<double>(result.games + result.other_games);
  };
  if (result.games == 0 || std::isnan(value)) return {};
  if (most.value <= range.low)
    return {Standing::fails, games_for(most.high - most.value, range.low - most.value)};
  if (least.value >= range.high)
    return {Standing::fails, games_for(least.value - least.low, least.value - range.high)};
  const bool low = std::isfinite(range.low), high = std::isfinite(range.high);
  if ((low && least.value <= range.low) || (high && most.value >= range.high)) return {};
  return {Standing::holds,
          std::max(low ? games_for(least.value - least.low, least.value - range.low) : 0,
                   high ? games_for(most.high - most.value, range.high - most.value) : 0)};
}

// All of one agent's comparisons.
struct Testimony {
  std::string architecture;
  Standing standing = Standing::holds;
  bool could_hold = true, could_fail = false, cut_short = false;
  double games_to_hold = 0, games_to_fail = infinity;

  void add(const TestResult& result, const Range& range) {
    standing = std::max(standing, result.standing);
    if (result.standing != Standing::open) return;
    could_hold = could_hold && result.could_hold;
    could_fail = could_fail || result.could_fail;
    const Forecast forecast = forecast_of(result, range);
    cut_short = cut_short || (forecast.standing == Standing::open && result.bounds.censored());
    games_to_hold += forecast.standing == Standing::holds ? forecast.games : infinity;
    if (forecast.standing == Standing::fails)
      games_to_fail = std::min(games_to_fail, forecast.games);
  }
};

// The cheaper of one agent failing, and two architectures holding.
double games_to_settle(const std::map<std::string, Testimony>& agents) {
  double to_fail = infinity;
  std::map<std::string, double> to_hold;
  for (const auto& [name, agent] : agents) {
    if (agent.standing == Standing::fails) continue;
    to_fail = std::min(to_fail, agent.games_to_fail);
    double& least = to_hold.emplace(agent.architecture, infinity).first->second;
    least = std::min(least, agent.games_to_hold);
  }
  std::multiset<double> costs;
  for (const auto& [architecture, games] : to_hold) costs.insert(games);
  if (costs.empty()) return to_fail;
  return std::min(to_fail, *costs.begin() + (costs.size() > 1 ? *std::next(costs.begin()) : 0));
}

std::uint64_t to_two_figures(double games) {
  const double unit = std::pow(10.0, std::max(0.0, std::floor(std::log10(games)) - 1));
  return static_cast<std::uint64_t>(std::ceil(games / unit) * unit);
}

}  // namespace

Standing standing_of(const Estimate& estimate, const Range& range) {
  if (std::isnan(estimate.value)) return Standing::open;
  if (estimate.high <= range.low || estimate.low >= range.high) return Standing::fails;
  const bool above = std::isinf(range.low) || estimate.low > range.low;
  const bool below = std::isinf(range.high) || estimate.high < range.high;
  return above && below ? Standing::holds : Standing::open;
}

const char* name_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::supported: return "supported";
    case Verdict::refuted: return "refuted";
    case Verdict::agent_dependent: return "agent-dependent";
    default: return "undecided";
  }
}

const char* name_of(Standing standing) {
  return standing == Standing::holds ? "holds" : standing == Standing::fails ? "fails" : "open";
}

Bounds difference(const Bounds& a, const Bounds& b) {
  return {a.value - b.value, gap_between(a.least, b.most, -infinity),
          gap_between(a.most, b.least, infinity)};
}

TestResult test_of(const Bounds& bounds, const Range& range) {
  TestResult result{.bounds = bounds, .standing = standing_of(bounds.interval(), range)};
  if (result.standing != Standing::open || !bounds.censored()) return result;
  const bool low = std::isfinite(range.low), high = std::isfinite(range.high);
  result.could_hold =
      (!low || bounds.most.low > range.low) && (!high || bounds.least.high < range.high);
  result.could_fail =
      (low && bounds.least.high <= range.low) || (high && bounds.most.low >= range.high);
  return result;
}

double confidence_among(std::size_t comparisons) {
  return 1 - (1 - usual_confidence) / static_cast<double>(std::max<std::size_t>(comparisons, 1));
}

Judgement judge(const std::vector<Tester>& testers, std::vector<TestResult> results,
                const Range& range) {
  Judgement judged{.results = std::move(results)};
  std::map<std::string, Testimony> agents;
  std::size_t played = 0;
  for (std::size_t i = 0; i < testers.size(); ++i) {
    const TestResult& result = judged.results[i];
    judged.estimates.push_back(result.bounds.interval());
    judged.standings.push_back(result.standing);
    played += result.games > 0 ? 1 : 0;
    const auto [agent, fresh] =
        agents.emplace(testers[i].agent, Testimony{testers[i].architecture});
    if (fresh) judged.agents.emplace_back(testers[i].agent, Standing::open);
    agent->second.add(result, range);
  }
  judged.confidence = confidence_among(played);
  std::set<std::string> holding;
  bool fails = false, could_hold = false, could_fail = false;
  for (auto& [name, standing] : judged.agents) {
    const Testimony& agent = agents.at(name);
    standing = agent.standing;
    if (standing == Standing::holds) holding.insert(agent.architecture);
    fails = fails || standing == Standing::fails;
    if (standing != Standing::open) continue;
    could_hold = could_hold || agent.could_hold;
    could_fail = could_fail || agent.could_fail;
    if (agent.cut_short || agent.could_hold || agent.could_fail) judged.cut_short.push_back(name);
  }
  if (fails && !holding.empty()) {
    judged.verdict = Verdict::agent_dependent;
  } else if (fails && !could_hold) {
    judged.verdict = Verdict::refuted;
  } else if (!fails && holding.size() >= 2 && !could_fail) {
    judged.verdict = Verdict::supported;
  } else if (const double games = games_to_settle(agents); games > 0 && std::isfinite(games)) {
    judged.more_games = to_two_figures(games);
  }
  return judged;
}

Judgement judge(const std::vector<Witness>& witnesses, const Range& range) {
  const double confidence = confidence_among(witnesses.size());
  std::vector<Tester> testers;
  std::vector<TestResult> results;
  testers.reserve(witnesses.size());
  results.reserve(witnesses.size());
  for (const Witness& witness : witnesses) {
    testers.push_back({witness.agent, witness.architecture});
    results.push_back(test_of(Bounds::exactly(witness.estimate(confidence)), range));
  }
  Judgement judged = judge(testers, std::move(results), range);
  judged.confidence = confidence;
  return judged;
}

}  // namespace abax::study
