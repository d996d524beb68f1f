// Ranks variants by how well their traffic matches the wear on a real board.
#pragma once

#include <map>
#include <vector>

#include "abax/study/plan/study.hpp"
#include "abax/study/run/observations.hpp"

namespace abax::study {

// For each subsample of a cell's games, the traffic at each worn place.
using TrafficAtWear = std::vector<std::vector<double>>;

TrafficAtWear traffic_at(const std::vector<WornPlace>& wear, const Board& board,
                         const std::vector<Traffic>& subsamples);

struct WearFit {
  std::size_t cell = 0;  // that of the variant's agent which fits best
  // Hellinger's distance between the shares of wear and of traffic: 0 if they are the same, and 1
  // if no worn place has any traffic.
  Estimate misfit;
  bool rivals_best = false;  // the data cannot tell it from the first
};

// Best first. The intervals allow for chance in the games, and for as much noise in the wear as the
// best fit leaves unexplained.
std::vector<WearFit> wear_fits(const Study& study,
                               const std::map<std::size_t, TrafficAtWear>& cells);

}  // namespace abax::study
