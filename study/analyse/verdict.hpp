// From intervals to a verdict on a claim.
#pragma once

#include <cmath>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "abax/lab/statistics.hpp"

namespace abax::study {

// Where a claim says that a quantity lies, ends excluded.
struct Range {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
};

// An interval holds if it is wholly inside the range, and fails if it is wholly outside.
enum class Standing : std::uint8_t { holds, open, fails };
Standing standing_of(const Estimate& estimate, const Range& range);

enum class Verdict : std::uint8_t { supported, refuted, agent_dependent, undecided };
const char* name_of(Verdict verdict);
const char* name_of(Standing standing);

// A measure of games of which some were cut short.
struct Bounds {
  double value = NAN;  // of the games as far as they were played
  // Had those games been finished so as to make it least, or greatest. Either may be infinite.
  Estimate least{NAN, NAN, NAN}, most{NAN, NAN, NAN};

  static Bounds exactly(const Estimate& estimate) { return {estimate.value, estimate, estimate}; }
  bool censored() const { return least.low < most.low || least.high < most.high; }
  // It covers every way of finishing them.
  Estimate interval() const { return {value, least.low, most.high}; }
};

Bounds difference(const Bounds& a, const Bounds& b);

// One comparison of a claim, or one criterion on one cell, when it was last looked at.
struct TestResult {
  Bounds bounds = {};
  double confidence = usual_confidence;
  std::uint64_t games = 0, other_games = 0;  // none if it was not played
  Standing standing = Standing::open;
  // What an open one would do under some way of finishing its games.
  bool could_hold = false, could_fail = false;

  // No number of further games would settle it.
  bool hangs_on_unfinished() const { return could_hold && could_fail; }
};

TestResult test_of(const Bounds& bounds, const Range& range);

struct Judgement {
  Verdict verdict = Verdict::undecided;
  double confidence = usual_confidence;  // of each comparison, so that all hold together at 95%
  std::vector<Estimate> estimates;       // by comparison
  std::vector<Standing> standings;       // by comparison
  // An agent fails if any of its comparisons does, and holds if all do.
  std::vector<std::pair<std::string, Standing>> agents;
  std::vector<TestResult> results = {};  // by comparison
  // The open agents whose unfinished games could decide where they stand.
  std::vector<std::string> cut_short = {};
  // For an undecided claim that more games could settle, if its estimates stay as they are.
  std::optional<std::uint64_t> more_games = {};
};

struct Tester {
  std::string agent, architecture;
};

// Supported: no agent fails, and agents of two architectures hold. Agent-dependent: one holds and
// another fails. Refuted: one fails and none holds. Anything else is undecided, and so is a verdict
// that unfinished games could turn into another. There is a tester for each result.
Judgement judge(const std::vector<Tester>& testers, std::vector<TestResult> results,
                const Range& range);

// One comparison of a claim, with no game unfinished.
struct Witness {
  std::string agent, architecture;
  std::function<Estimate(double confidence)> estimate;
};

Judgement judge(const std::vector<Witness>& witnesses, const Range& range);

// Bonferroni's allowance, which needs no independence between the comparisons.
double confidence_among(std::size_t comparisons);

}  // namespace abax::study
