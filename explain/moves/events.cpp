#include "abax/explain/moves/events.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <span>

#include "abax/explain/diagram/tray.hpp"
#include "abax/grammar/elaborate/builders.hpp"
#include "abax/interpreter/referee.hpp"

namespace abax {
namespace {

struct Event {
  Effect effect;
  CellSet cells;
  const Effect* loop = nullptr;  // the outermost that it is in
  std::int64_t round = 0;        // of that loop, from 1
  bool resets = false;
};

std::string deed(const Rules& rules, const Vocabulary& words, const Event& event) {
  constexpr int most_named = 12;
  if (event.resets) return "sets the game up again";
  const Effect& effect = event.effect;
  const std::string names =
      event.cells.size() > most_named
          ? words.names(event.cells)
          : listed(texts_from(event.cells, [&](Cell at) { return rules.board.name_of(at); }),
                   "and");
  const auto pieces = [&] {
    const std::string noun = words.piece(effect.target, event.cells.size() > 1);
    return event.cells.size() > 1 ? noun : with_article(noun);
  };
  const bool some = effect.amount != Expr::none;
  switch (effect.kind) {
    case Effect::Kind::put:
      return some ? fmt::format("adds to the {} on {}", words.piece(effect.target, true), names)
                  : fmt::format("puts {} on {}", pieces(), names);
    case Effect::Kind::insert: return fmt::format("puts {} under {}", pieces(), names);
    case Effect::Kind::transform: return fmt::format("turns {} into {}", names, pieces());
    case Effect::Kind::renumber: return "changes the number on " + names;
    case Effect::Kind::clear: return (some ? "lifts from " : "lifts what is on ") + names;
    case Effect::Kind::convert: return "converts " + names;
    default: return (some ? "captures from " : "captures ") + names;
  }
}

// Events that would read alike but for their cells become one.
std::vector<Event> merged(std::span<const Event> events) {
  std::vector<Event> few;
  for (const Event& event : events) {
    const auto twin = std::ranges::find_if(few, [&](const Event& old) {
      return old.resets == event.resets && old.effect.kind == event.effect.kind &&
             old.effect.target == event.effect.target && old.effect.clause == event.effect.clause;
    });
    if (twin == few.end())
      few.push_back(event);
    else
      twin->cells |= event.cells;
  }
  return few;
}

// Where more pieces than before wait to be entered.
std::vector<std::string> returns_between(const Vocabulary& words,
                                         const std::vector<SideCount>& before,
                                         const std::vector<SideCount>& after) {
  std::vector<std::string> texts;
  for (const SideCount& count : after) {
    const auto old = std::ranges::find(before, count.label, &SideCount::label);
    for (std::size_t side = 0; count.is_waiting() && side < count.values.size(); ++side) {
      if (count.values[side] <= (old != before.end() ? old->values[side] : 0)) continue;
      texts.push_back(words.say("That makes {} {} for {}", count.values[side], count.label,
                                words.side(player_at(side))));
    }
  }
  return texts;
}

}  // namespace

Events events_of(const Rules& rules, const Vocabulary& words, Position position, Move move) {
  const Expressions& core = rules.expressions;
  Events told;
  std::vector<Event> events;
  const Effect* loop = nullptr;
  std::int64_t round = 0;
  const Effect* reset = nullptr;
  const Position before = position;
  std::map<std::size_t, std::size_t> assigners;  // the last clause to set each variable
  Referee(rules).play(position, move, [&](const Effect& effect, const CellSet& changed) {
    if (loop == nullptr || std::less{}(&effect, loop) ||
        std::less{}(loop + loop->target, &effect)) {
      loop = effect.kind == Effect::Kind::loop ? &effect : nullptr;
      round = 0;
    }
    if (&effect == loop && ++round == core[effect.amount].value && !core.is_constant(effect.value))
      told.cut_short = {effect.clause, round};
    if (effect.kind == Effect::Kind::proceed) told.continuation = effect.clause;
    if (effect.kind == Effect::Kind::assign && effect.target == rules.next_phase)
      told.jump = effect.clause;
    if (effect.kind == Effect::Kind::assign) assigners[effect.target] = effect.clause;
    // A piece that comes to a cell again is exchanged for one of that visit, which nobody sees.
    if (rules.clauses[effect.clause].kind == Clause::Kind::move &&
        effect.kind != Effect::Kind::capture)
      return;
    // `set up again` clears the whole board, and then puts back each part of the set-up.
    const bool is_fixed = effect.value != Expr::none && core.is_constant(effect.value);
    if (reset != nullptr && is_fixed && effect.clause == reset->clause &&
        effect.guard == reset->guard)
      return;
    const bool resets = effect.kind == Effect::Kind::clear && is_fixed &&
                        core.set_of(effect.value) == rules.board.cells &&
                        has_phrase(*rules.description, Tag::reset);
    reset = resets ? &effect : nullptr;
    if (resets || !changed.empty()) events.push_back({effect, changed, loop, round, resets});
  });

  // Landing on a piece takes it, and the rule that sends it back is the one that tells of that.
  const auto captures = [](const Event& it) { return it.effect.kind == Effect::Kind::capture; };
  std::vector<Events::Line> returns;
  if (std::ranges::none_of(events, captures)) assigners.clear();
  for (const auto& [variable, clause] : assigners) {
    Position changed = before;
    changed.variables[variable] = position.variables[variable];
    for (std::string& text :
         returns_between(words, side_counts(rules, before), side_counts(rules, changed)))
      returns.push_back({std::move(text), clause});
  }
  for (Event& event : events) {
    if (!returns.empty() && rules.clauses[event.effect.clause].kind == Clause::Kind::move)
      event.effect.clause = returns[0].clause;
  }

  static constexpr std::array ordinals{"First", "Second", "Third", "Fourth"};
  constexpr std::size_t most_apart = 4;
  const auto told_apart = [](const Event& event) {
    return std::min<std::int64_t>(event.round, ordinals.size() + 1);
  };
  for (auto first = events.begin(); first != events.end();) {
    const auto end = std::find_if(first, events.end(), [&](const Event& next) {
      return next.loop != first->loop || told_apart(next) != told_apart(*first) ||
             (next.loop == nullptr && next.effect.clause != first->effect.clause);
    });
    std::vector<Event> run(first, end);
    const std::int64_t rounds = run.back().round - first->round + 1;
    if (run.size() > most_apart || rounds > 1) run = merged(run);
    const auto deeds = texts_from(run, [&](const Event& it) { return deed(rules, words, it); });
    const std::size_t clause = first->effect.clause;
    if (first->loop == nullptr) {
      for (const std::string& one : deeds) told.changes.push_back({"It " + one, clause});
    } else {
      const std::string when = first->round <= std::ssize(ordinals)
                                   ? fmt::format("{} time round,", ordinals[first->round - 1])
                               : rounds == 1 ? "Last time round,"
                                             : fmt::format("In {} more times round,", rounds);
      told.changes.push_back(
          {fmt::format("{} it {}", when, fmt::join(deeds, rounds > 1 ? "; and " : ", then ")),
           first->loop->clause});
    }
    first = end;
  }
  std::ranges::move(returns, std::back_inserter(told.changes));
  return told;
}

std::optional<std::size_t> exit_of(const Rules& rules, Position position, Player side) {
  if (!rules.is_out(position, side)) return std::nullopt;
  position.variables[*rules.out][index_of(side)] = {};
  position.turn = {side, false, position.turn.phase, position.turn.phase};
  position.dice.clear();
  // Play may have moved on since, so where no condition holds now, the first is the best guess.
  Scene scene{position};
  scene.is_stuck = [&](Player) {
    Moves moves;
    Referee(rules).unscored_moves(position, moves);
    return std::ranges::count(moves, MoveKind::pass, &Move::kind) == std::ssize(moves);
  };
  Evaluator judge(rules, scene);
  std::optional<std::size_t> guess;
  for (const Exit& exit : rules.stages[position.turn.phase].exits) {
    if (exit.side != side) continue;
    if (judge.holds(exit.condition)) return exit.clause;
    if (!guess) guess = exit.clause;
  }
  return guess;
}

}  // namespace abax
