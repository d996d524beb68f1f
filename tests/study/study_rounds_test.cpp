// Stopping early, and censoring, on simulated games whose truth is known.
#include <fmt/format.h>

#include <cmath>

#include "../catch.hpp"
#include "abax/study/analyse/measures.hpp"
#include "abax/study/analyse/rounds.hpp"

namespace abax::study {
namespace {

constexpr std::uint64_t cap = 1024;

// Two architectures play themselves, on one variant or on two that are compared.
Study study_with(const std::string& measure, Range range, bool compared = false) {
  Study study{.until_decided = true};
  study.claims.push_back({"", "", measure, range, {}});
  for (const char* agent : {"greedy", "mcts"}) {
    const std::size_t first = study.cells.size();
    for (std::size_t variant = 0; variant < (compared ? 2U : 1U); ++variant) {
      Condition cell{variant, {agent}, {.agents = {agent}, .detailed = cap}, "", cap};
      cell.first_look = 16;
      study.cells.push_back(cell);
    }
    study.claims[0].comparisons.push_back(
        {first, compared ? std::optional(first + 1) : std::nullopt});
  }
  return study;
}

using GameMaker = std::function<void(std::size_t variant, Random&, Observations&)>;

GameMaker first_winning(double chance, double in_the_other = 0) {
  return [=](std::size_t variant, Random& random, Observations& seen) {
    ++seen.results[random.chance(variant == 0 ? chance : in_the_other) ? 0 : 1];
  };
}

// Skewed, with a mean of 20.
void geometric_length(std::size_t /*variant*/, Random& random, Observations& seen) {
  std::uint64_t length = 1;
  while (!random.chance(0.05)) ++length;
  seen.plies.add(length);
  ++seen.results[0];
}

// Most samples of 16 show no short game at all. The mean is 190.
void seldom_short(std::size_t /*variant*/, Random& random, Observations& seen) {
  seen.plies.add(random.chance(0.05) ? 0 : 200);
  ++seen.results[0];
}

struct Simulation {
  std::map<Verdict, double> verdicts;
  double held = 0, failed = 0;  // by any agent
  double games = 0;             // as a part of the cap
};

Simulation simulated(const Study& study, const GameMaker& make, int repeats) {
  Simulation all;
  const double part = 1.0 / repeats;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const Rounds rounds = rounds_of(study, [&](std::size_t cell, std::uint64_t games) {
      Random random(combined(repeat, cell));
      Observations seen;
      for (std::uint64_t game = 0; game < games; ++game)
        make(study.cells[cell].variant, random, seen);
      return std::optional(seen);
    });
    const Judgement& judged = rounds.judgements.at(0);
    all.verdicts[judged.verdict] += part;
    all.held += std::ranges::count(judged.standings, Standing::holds) > 0 ? part : 0;
    all.failed += std::ranges::count(judged.standings, Standing::fails) > 0 ? part : 0;
    for (const std::uint64_t games : rounds.games)
      all.games +=
          part * static_cast<double>(games) / static_cast<double>(cap * rounds.games.size());
  }
  return all;
}

TEST_CASE("stopping early keeps false verdicts under 5%") {
  // Each truth lies on the claim's limit, where chance misleads most often.
  const auto [study, make] = GENERATE(values<std::pair<Study, GameMaker>>({
      {study_with("first_wins", {.low = 0.5}), first_winning(0.5)},
      {study_with("first_wins", {.high = 0.05}), first_winning(0.05)},
      {study_with("first_wins", {.low = 0.1}, true), first_winning(0.4, 0.3)},
      {study_with("mean_plies", {.low = 20}), geometric_length},
      {study_with("mean_plies", {.low = 190}), seldom_short},
  }));
  const Simulation found = simulated(study, make, 300);
  INFO(fmt::format("{}: held {:.3f}, failed {:.3f}", study.claims[0].measure, found.held,
                   found.failed));
  CHECK(found.held < 0.05);
  CHECK(found.failed < 0.05);
}

TEST_CASE("a clear claim takes under half the games of a fixed design") {
  const auto [study, make, verdict] = GENERATE(values<std::tuple<Study, GameMaker, Verdict>>({
      {study_with("first_wins", {.low = 0.5}), first_winning(0.65), Verdict::supported},
      {study_with("first_wins", {.low = 0.5}), first_winning(0.35), Verdict::refuted},
      {study_with("first_wins", {0.3, 0.7}), first_winning(0.5), Verdict::supported},
      {study_with("first_wins", {.low = 0}, true), first_winning(0.6, 0.4), Verdict::supported},
      {study_with("mean_plies", {.low = 15}), geometric_length, Verdict::supported},
  }));
  Simulation found = simulated(study, make, 100);
  INFO(fmt::format("{}: {:.3f} of the games", study.claims[0].measure, found.games));
  CHECK(found.verdicts[verdict] > 0.98);
  CHECK(found.games < 0.5);
}

TEST_CASE("a claim that hangs on unfinished games stops, undecided") {
  const GameMaker make = [](std::size_t, Random& random, Observations& seen) {
    ++seen.results[random.chance(0.1) ? 0 : 3];
  };
  Simulation found = simulated(study_with("first_wins", {.high = 0.5}), make, 20);
  CHECK(found.verdicts[Verdict::undecided] > 0.99);
  CHECK(found.games < 0.1);
  found = simulated(study_with("so_far.first_wins", {.high = 0.5}), make, 20);
  CHECK(found.verdicts[Verdict::supported] > 0.99);
}

TEST_CASE("bounds cover every way of finishing the games") {
  Observations seen;
  seen.results = {300, 100, 0, 600};
  seen.plies.add(10, 400);
  seen.plies.add(100, 600);
  const auto bounds = [&](const char* name) { return find_measure(name)->bounds(seen, {}); };
  CHECK(bounds("first_of_decided").value == 0.75);
  CHECK(bounds("first_of_decided").least.value == 0.3);
  CHECK(bounds("first_of_decided").most.value == 0.9);
  CHECK(bounds("mean_plies").least.value == 64);
  CHECK(std::isinf(bounds("mean_plies").interval().high));
  CHECK(!bounds("mean_plies_to.100").censored());
  CHECK(bounds("mean_plies_to.50").value == 34);
  CHECK(bounds("mean_plies_to.200").most.value == 124);
  CHECK(std::isinf(difference(bounds("mean_plies"), bounds("mean_plies")).interval().low));
}

TEST_CASE("a verdict waits for an agent whose unfinished games could overturn it") {
  const Range majority{.low = 0.5};
  const auto result = [&](std::uint64_t wins, std::uint64_t unfinished) {
    TestResult tested = test_of(share_bounds(wins, unfinished, 1000, {}), majority);
    tested.games = 1000;
    return tested;
  };
  const std::vector<Tester> three{{"a", "a"}, {"b", "b"}, {"c", "c"}};
  const auto verdict = [&](const std::vector<TestResult>& results) {
    return judge(three, results, majority).verdict;
  };
  CHECK(verdict({result(700, 0), result(700, 0), result(500, 5)}) == Verdict::supported);
  CHECK(verdict({result(700, 0), result(700, 0), result(100, 800)}) == Verdict::undecided);
  CHECK(verdict({result(300, 0), result(300, 0), result(100, 800)}) == Verdict::undecided);
  CHECK(verdict({result(300, 0), result(700, 0), result(100, 800)}) == Verdict::agent_dependent);
}

TEST_CASE("the games that would settle a claim are about right") {
  const auto judged = [](std::uint64_t games) {
    TestResult result = test_of(share_bounds(games * 55 / 100, 0, games, {}), {.low = 0.5});
    result.games = games;
    return judge({{"a", "a"}, {"b", "b"}}, {result, result}, {.low = 0.5});
  };
  const std::uint64_t each = judged(100).more_games.value() / 2;
  CHECK(judged(100 + each * 12 / 10).verdict == Verdict::supported);
  CHECK(judged(100 + each * 8 / 10).verdict == Verdict::undecided);
}

}  // namespace
}  // namespace abax::study
