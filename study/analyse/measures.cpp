#include "abax/study/analyse/measures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "abax/base/text.hpp"

namespace abax::study {
namespace {

using Seen = const Observations&;
using Basis = Measure::Basis;
using Bounding = std::function<Bounds(Seen, Level)>;

// For a measure that can only grow as a game goes on, so that its least is what was played.
Measure growing(std::string name, std::string label, bool is_share, const Bounding& bounds,
                Basis basis = Basis::every_game) {
  return {std::move(name),
          std::move(label),
          is_share,
          [=](Seen seen, double confidence) { return bounds(seen, {confidence}).least; },
          bounds,
          basis};
}

// For one on which no game's end has any bearing.
Measure settled(std::string name, std::string label, bool is_share,
                const std::function<Estimate(Seen, double)>& of, Basis basis = Basis::every_game) {
  return {std::move(name),
          std::move(label),
          is_share,
          of,
          [=](Seen seen, Level level) { return Bounds::exactly(of(seen, level.confidence)); },
          basis};
}

std::uint64_t unfinished_in(Seen seen, Basis basis) {
  return basis == Basis::every_game ? seen.count(Result::none) : seen.stopped_plies.size();
}

Measure share_of(const char* name, const char* label, Result result) {
  return growing(name, label, true, [=](Seen seen, Level level) {
    return share_bounds(seen.count(result), seen.count(Result::none), seen.games(), level);
  });
}

struct Contest {
  std::uint64_t wins = 0, losses = 0, unfinished = 0;
};

Measure share_of_wins(const char* name, const char* label, Contest (*contest_in)(Seen),
                      Basis basis = Basis::every_game) {
  const auto of = [=](Seen seen, double confidence) {
    const Contest contest = contest_in(seen);
    return share(contest.wins, contest.wins + contest.losses, confidence);
  };
  const auto bounds = [=](Seen seen, Level level) {
    const auto [wins, losses, unfinished] = contest_in(seen);
    const std::uint64_t open = level.as_played ? 0 : unfinished;
    Bounds found = share_bounds(wins, open, wins + losses + open, level);
    found.value = of(seen, level.confidence).value;
    return found;
  };
  return {name, label, true, of, bounds, basis};
}

Contest of_seats(Seen seen) { return {seen.results[0], seen.results[1], seen.results[3]}; }
Contest of_agents(Seen seen) { return {seen.wins[0], seen.wins[1], seen.results[3]}; }
Contest of_budgets(Seen seen) {
  return {seen.skill_wins[0], seen.skill_wins[1], seen.skill_unfinished};
}

// Twice the weaker player's share of the wins: none if he never wins, and all if a coin decides.
Measure luck() {
  const Measure upsets = share_of_wins("luck", "Luck", [](Seen seen) {
    const Contest skill = of_budgets(seen);
    const Contest used = skill.wins + skill.losses + skill.unfinished > 0 ? skill : of_agents(seen);
    return Contest{used.losses, used.wins, used.unfinished};
  });
  const auto twice = [](double part) { return std::min(2 * part, 1.0); };
  const auto doubled = [=](const Estimate& it) {
    return Estimate{twice(it.value), twice(it.low), twice(it.high)};
  };
  return {upsets.name, upsets.label, true,
          [=](Seen seen, double confidence) { return doubled(upsets.of(seen, confidence)); },
          [=](Seen seen, Level level) {
            const Bounds found = upsets.bounds(seen, level);
            return Bounds{twice(found.value), doubled(found.least), doubled(found.most)};
          }};
}

// Which games were cut short is not kept, so the worst is assumed.
Measure mean_count(const char* name, const char* label, Histogram Observations::*values,
                   Basis basis, std::uint64_t whole = 0) {
  const Extent extent{0, whole > 0 ? 1 : infinity};
  const auto bounds = [=](Seen seen, Level level) {
    const Sample all = sample_of(seen.*values, std::max<std::uint64_t>(whole, 1));
    return growing_mean(all, lowest(all, unfinished_in(seen, basis)), extent, level);
  };
  return growing(name, label, whole > 0, bounds, basis);
}

Measure branching() {
  const auto sample = [](Seen seen) { return sample_of(seen.branching, branching_scale); };
  return {"branching",
          "Branching",
          false,
          [=](Seen seen, double confidence) { return mean_of(sample(seen), {}, {confidence}); },
          [=](Seen seen, Level level) {
            const Sample all = sample(seen);
            const std::uint64_t open = seen.stopped_plies.size();
            return open_mean(all, highest(all, open), lowest(all, open), {}, level);
          },
          Basis::detailed_games};
}

// Of every game from its start, or of the detailed ones from the end of the opening.
const Histogram& lengths_in(Seen seen, Basis basis) {
  return basis == Basis::every_game ? seen.plies : seen.play_plies;
}

Sample stopped_in(Seen seen, Basis basis) {
  if (basis != Basis::every_game) return sample_of(seen.stopped_plies);
  return highest(sample_of(seen.plies), seen.count(Result::none));
}

// Each game counts for at most `limit` plies.
Measure mean_length(std::string name, std::string label, Basis basis, double limit = infinity) {
  const auto capped = [=](const Sample& lengths) {
    Sample sample;
    for (const auto& [plies, games] : lengths) sample[std::min(plies, limit)] += games;
    return sample;
  };
  const auto bounds = [=](Seen seen, Level level) {
    return growing_mean(capped(sample_of(lengths_in(seen, basis))), capped(stopped_in(seen, basis)),
                        {0, limit}, level);
  };
  return growing(std::move(name), std::move(label), false, bounds, basis);
}

// For a measure whose interval, even as played, reaches as far as the unfinished games could go.
Measure open_ended(Measure measure) {
  measure.of = [bounds = measure.bounds](Seen seen, double confidence) {
    return bounds(seen, {confidence}).interval();
  };
  return measure;
}

Measure median_length(const char* name, const char* label, Basis basis) {
  const auto bounds = [=](Seen seen, Level level) {
    return growing_median(lengths_in(seen, basis), stopped_in(seen, basis), level);
  };
  return open_ended(growing(name, label, false, bounds, basis));
}

// A game that was stopped before the ply may or may not have reached it.
Measure running_at(const std::string& name, std::uint64_t ply) {
  const auto bounds = [=](Seen seen, Level level) {
    const Histogram& stopped = seen.stopped_plies;
    const std::uint64_t known =
        seen.play_plies.above(ply) + stopped.above(ply - 1) - stopped.above(ply);
    if (seen.play_plies.size() == 0) return Bounds{};
    return share_bounds(known, stopped.size() - stopped.above(ply - 1), seen.play_plies.size(),
                        level);
  };
  return open_ended(growing(name, fmt::format("Running {} plies after the opening", ply), true,
                            bounds, Basis::detailed_games));
}

Measure ended_by(const std::string& name, const std::string& reason, const char* remark,
                 const char* member, Observations::Counts Observations::*counts) {
  const Basis basis = counts == &Observations::endings ? Basis::every_game : Basis::detailed_games;
  const auto bounds = [=](Seen seen, Level level) {
    const std::uint64_t games = lengths_in(seen, basis).size();
    if (seen.lacking.contains(member) || games == 0) return Bounds{};
    const auto found = (seen.*counts).find(reason);
    return share_bounds(found == (seen.*counts).end() ? 0 : found->second,
                        unfinished_in(seen, basis), games, level);
  };
  return growing(name, "Ended by " + reason + remark, true, bounds, basis);
}

Measure own_measure(const OwnMeasure& own) {
  const auto samples = [id = own.id()](Seen seen) {
    std::array<Sample, 2> finished_or_not;
    for (std::size_t i = 0; i < 2 && seen.own.contains(id); ++i) {
      for (const auto& [value, times] : seen.own.at(id)[i])
        finished_or_not[i][static_cast<double>(value)] = times;
    }
    return finished_or_not;
  };
  const auto bounds = [is_condition = own.is_condition](const Sample& finished,
                                                        const Sample& stopped, Level level) {
    const Sample all = joined(finished, stopped);
    if (!is_condition) return open_mean(all, stopped, stopped, {-infinity, infinity}, level);
    const auto hits = [](const Sample& some) { return some.contains(1) ? some.at(1) : 0; };
    Bounds found =
        share_bounds(hits(level.as_played ? all : finished), size_of(stopped), size_of(all), level);
    found.value = share(hits(all), size_of(all)).value;
    return found;
  };
  return {own.name, own.name, own.is_condition,
          [=](Seen seen, double confidence) {
            const auto both = samples(seen);
            return bounds(both[0], both[1], {.confidence = confidence, .as_played = true}).least;
          },
          [=](Seen seen, Level level) {
            const auto both = samples(seen);
            return bounds(both[0], both[1], level);
          }};
}

constexpr std::string_view so_far_prefix = "so_far.";

// The same measure, as if every game were over where it was stopped.
std::optional<Measure> so_far(std::optional<Measure> measure) {
  if (!measure || measure->name.starts_with(so_far_prefix)) return {};
  measure->name.insert(0, so_far_prefix);
  measure->label += ", up to the ply limit";
  measure->bounds = [bounds = measure->bounds](Seen seen, Level level) {
    level.as_played = true;
    return bounds(seen, level);
  };
  measure->of = [bounds = measure->bounds](Seen seen, double confidence) {
    return bounds(seen, {confidence}).least;
  };
  return measure;
}

// Exact where every game is detailed. Beyond them, new games turn up at about the rate of those
// seen only once (Good 1953), and ever more slowly the more were seen twice (Shen, Chao and Lin
// 2003).
Estimate distinct_games(Seen seen, double confidence) {
  std::map<std::uint64_t, std::uint64_t> times;
  for (const std::uint64_t print : seen.game_prints) ++times[print];
  std::uint64_t once = 0, twice = 0;
  for (const auto& [print, count] : times) {
    once += count == 1 ? 1 : 0;
    twice += count == 2 ? 1 : 0;
  }
  const std::uint64_t sample = seen.game_prints.size();
  const auto found = static_cast<double>(times.size()), size = static_cast<double>(sample);
  const auto rest = static_cast<double>(seen.games() - sample);
  if (sample == 0) return {NAN, NAN, NAN};
  if (rest == 0) return {found, found, found};
  const auto extended = [&](double singles, double doubles) {
    if (singles == 0 || doubles == 0) return std::round(found + rest * singles);
    const double unseen = size * singles * singles / (2 * doubles);
    return std::round(found - unseen * std::expm1(-rest * singles / unseen));
  };
  const Estimate singles = share(once, sample, confidence),
                 doubles = share(twice, sample, confidence);
  return {extended(singles.value, doubles.value), extended(singles.low, doubles.high),
          extended(singles.high, 0)};
}

// Pairs share no game, so they are independent trials, and have the same agent in the first seat.
Estimate opening_variety(Seen seen, double confidence) {
  const std::size_t pairs = seen.opening_prints.size() / 4 * 2;
  std::uint64_t differing = 0;
  for (std::size_t i = 0; i < pairs; ++i) {
    if (seen.opening_prints[i] != seen.opening_prints[i + pairs]) ++differing;
  }
  return share(differing, pairs, confidence);
}

std::string number_text(double value, bool is_share, bool with_sign) {
  if (std::isinf(value)) return value > 0 ? "∞" : "−∞";
  const double size = std::abs(is_share ? 100 * value : value);
  const int decimals = is_share                                  ? 1
                       : size >= 100 || size == std::floor(size) ? 0
                       : size >= 10                              ? 1
                                                                 : 2;
  return fmt::format("{}{:.{}f}",
                     value < 0                ? "−"
                     : with_sign && value > 0 ? "+"
                                              : "",
                     size, decimals);
}

}  // namespace

const std::vector<Measure>& plain_measures() {
  constexpr Basis every = Basis::every_game, detailed = Basis::detailed_games;
  static const std::vector<Measure> measures{
      share_of("first_wins", "First player wins", Result::first),
      share_of("second_wins", "Second player wins", Result::second),
      share_of("draws", "Draws", Result::draw),
      settled("unfinished", "Unfinished games", true,
              [](Seen seen, double confidence) {
                return share(seen.count(Result::none), seen.games(), confidence);
              }),
      share_of_wins("first_of_decided", "First player’s share of wins", of_seats),
      share_of_wins("agent_of_decided", "First-named agent’s share of wins", of_agents),
      mean_length("mean_plies", "Mean plies", every),
      median_length("median_plies", "Median plies", every),
      mean_count("mean_captures", "Captures a game", &Observations::captures, every),
      mean_length("mean_play_plies", "Mean plies after the opening", detailed),
      median_length("median_play_plies", "Median plies after the opening", detailed),
      branching(),
      mean_count("longest_quiet", "Longest quiet stretch", &Observations::longest_quiet, detailed),
      mean_count("lead_changes", "Lead changes", &Observations::lead_changes, detailed),
      mean_count("board_use", "Board use", &Observations::board_use, detailed, board_use_scale),
      settled("opening_variety", "Opening variety", true, opening_variety, detailed),
      settled("distinct_games", "Distinct games", false, distinct_games),
      share_of_wins("skill", "Skill", of_budgets, Basis::skill_games),
  };
  return measures;
}

std::optional<Measure> find_measure(const std::string& name) {
  const auto plain = std::ranges::find(plain_measures(), name, &Measure::name);
  if (plain != plain_measures().end()) return *plain;
  if (name == "luck") return luck();
  if (name == "looping") {
    const auto of = [](Seen seen, double confidence) {
      return mean_of(sample_of(seen.looping, looping_scale), {0, 1}, {confidence});
    };
    return settled(name, "Plies of unfinished games that repeat a board", true, of,
                   Basis::detailed_games);
  }
  const std::size_t dot = name.find('.');
  if (dot == std::string::npos) return {};
  const std::string family = name.substr(0, dot), argument = name.substr(dot + 1);
  if (name.starts_with(so_far_prefix))
    return argument.starts_with(so_far_prefix) ? std::nullopt : so_far(find_measure(argument));
  if (family == "ending") return ended_by(name, argument, "", "endings", &Observations::endings);
  if (family == "standing")
    return ended_by(name, argument, ", loser standing", "standing", &Observations::standing);
  if (family == "wipeout")
    return ended_by(name, argument, ", loser wiped out", "wipeouts", &Observations::wipeouts);
  const std::int64_t ply = whole_number(argument).value_or(0);
  if (ply < 1) return {};
  if (family == "running_at") return running_at(name, ply);
  const auto limit = static_cast<double>(ply);
  if (family == "mean_plies_to")
    return mean_length(name, fmt::format("Mean plies, up to {}", ply), Basis::every_game, limit);
  if (family != "mean_play_plies_to") return {};
  return mean_length(name, fmt::format("Mean plies after the opening, up to {}", ply),
                     Basis::detailed_games, limit);
}

std::optional<Measure> find_measure(const Study& study, const std::string& name) {
  for (const OwnMeasure& own : study.measures) {
    if (name == own.name) return own_measure(own);
    if (name == std::string(so_far_prefix) + own.name) return so_far(own_measure(own));
  }
  return find_measure(name);
}

bool Measure::applies_to(const Condition& cell) const {
  const bool paired = cell.agents.size() == 2;
  if (name == "agent_of_decided" || name == "so_far.agent_of_decided") return paired;
  return !is_luck() || paired || cell.skill_games > 0;
}

std::string Measure::text_of(double value, bool is_difference) const {
  if (std::isnan(value)) return "–";
  return number_text(value, is_share, is_difference) + (!is_share       ? ""
                                                        : is_difference ? " points"
                                                                        : "%");
}

std::string Measure::text_of(const Estimate& estimate, bool is_difference) const {
  std::string value = text_of(estimate.value, is_difference);
  if (std::isnan(estimate.value) || estimate.low == estimate.high) return value;
  return fmt::format("{} ({}{}{})", value, number_text(estimate.low, is_share, is_difference),
                     is_difference ? " to " : "–",
                     number_text(estimate.high, is_share, is_difference));
}

std::string Measure::text_of(const Range& range, bool is_difference) const {
  if (std::isinf(range.high)) return "above " + text_of(range.low, is_difference);
  if (std::isinf(range.low)) return "below " + text_of(range.high, is_difference);
  return fmt::format("between {} and {}", text_of(range.low, is_difference),
                     text_of(range.high, is_difference));
}

}  // namespace abax::study
