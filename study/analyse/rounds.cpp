#include "abax/study/analyse/rounds.hpp"

#include <algorithm>
#include <set>

#include "abax/study/analyse/measures.hpp"
#include "abax/study/store/store.hpp"

namespace abax::study {
namespace {

// A claim, or a criterion.
struct Question {
  Measure measure;
  Range range;
  std::vector<Tester> testers = {};  // of a claim, by comparison
};

struct Test {
  std::size_t question = 0;
  std::vector<std::size_t> cells;  // one, or one and the cell that it is compared with
  double risk = 0;
  std::size_t looks = 0;
  bool open = false;
  TestResult result = {};

  // The last look has half of the risk, and the earlier ones share the rest. Each look is at a
  // number of games that was fixed beforehand, so the risks can be added whatever ends the test.
  Level level_at(std::size_t round) const {
    if (looks == 1) return {1 - risk};
    return {1 - risk / 2 / static_cast<double>(round + 1 == looks ? 1 : looks - 1), true};
  }
};

class Examiner {
 public:
  Examiner(const Study& study, const Shard& shard) : study_(study), own_(cells_of(study, shard)) {
    looks_.reserve(study.cells.size());
    for (const Condition& cell : study.cells) looks_.push_back(looks_of(cell));
    for (const Claim& claim : study.claims) add_claim(claim);
    first_criterion_ = tests_.size();
    for (const Criterion& criterion : study.criteria) {
      questions_.push_back({find_measure(study, criterion.measure).value(), criterion.range});
      for (const std::size_t cell : study.played()) add_test({cell}, usual_confidence);
    }
  }

  Rounds run(const GamesReader& read) {
    Rounds rounds;
    rounds.games.reserve(looks_.size());
    // The fit to wear is no test, and has every game.
    for (const auto& looks : looks_)
      rounds.games.push_back(study_.wear.empty() ? looks.front() : looks.back());
    for (std::size_t round = 0; std::ranges::any_of(tests_, &Test::open); ++round) {
      if (!look(round, read, rounds.games)) return rounds;
      close_needless();
    }
    rounds.judgements = judgements();
    for (std::size_t i = first_criterion_; i < tests_.size(); ++i)
      rounds.criteria[tests_[i].cells[0]].push_back(tests_[i].result);
    return rounds;
  }

 private:
  void add_claim(const Claim& claim) {
    questions_.push_back({find_measure(study_, claim.measure).value(), claim.range});
    const auto is_played = [&](const Claim::Comparison& pair) {
      return study_.cells[pair.cell].games > 0 &&
             study_.cells[pair.against.value_or(pair.cell)].games > 0;
    };
    const double confidence = confidence_among(std::ranges::count_if(claim.comparisons, is_played));
    for (const auto& [number, against] : claim.comparisons) {
      const Condition& cell = study_.cells[number];
      questions_.back().testers.push_back(
          {cell.players(), AgentSpec(cell.spec.agents[0]).architecture()});
      add_test(against ? std::vector{number, *against} : std::vector{number}, confidence);
    }
  }

  void add_test(std::vector<std::size_t> cells, double confidence) {
    const Measure& measure = questions_.back().measure;
    Test test{questions_.size() - 1, std::move(cells), 1 - confidence, 1, true};
    for (const std::size_t number : test.cells) {
      const Condition& cell = study_.cells[number];
      test.open = test.open && own_[number] && cell.games > 0 && measure.applies_to(cell);
      const std::vector<std::uint64_t>& looks = looks_[number];
      const auto enough = std::ranges::lower_bound(looks, useful_games(measure, cell));
      test.looks = std::max<std::size_t>(test.looks, enough - looks.begin() + 1);
    }
    tests_.push_back(std::move(test));
  }

  static bool reads_skill_games(const Measure& measure, const Condition& cell) {
    return measure.basis == Measure::Basis::skill_games ||
           (measure.is_luck() && cell.agents.size() == 1);
  }

  // More than these tell the measure nothing.
  static std::uint64_t useful_games(const Measure& measure, const Condition& cell) {
    if (reads_skill_games(measure, cell)) return 0;
    const bool detailed = measure.basis == Measure::Basis::detailed_games;
    return detailed ? std::min(cell.games, cell.spec.detailed) : cell.games;
  }

