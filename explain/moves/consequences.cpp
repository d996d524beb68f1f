#include "abax/explain/moves/consequences.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "abax/explain/moves/events.hpp"
#include "abax/interpreter/referee.hpp"

namespace abax {
namespace {

using Kind = Reason::Kind;

std::optional<std::size_t> heading_of(const Rules& rules, std::size_t phase) {
  const auto found = std::ranges::find_if(rules.clauses, [&](const Clause& clause) {
    return clause.kind == Clause::Kind::phase && clause.name == rules.written_name(phase);
  });
  if (found == rules.clauses.end()) return std::nullopt;
  return found - rules.clauses.begin();
}

// Results may share a name. The referee tells them apart, unless the ending needs the history.
const Ending& ending_in(const Game& game, const State& over) {
  const std::size_t reason = game.engine().outcome(over).reason;
  const Ending* ending = Referee(game.rules()).ending(game.engine().position(over), 1).first;
  if (ending != nullptr && ending->reason == reason) return *ending;
  return *std::ranges::find(game.rules().stages[over.turn().phase].endings, reason,
                            &Ending::reason);
}

// The fewest of the mover's pieces with which this clause still gives a further move, such as a
// row that the move has closed. None if the piece that moves would do alone.
CellSet pieces_behind(const Rules& rules, Position position, Move move,
                      std::optional<std::size_t> clause) {
  if (!clause || rules.holds_several() || move.to() == Cell::none) return {};
  const Referee referee(rules);
  const auto goes_on_without = [&](const CellSet& cells) {
    Position trial = position;
    for (const Cell cell : cells) trial.pieces[index_of(cell)] = {};
    bool goes_on = false;
    referee.play(trial, move, [&](const Effect& effect, const CellSet&) {
      goes_on |= effect.kind == Effect::Kind::proceed && effect.clause == clause;
    });
    return goes_on;
  };
  CellSet others, spared;
  for (const Cell cell : rules.board.cells) {
    const Piece& piece = position.pieces[index_of(cell)];
    if (piece.present() && piece.owner == position.turn.mover && cell != move.from())
      others.insert(cell);
  }
  if (goes_on_without(others)) return {};
  for (const Cell cell : others) {
    if (goes_on_without(spared | CellSet(cell))) spared.insert(cell);
  }
  return (others - spared) | CellSet(move.to());
}

// For a win by passing a number: what each side has come to.
std::vector<Expr> counts_compared(const Rules& rules, const State& state, const Ending& ending) {
  const Expressions& core = rules.expressions;
  std::vector<Expr> counts;
  for (const Ending& twin : rules.stages[state.turn().phase].endings) {
    const Node& test = core[twin.condition];
    if (twin.clause == ending.clause && test.op == Op::less && core.is_constant(test.a) &&
        core[test.a].value > 1 && !core.reads(test.b, uses_stuck | uses_history))
      counts.push_back(test.b);
  }
  return counts;
}

}  // namespace

std::vector<Reason> consequences(const Game& game, const Prose& prose, const State& state,
                                 Move move) {
  const Rules& rules = game.rules();
  std::vector<Reason> reasons;
  const Position before = game.engine().position(state);
  State next;
  game.engine().apply(state, move, next);
  const Position after = game.engine().position(next);
  const Events events = events_of(rules, prose, before, move);
  reasons.reserve(events.changes.size());
  for (const auto& [text, clause] : events.changes)
    reasons.push_back(reason(prose, text, clause, Kind::change));
  if (events.cut_short) {
    const auto [clause, bound] = *events.cut_short;
    reasons.push_back(reason(prose, fmt::format("That is the limit of {} times round", bound),
                             clause, Kind::change));
  }
  for (const Player side : rules.seats()) {
    if (rules.is_out(before, side) || !rules.is_out(after, side)) continue;
    reasons.push_back(reason(prose, capitalised(prose.say("{} drops out", prose.side(side))),
                             exit_of(rules, after, side), Kind::change));
  }
  if (game.engine().outcome(next).over()) return reasons;
  const bool throws = !game.engine().throws(next).empty();
  if (next.turn().continued && !throws) {
    const CellSet cause = pieces_behind(rules, before, move, events.continuation);
    const auto names = texts_from(cause, [&](Cell cell) { return rules.board.name_of(cell); });
    const std::string why = cause.empty() ? "" : ", because of " + listed(names, "and");
    reasons.push_back(
        reason(prose, "The same player moves again" + why, events.continuation, Kind::turn));
    reasons.back().cells = cause;
  }
  if (events.continuation && next.mover() == state.mover() && throws)
    reasons.push_back(
        reason(prose, "The same player throws again", events.continuation, Kind::turn));
  const std::string& phase = rules.written_name(next.turn().phase);
  if (events.jump && !next.turn().continued) {
    reasons.push_back(reason(prose, fmt::format("The {} phase begins", in_quotes(phase)),
                             events.jump, Kind::turn));
  } else if (phase != rules.written_name(state.turn().phase)) {
    reasons.push_back(reason(prose, "The next phase of the game begins",
                             heading_of(rules, state.turn().phase), Kind::turn));
  }
  return reasons;
}

std::string deciding_count(const Game& game, const State& state) {
  if (!game.engine().outcome(state).over() || game.rules().players() != 2) return "";
  const Expressions& core = game.rules().expressions;
  const Scene scene{game.engine().position(state)};
  const auto told = [&](Expr a, Expr b) {
    Evaluator evaluator(game.rules(), scene);
    const std::int64_t one = evaluator.number(a), another = evaluator.number(b);
    return fmt::format("{} to {}", std::max(one, another), std::min(one, another));
  };
  const Ending& ending = ending_in(game, state);
  if (const auto counts = counts_compared(game.rules(), state, ending); counts.size() == 2)
    return told(counts[0], counts[1]);
  const Node& choice = core[ending.winner];
  if (choice.op != Op::choose || core[choice.a].op != Op::less) return "";
  // Either `a > b` or `a - b > 0`.
  const Node* pair = &core[choice.a];
  if (core.is_constant(pair->a) || core.is_constant(pair->b)) {
    const auto [constant, lead] =
        core.is_constant(pair->a) ? std::pair(pair->a, pair->b) : std::pair(pair->b, pair->a);
    if (core[constant].value != 0 || core[lead].op != Op::subtract) return "";
    pair = &core[lead];
  }
  if (core.is_constant(pair->a) || core.is_constant(pair->b) ||
      core.reads(choice.a, uses_stuck | uses_history)) {
    return "";
  }
  return told(pair->a, pair->b);
}

std::optional<Reason> ending_of(const Game& game, const Prose& prose, const State& state) {
  const Outcome outcome = game.engine().outcome(state);
  if (!outcome.over()) return std::nullopt;
  const Ending* ending = &ending_in(game, state);
  std::string text = prose.ending(ending->clause, outcome, state.mover());
  if (text.ends_with('.')) text.pop_back();
  if (const std::string count = deciding_count(game, state); !count.empty())
    text += ". The final count is " + count;
  return reason(prose, std::move(text), ending->clause, Kind::ending);
}

std::string ending_text(const Game& game, const State& state) {
  const std::optional<Reason> ending = ending_of(game, Prose(game.rules()), state);
  return ending ? printable(ending->text, longest_passage) + "." : "";
}

}  // namespace abax
