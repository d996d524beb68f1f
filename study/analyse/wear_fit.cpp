#include "abax/study/analyse/wear_fit.hpp"

#include <algorithm>
#include <cmath>

#include "abax/study/analyse/verdict.hpp"

namespace abax::study {
namespace {

constexpr std::size_t resamplings = 200;

using Numbers = std::vector<double>;

double variance_of(const Numbers& values) {
  double sum = 0, squares = 0;
  for (const double value : values) sum += value;
  const auto count = static_cast<double>(values.size());
  for (const double value : values) squares += (value - sum / count) * (value - sum / count);
  return squares / (count - 1);
}

// Compares profiles, which hold the square root of each place's share. Lines and cells each have
// shares of their own, since their wear may be in different units.
class Fitter {
 public:
  explicit Fitter(const std::vector<WornPlace>& wear) {
    Numbers amounts;
    for (const WornPlace& place : wear) {
      kinds_.push_back(place.from == place.to ? 1 : 0);
      amounts.push_back(place.wear);
      ++counts_[kinds_.back()];
    }
    observed_ = profile_of(std::move(amounts));
  }

  double misfit(const TrafficAtWear& subsamples) const {
    return distance(observed_, profile_of(total(subsamples)));
  }

  // Draws other wear that might have been measured, from the residuals of the best fit.
  void draw_wear(const TrafficAtWear& best, Random& random) {
    const Numbers fitted = profile_of(total(best));
    std::array<Numbers, 2> residuals;
    for (std::size_t i = 0; i < fitted.size(); ++i) {
      const double places = counts_[kinds_[i]];
      residuals[kinds_[i]].push_back((observed_[i] - fitted[i]) * std::sqrt(places / (places - 1)));
    }
    for (std::size_t draw = 0; draw < resamplings; ++draw) {
      Numbers amounts = observed_;
      for (std::size_t i = 0; i < amounts.size(); ++i) {
        const Numbers& pool = residuals[kinds_[i]];
        const double noise = pool[random.below(pool.size())];
        amounts[i] = std::pow(std::max(0.0, amounts[i] + (random.chance(0.5) ? noise : -noise)), 2);
      }
      drawn_.push_back(profile_of(std::move(amounts)));
    }
  }

  // The misfit to each of those, of subsamples that are drawn with replacement.
  Numbers resampled(const TrafficAtWear& subsamples, Random random) const {
    Numbers misfits;
    misfits.reserve(drawn_.size());
    for (const Numbers& wear : drawn_) {
      TrafficAtWear picked(subsamples.size());
      for (Numbers& subsample : picked) subsample = subsamples[random.below(subsamples.size())];
      misfits.push_back(distance(wear, profile_of(total(picked))));
    }
    return misfits;
  }

 private:
  Numbers total(const TrafficAtWear& subsamples) const {
    Numbers sums(kinds_.size());
    for (const Numbers& subsample : subsamples) {
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += subsample[i];
    }
    return sums;
  }

  Numbers profile_of(Numbers amounts) const {
    std::array<double, 2> sums{};
    for (std::size_t i = 0; i < amounts.size(); ++i) sums[kinds_[i]] += amounts[i];
    for (std::size_t i = 0; i < amounts.size(); ++i)
      amounts[i] = amounts[i] > 0 ? std::sqrt(amounts[i] / sums[kinds_[i]]) : 0;
    return amounts;
  }

  double distance(const Numbers& a, const Numbers& b) const {
    double overlap = 0;
    for (std::size_t i = 0; i < a.size(); ++i) overlap += a[i] * b[i];
    return std::sqrt(std::max(0.0, 1 - overlap / (counts_[0] > 0 && counts_[1] > 0 ? 2 : 1)));
  }

  std::vector<std::size_t> kinds_;  // by place: 1 for a cell
  std::array<double, 2> counts_{};  // by kind
  Numbers observed_;
  std::vector<Numbers> drawn_;
};

}  // namespace

TrafficAtWear traffic_at(const std::vector<WornPlace>& wear, const Board& board,
                         const std::vector<Traffic>& subsamples) {
  std::vector<std::vector<Place>> places;
  places.reserve(wear.size());
  for (const WornPlace& worn : wear) places.push_back(places_of(worn, board));
  TrafficAtWear all;
  for (const Traffic& subsample : subsamples) {
    if (subsample.empty()) continue;
    Numbers& amounts = all.emplace_back(wear.size());
    for (std::size_t i = 0; i < wear.size(); ++i) {
      for (const Place place : places[i])
        amounts[i] += static_cast<double>(count_in(subsample, place.number())) /
                      static_cast<double>(places[i].size());
    }
  }
  return all;
}

std::vector<WearFit> wear_fits(const Study& study,
                               const std::map<std::size_t, TrafficAtWear>& cells) {
  Fitter fitter(study.wear);
  std::map<std::size_t, WearFit> by_variant;
  for (const auto& [cell, subsamples] : cells) {
    const WearFit fit{cell, {fitter.misfit(subsamples), 0, 1}, true};
    WearFit& best = by_variant.emplace(study.cells[cell].variant, fit).first->second;
    if (fit.misfit.value < best.misfit.value) best = fit;
  }
  std::vector<WearFit> fits;
  fits.reserve(by_variant.size());
  for (const auto& [variant, fit] : by_variant) fits.push_back(fit);
  std::ranges::stable_sort(fits, {}, [](const WearFit& fit) { return fit.misfit.value; });

  Random random(study.seed);
  fitter.draw_wear(cells.at(fits[0].cell), random);
  const auto resampled = [&](std::size_t cell) {
    return fitter.resampled(cells.at(cell), Random(study.cells[cell].spec.seed));
  };
  const Numbers of_best = resampled(fits[0].cell);
  const double reach = normal_reach(usual_confidence);
  // The first was picked from among all, so each gap allows for that many comparisons.
  const double gap_reach =
      normal_reach(1 - 2 * (1 - confidence_among(std::max<std::size_t>(fits.size(), 3) - 1)));
  for (WearFit& fit : fits) {
    // Too few games to say how much they vary
    if (cells.at(fit.cell).size() < 4 || cells.at(fits[0].cell).size() < 4) continue;
    Numbers misfits = resampled(fit.cell);
    const double value = fit.misfit.value, margin = reach * std::sqrt(variance_of(misfits));
    fit.misfit = {value, std::max(0.0, value - margin), std::min(1.0, value + margin)};
    for (std::size_t i = 0; i < misfits.size(); ++i) misfits[i] -= of_best[i];
    fit.rivals_best = value - fits[0].misfit.value <= gap_reach * std::sqrt(variance_of(misfits));
  }
  return fits;
}

}  // namespace abax::study
