#include "abax/study/analyse/measures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "abax/agents/agent.hpp"
#include "abax/base/text.hpp"

namespace abax::study {
namespace {

using Seen = const Observations&;
using Basis = Measure::Basis;
using View = const Measure::View&;
using Average = Measured::Average;

// Of every game from its start, or of the detailed ones from the end of the opening.
const Histogram& lengths_in(Seen seen, Basis basis) {
  return basis == Basis::every_game ? seen.plies : seen.play_plies;
}

std::uint64_t unfinished_in(Seen seen, Basis basis) {
  return basis == Basis::every_game ? seen.count(Result::none) : seen.stopped_plies.size();
}

Reading reading_of(Measured measured, View view, Sampling sampling) {
  if (view.as_played) measured.least = measured.most = measured.played;
  const Extent& extent = measured.extent;
  const Obstacles obstacles{
      .unfinished = measured.least != measured.most,
      .forfeits = view.forfeits > 0,
      .no_bound = measured.average == Average::mean && std::isinf(extent.ceiling - extent.floor)};
  measured.distrust(view.forfeits);
  return {measured.statistic(measured.played, sampling).value,
          measured.statistic(measured.least, sampling), measured.statistic(measured.most, sampling),
          obstacles};
}

Measure measure_by(std::string name, std::string label, bool is_share, Basis basis,
                   const std::function<Measured(Seen, View)>& measured) {
  const auto read = [=](Seen seen, View view) {
    return reading_of(measured(seen, view), view,
                      view.design.sampling(lengths_in(seen, basis).size()));
  };
  return {std::move(name), std::move(label), is_share, read, basis};
}

Measure growing(Measure measure) {
  measure.grows = true;
  return measure;
}

Measure share_of(const char* name, const char* label, Result result) {
  return measure_by(name, label, true, Basis::every_game, [=](Seen seen, View) {
    const std::uint64_t open = result == Result::none ? 0 : seen.count(Result::none);
    return Measured::share(seen.count(result), open, seen.games());
  });
}

struct Contest {
  std::uint64_t wins = 0, losses = 0, unfinished = 0;
  bool of_budgets = false;
};

Contest of_seats(Seen seen) { return {seen.results[0], seen.results[1], seen.results[3]}; }
Contest of_agents(Seen seen) { return {seen.wins[0], seen.wins[1], seen.results[3]}; }
Contest of_budgets(Seen seen) {
  return {seen.skill_wins[0], seen.skill_wins[1], seen.skill_unfinished, true};
}

Measure share_of_wins(const char* name, const char* label, Contest (*contest_in)(Seen),
                      Basis basis = Basis::every_game) {
  const auto read = [=](Seen seen, View view) {
    const auto [wins, losses, unfinished, budgets] = contest_in(seen);
    Measured measured = Measured::share(wins, unfinished, wins + losses + unfinished);
    measured.played = Measured::share(wins, 0, wins + losses).played;
    Design design = view.design;
    // The games of skill are a pairing of their own, and all are played.
    if (budgets) std::tie(design.agents, design.sequential) = std::pair(2, false);
    return reading_of(measured, view,
                      design.sampling(budgets ? view.cell.skill_games : seen.games()));
  };
  return {name, label, true, read, basis};
}

// Twice the weaker player's share of the wins: none if he never wins, and all if a coin decides.
Measure luck() {
  Measure measure = share_of_wins("luck", "Luck", [](Seen seen) {
    const Contest skill = of_budgets(seen);
    Contest used = skill.wins + skill.losses + skill.unfinished > 0 ? skill : of_agents(seen);
    std::swap(used.wins, used.losses);
    return used;
  });
  measure.read = [upsets = measure.read](Seen seen, View view) {
    const auto twice = [](double part) { return std::min(2 * part, 1.0); };
    Reading reading = upsets(seen, view);
    reading.value = twice(reading.value);
    for (Statistic* it : {&reading.least, &reading.most}) {
      it->value = twice(it->value);
      for (Statistic::End* end : {&it->low, &it->high})
        *end = [=, single = *end](double risk) { return twice(single(risk)); };
    }
    return reading;
  };
  return measure;
}

Measure mean_count(const char* name, const char* label, Histogram Observations::*values,
                   Basis basis, double Ranges::*ceiling) {
  return growing(measure_by(name, label, false, basis, [=](Seen seen, View view) {
    return Measured::growing((seen.*values).sample(), unfinished_in(seen, basis),
                             {0, view.design.ranges.*ceiling});
  }));
}

Measure board_use() {
  constexpr Basis basis = Basis::detailed_games;
  return growing(measure_by("board_use", "Board use", true, basis, [](Seen seen, View) {
    return Measured::growing(seen.board_use.sample(board_use_scale), unfinished_in(seen, basis),
                             {0, 1});
  }));
}

Measure branching() {
  constexpr Basis basis = Basis::detailed_games;
  return measure_by("branching", "Branching", false, basis, [](Seen seen, View view) {
    Measured measured{
        Average::mean, {1, view.design.ranges.moves}, seen.branching.sample(branching_scale)};
    measured.distrust(unfinished_in(seen, basis));
    return measured;
  });
}

// The share of the games that met each cap on their length.
std::map<std::string, double> caps_met(Seen seen, View view, Basis basis, double limit) {
  const auto part = [&](std::uint64_t games, Basis of) {
    return static_cast<double>(games) / static_cast<double>(lengths_in(seen, of).size());
  };
  std::map<std::string, double> met;
  for (const auto& [reason, cap] : view.design.ranges.caps) {
    met[fmt::format("{} {}", reason, cap)] =
        part(seen.endings.contains(reason) ? seen.endings.at(reason) : 0, Basis::every_game);
  }
  if (view.as_played)
    met[fmt::format("ply {}", view.design.max_plies)] = part(unfinished_in(seen, basis), basis);
  if (std::isfinite(limit)) {
    met["the measure's own"] =
        part(lengths_in(seen, basis).above(static_cast<std::uint64_t>(limit) - 1), basis);
  }
  return met;
}

// Each game counts for at most `limit` plies.
Measure length(std::string name, std::string label, Average average, Basis basis,
               double limit = infinity) {
  Measure measure =
      measure_by(std::move(name), std::move(label), false, basis, [=](Seen seen, View view) {
        const Sample all = lengths_in(seen, basis).sample();
        const Sample stopped = basis == Basis::every_game
                                   ? view.design.stopped_among(all, seen.count(Result::none))
                                   : seen.stopped_plies.sample();
        Measured measured =
            Measured::lengths(average, all, stopped, std::min(limit, view.design.ranges.plies));
        for (Sample* sample : {&measured.played, &measured.least, &measured.most})
          *sample = moved(*sample, {sample->upper_bound(limit), sample->end()}, limit);
        // A forfeit cuts a game off too.
        if (view.forfeits > 0) measured.extent.ceiling = limit;
        return measured;
      });
  measure.read = [=, read = measure.read](Seen seen, View view) {
    Reading reading = read(seen, view);
    reading.caps = caps_met(seen, view, basis, limit);
    // No cap moves a median until most games meet it.
    for (auto& [cap, part] : reading.caps) part = average == Average::mean || part > 0.5 ? part : 0;
    return reading;
  };
  return growing(std::move(measure));
}

// A game that was stopped before the ply may or may not have reached it.
Measure running_at(const std::string& name, std::uint64_t ply) {
  const auto measured = [=](Seen seen, View) {
    const Histogram& stopped = seen.stopped_plies;
    const std::uint64_t known =
        seen.play_plies.above(ply) + stopped.above(ply - 1) - stopped.above(ply);
    return Measured::share(known, stopped.size() - stopped.above(ply - 1), seen.play_plies.size());
  };
  return growing(measure_by(name, fmt::format("Running {} plies after the opening", ply), true,
                            Basis::detailed_games, measured));
}

Measure ended_by(const std::string& name, const std::string& reason, const char* remark,
                 const char* member, Observations::Counts Observations::*counts) {
  const Basis basis = counts == &Observations::endings ? Basis::every_game : Basis::detailed_games;
  return measure_by(name, "Ended by " + reason + remark, true, basis, [=](Seen seen, View) {
    if (seen.lacking.contains(member)) return Measured{};
    const auto found = (seen.*counts).find(reason);
    return Measured::share(found == (seen.*counts).end() ? 0 : found->second,
                           unfinished_in(seen, basis), lengths_in(seen, basis).size());
  });
}

Measure own_measure(const OwnMeasure& own) {
  const auto measured = [own](Seen seen, View view) {
    if (!seen.own.contains(own.id()) || !view.cell.extents.contains(own.name)) return Measured{};
    Sample all, stopped;
    const auto& [finished, unfinished] = seen.own.at(own.id());
    for (const auto& [value, times] : finished) all[static_cast<double>(value)] += times;
    for (const auto& [value, times] : unfinished)
      all[static_cast<double>(value)] += stopped[static_cast<double>(value)] = times;
    const Extent extent = view.cell.extents.at(own.name);
    return Measured{own.is_condition ? Average::share : Average::mean, extent, all,
                    moved(all, stopped, extent.floor), moved(all, stopped, extent.ceiling)};
  };
  return measure_by(own.name, own.name, own.is_condition, Basis::every_game, measured);
}

constexpr std::string_view so_far_prefix = "so_far.";

// The same measure, as if every game were over where it was stopped.
std::optional<Measure> so_far(std::optional<Measure> measure) {
  if (!measure || measure->so_far) return {};
  measure->name.insert(0, so_far_prefix);
  measure->label += ", up to the ply limit";
  measure->so_far = true;
  return measure;
}

// Exact where every game is detailed. Beyond them, new games turn up at about the rate of those
// seen only once (Good 1953), and ever more slowly the more were seen twice (Shen, Chao and Lin
// 2003).
Estimate distinct_among(Seen seen, const std::map<std::uint64_t, std::uint64_t>& times) {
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
  const Estimate singles = share(once, sample), doubles = share(twice, sample);
  return {extended(singles.value, doubles.value), extended(singles.low, doubles.high),
          extended(singles.high, 0)};
}

// A verdict takes no guess: any of the study's games that was not followed may be new, or not.
Reading distinct_games(Seen seen, View view) {
  std::map<std::uint64_t, std::uint64_t> times;
  for (const std::uint64_t print : seen.game_prints) ++times[print];
  Estimate count = distinct_among(seen, times);
  if (view.for_verdict) {
    count.low = static_cast<double>(times.size());
    count.high = count.low + static_cast<double>(std::max(view.cell.full_games, seen.games()) -
                                                 seen.game_prints.size() + view.forfeits);
  }
  const Statistic ends{count.value, [=](double) { return count.low; },
                       [=](double) { return count.high; }};
  return {count.value, ends, ends};
}

// Pairs share no game, so they are independent trials, and have the same agent in the first seat.
Measured opening_variety(Seen seen, View /*view*/) {
  const std::size_t pairs = seen.opening_prints.size() / 4 * 2;
  std::uint64_t differing = 0;
  for (std::size_t i = 0; i < pairs; ++i) {
    if (seen.opening_prints[i] != seen.opening_prints[i + pairs]) ++differing;
  }
  return Measured::share(differing, 0, pairs);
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

std::uint64_t forfeits_in(const Observations::Counts& endings) {
  std::uint64_t games = 0;
  for (const auto& [reason, times] : endings)
    games += std::ranges::count(Forfeit::names, reason) > 0 ? times : 0;
  return games;
}

const std::vector<Measure>& plain_measures() {
  constexpr Basis every = Basis::every_game, detailed = Basis::detailed_games;
  static const std::vector<Measure> measures{
      share_of("first_wins", "First player wins", Result::first),
      share_of("second_wins", "Second player wins", Result::second),
      share_of("draws", "Draws", Result::draw),
      share_of("unfinished", "Unfinished games", Result::none),
      share_of_wins("first_of_decided", "First player’s share of wins", of_seats),
      share_of_wins("agent_of_decided", "First-named agent’s share of wins", of_agents),
      length("mean_plies", "Mean plies", Average::mean, every),
      length("median_plies", "Median plies", Average::median, every),
      mean_count("mean_captures", "Captures a game", &Observations::captures, every,
                 &Ranges::captures),
      length("mean_play_plies", "Mean plies after the opening", Average::mean, detailed),
      length("median_play_plies", "Median plies after the opening", Average::median, detailed),
      branching(),
      mean_count("longest_quiet", "Longest quiet stretch", &Observations::longest_quiet, detailed,
                 &Ranges::plies),
      // The lead changes only with a capture.
      mean_count("lead_changes", "Lead changes", &Observations::lead_changes, detailed,
                 &Ranges::captures),
      board_use(),
      measure_by("opening_variety", "Opening variety", true, detailed, opening_variety),
      {"distinct_games", "Distinct games", false, distinct_games},
      share_of_wins("skill", "Skill", of_budgets, Basis::skill_games),
  };
  return measures;
}

std::optional<Measure> find_measure(const std::string& name) {
  const auto plain = std::ranges::find(plain_measures(), name, &Measure::name);
  if (plain != plain_measures().end()) return *plain;
  if (name == "luck") return luck();
  if (name == "looping") {
    return measure_by(name, "Plies of unfinished games that repeat a board", true,
                      Basis::detailed_games, [](Seen seen, View) {
                        return Measured{Average::mean, {0, 1}, seen.looping.sample(looping_scale)};
                      });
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
    return length(name, fmt::format("Mean plies, up to {}", ply), Average::mean, Basis::every_game,
                  limit);
  if (family != "mean_play_plies_to") return {};
  return length(name, fmt::format("Mean plies after the opening, up to {}", ply), Average::mean,
                Basis::detailed_games, limit);
}

std::optional<Measure> find_measure(const Study& study, const std::string& name) {
  for (const OwnMeasure& own : study.measures) {
    if (name == own.name) return own_measure(own);
    if (name == std::string(so_far_prefix) + own.name) return so_far(own_measure(own));
  }
  return find_measure(name);
}

Estimate Measure::of(const Observations& seen, const Condition& cell) const {
  const std::uint64_t forfeits = forfeits_in(seen.endings);
  const bool open = grows && !so_far && seen.count(Result::none) + forfeits > 0;
  const Reading found = read(
      seen, {cell, open ? cell.design : cell.design.within_limit(), !open, open ? forfeits : 0});
  return Statistic{found.value, found.least.low, found.most.high}.interval();
}

Reading Measure::reading(const Observations& seen, const Condition& cell) const {
  return read(seen, {cell, so_far ? cell.design.within_limit() : cell.design, so_far,
                     forfeits_in(seen.endings), true});
}

std::string Measure::bounded_form(const Condition& cell) const {
  if (name == "mean_plies" || name == "mean_play_plies")
    return fmt::format("`{}_to.{}`", name, cell.spec.max_plies);
  if (find_measure(name)) return fmt::format("`{}{}`", so_far_prefix, name);
  return "one with limits of your own, such as `max(-100, min(100, ...))`";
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