  // False if games are missing.
  bool look(std::size_t round, const GamesReader& read, std::vector<std::uint64_t>& games) {
    std::map<std::size_t, std::vector<std::pair<std::size_t, std::size_t>>> uses;  // test and side
    for (std::size_t i = 0; i < tests_.size(); ++i) {
      for (std::size_t side = 0; tests_[i].open && side < tests_[i].cells.size(); ++side)
        uses[tests_[i].cells[side]].emplace_back(i, side);
    }
    const auto games_of = [&](std::size_t cell) {
      return looks_[cell][std::min(round, looks_[cell].size() - 1)];
    };
    for (const auto& [cell, its_uses] : uses) games[cell] = std::max(games[cell], games_of(cell));
    std::map<std::size_t, std::array<Bounds, 2>> measured;
    for (const auto& [cell, its_uses] : uses) {
      const std::optional<Observations> seen = read(cell, games_of(cell));
      if (!seen) return false;
      for (const auto& [i, side] : its_uses) {
        measured[i][side] =
            questions_[tests_[i].question].measure.bounds(*seen, tests_[i].level_at(round));
      }
    }
    for (const auto& [i, sides] : measured) {
      Test& test = tests_[i];
      const Question& question = questions_[test.question];
      const auto counted = [&](std::size_t number) {
        const Condition& cell = study_.cells[number];
        return reads_skill_games(question.measure, cell)
                   ? cell.skill_games
                   : std::min(games_of(number), useful_games(question.measure, cell));
      };
      const bool paired = test.cells.size() == 2;
      test.result = test_of(paired ? difference(sides[0], sides[1]) : sides[0], question.range);
      test.result.confidence = test.level_at(round).confidence;
      test.result.games = counted(test.cells[0]);
      test.result.other_games = paired ? counted(test.cells[1]) : 0;
      test.open = test.result.standing == Standing::open && !test.result.hangs_on_unfinished() &&
                  round + 1 < test.looks;
    }
    return true;
  }

  std::vector<Judgement> judgements() const {
    std::vector<Judgement> all;
    all.reserve(study_.claims.size());
    auto test = tests_.begin();
    for (std::size_t claim = 0; claim < study_.claims.size(); ++claim) {
      const Question& question = questions_[claim];
      std::vector<TestResult> results(question.testers.size());
      for (TestResult& result : results) result = test++->result;
      all.push_back(judge(question.testers, std::move(results), question.range));
    }
    return all;
  }

  // One failure settles an agent's standing on a claim, and a variant's on the criteria.
  void close_needless() {
    auto test = tests_.begin();
    const std::vector<Judgement> judged = judgements();
    for (std::size_t claim = 0; claim < judged.size(); ++claim) {
      const std::map<std::string, Standing> agents(judged[claim].agents.begin(),
                                                   judged[claim].agents.end());
      const bool final = judged[claim].verdict == Verdict::agent_dependent;
      for (const Tester& tester : questions_[claim].testers) {
        if (final || agents.at(tester.agent) == Standing::fails) test->open = false;
        ++test;
      }
    }
    const auto variant_of = [&](const Test& of) {
      return std::pair(study_.cells[of.cells[0]].variant, study_.cells[of.cells[0]].confirms);
    };
    std::set<std::pair<std::size_t, bool>> dropped;
    for (auto each = test; each != tests_.end(); ++each) {
      if (each->result.standing == Standing::fails) dropped.insert(variant_of(*each));
    }
    for (; test != tests_.end(); ++test) {
      if (dropped.contains(variant_of(*test))) test->open = false;
    }
  }

  const Study& study_;
  std::vector<bool> own_;
  std::vector<std::vector<std::uint64_t>> looks_;  // by cell
  std::vector<Question> questions_;                // the claims, then the criteria
  std::vector<Test> tests_;                        // in the same order
  std::size_t first_criterion_ = 0;
};

}  // namespace

Rounds rounds_of(const Study& study, const GamesReader& read, const Shard& shard) {
  return Examiner(study, shard).run(read);
}

Rounds rounds_of(const Study& study, const Store& store, const Shard& shard) {
  const auto read = [&](std::size_t cell, std::uint64_t games) {
    return store.first_games(study.cells[cell], games);
  };
  return rounds_of(study, read, shard);
}

std::vector<Unit> units_due(const Study& study, const Store& store, const Shard& shard) {
  if (!study.until_decided) return units_of(study, shard);
  return units_of(study, shard, rounds_of(study, store, shard).games);
}

}  // namespace abax::study
