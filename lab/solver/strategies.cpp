// Hoffman and Karp's iteration: the side improves its choices against the other's best reply.
#include "abax/lab/solver/strategies.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace abax::solver {
namespace {

class Strategies {
 public:
  Strategies(const Forks& forks, Player side, std::uint64_t work)
      : forks_(forks), for_first_(side == Player::first), work_left_(work), values_(forks.size()) {
    for (const std::vector<Fork>& position : forks) {
      std::vector<Id>& own = chosen_.emplace_back();
      for (const Fork& fork : position) own.push_back(fork.targets[0]);
    }
  }

  std::optional<std::vector<double>> solve() {
    do {
      if (!find_hopeless()) return std::nullopt;
      do {
        if (!evaluate()) return std::nullopt;
      } while (improve(!for_first_));
    } while (improve(for_first_));
    return std::vector<double>(values_.begin(), values_.end());
  }

 private:
  using Real = long double;

  // Where a position leads, other than back to itself.
  struct Row {
    std::map<Id, Real> onward;
    Real reached = 0, missed = 0;
  };

  bool spend(std::uint64_t steps) {
    work_left_ -= std::min(work_left_, steps);
    return work_left_ > 0;
  }

  bool is_aim(Id result) const {
    return (result == first_result + static_cast<Id>(Result::first)) == for_first_;
  }
  bool is_hopeless(Id id) const { return id < first_result ? hopeless_[id] : !is_aim(id); }
  Real value_at(Id id) const { return id < first_result ? values_[id] : is_aim(id) ? 1 : 0; }

  // Where the other side can keep off the aim for ever. No change of one move would show that.
  bool find_hopeless() {
    hopeless_.assign(forks_.size(), true);
    for (bool changed = true; std::exchange(changed, false);) {
      for (std::size_t i = forks_.size(); i-- > 0;) {
        for (std::size_t k = 0; k < forks_[i].size() && hopeless_[i]; ++k) {
          const Fork& fork = forks_[i][k];
          hopeless_[i] =
              fork.by_first == for_first_
                  ? is_hopeless(chosen_[i][k])
                  : std::ranges::any_of(fork.targets, [&](Id id) { return is_hopeless(id); });
          changed = changed || !hopeless_[i];
        }
      }
      if (!spend(forks_.size())) return false;
    }
    return true;
  }

  // Gaussian elimination that never subtracts, so that the smallest chances keep their precision.
  bool evaluate() {
    constexpr std::size_t most_entries = 500'000;
    std::vector<Row> rows(forks_.size());
    std::size_t entries = 0;
    for (std::size_t i = forks_.size(); i-- > 0;) {
      Row& row = rows[i];
      for (std::size_t k = 0; k < forks_[i].size() && !hopeless_[i]; ++k) {
        const Id id = chosen_[i][k];
        (id < first_result ? row.onward[id]
         : is_aim(id)      ? row.reached
                           : row.missed) += forks_[i][k].weight;
      }
      while (!row.onward.empty() && row.onward.rbegin()->first > i) {
        const auto [later, share] = *row.onward.rbegin();
        row.onward.erase(later);
        for (const auto& [id, part] : rows[later].onward) row.onward[id] += share * part;
        row.reached += share * rows[later].reached;
        row.missed += share * rows[later].missed;
        if (!spend(rows[later].onward.size() + 1)) return false;
      }
      row.onward.erase(i);
      Real whole = row.reached + row.missed;
      for (const auto& entry : row.onward) whole += entry.second;
      if (whole == 0) row.missed = whole = 1;
      for (auto& entry : row.onward) entry.second /= whole;
      row.reached /= whole;
      row.missed /= whole;
      entries += row.onward.size();
      if (!spend(forks_[i].size()) || entries > most_entries) return false;
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
      values_[i] = rows[i].reached;
      for (const auto& [id, part] : rows[i].onward) values_[i] += part * values_[id];
    }
    return true;
  }

  // Returns whether any choice of that player's has changed.
  bool improve(bool of_first) {
    constexpr Real noise = 64 * std::numeric_limits<Real>::epsilon();
    const Real sign = of_first == for_first_ ? 1 : -1;
    bool changed = false;
    for (std::size_t i = 0; i < forks_.size(); ++i) {
      for (std::size_t k = 0; k < forks_[i].size(); ++k) {
        if (forks_[i][k].by_first != of_first) continue;
        for (Id& chosen = chosen_[i][k]; const Id id : forks_[i][k].targets) {
          if (sign * (value_at(id) - value_at(chosen)) <= noise * value_at(chosen)) continue;
          chosen = id;
          changed = true;
        }
      }
    }
    return changed;
  }

  const Forks& forks_;
  bool for_first_;
  std::uint64_t work_left_;
  std::vector<std::vector<Id>> chosen_;
  std::vector<bool> hopeless_;
  std::vector<Real> values_;
};

}  // namespace

std::optional<std::vector<double>> chances_of_aim(const Forks& forks, Player side,
                                                  std::uint64_t work) {
  return Strategies(forks, side, work).solve();
}

}  // namespace abax::solver
