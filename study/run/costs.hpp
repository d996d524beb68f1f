// How long the rest of a run will take, from the times of what it has done.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "abax/study/plan/play_spec.hpp"

namespace abax::study {

class Costs {
 public:
  struct Cost {
    double left = 0, timed = 0, seconds = 0;
  };
  // Games that are taken to cost alike: the same agents, and skill games or not.
  using Workload = std::pair<std::vector<std::string>, bool>;

  void charge(Cost& cost, double amount, double seconds);
  // Of the `loads` to come, those of `coming` need a C++ kernel. Many may share one, with each
  // other or with those `loaded`, and only the first of them waits for it to be built.
  void expect_loads(std::size_t loads, const std::vector<const PlaySpec*>& loaded,
                    std::vector<const PlaySpec*> coming);
  double seconds_left() const;
  double part_done() const { return spent_ / (spent_ + seconds_left()); }

  Cost building, loading, training;
  std::map<Workload, Cost> playing;

 private:
  double spent_ = 0;
};

}  // namespace abax::study
