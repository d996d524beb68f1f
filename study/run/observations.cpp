#include "abax/study/run/observations.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "abax/study/plan/own_measures.hpp"
#include "abax/study/run/resume.hpp"

namespace abax::study {
namespace {

constexpr std::size_t opening_moves = 2;

template <class Counts>
void add_each(Counts& into, const Counts& more) {
  for (std::size_t i = 0; i < more.size(); ++i) into[i] += more[i];
}

int sign_of(int number) { return number > 0 ? 1 : number < 0 ? -1 : 0; }

int lead_of_first(const Engine& engine, const State& state, Evaluation evaluation) {
  const int lead = engine.evaluate(state, evaluation, {});
  return state.mover() == Player::first ? lead : -lead;
}

// Goes over a game's moves again, for the measures that its result does not give.
// Returns its length after the opening. `print` tells its start from others.
std::uint64_t follow(const Game& game, State state, const PlayedGame& played, std::uint64_t print,
                     Observations& seen) {
  const Engine& engine = game.engine();
  const std::uint8_t main_phase = game.rules().main_phase();
  Moves offered;
  CellSet used;
  std::uint64_t opening = 0, plies = 0, decisions = 0, choices = 0, quiet = 0, longest = 0,
                changes = 0;
  int handicap = 0, leader = 0;
  seen.arrivals.resize(game.rules().board.size());
  for (const Move move : played.moves) {
    print = combined(print, move.decision().bits());
    if (state.turn().phase < main_phase) {
      engine.apply(state, move, state);
      continue;
    }
    if (plies++ == 0) handicap = lead_of_first(engine, state, Evaluation::material);
    if (!move.is_throw()) {
      if (decisions++ < opening_moves) opening = combined(opening, move.decision().bits());
      engine.offered_moves(state, offered);
      choices += offered.size();
    }
    quiet = engine.apply(state, move, state) > 0 ? 0 : quiet + 1;
    longest = std::max(longest, quiet);
    if (move.kind() == MoveKind::move || move.kind() == MoveKind::place) {
      used.insert(move.to());
      ++seen.arrivals[index_of(move.to())];
    }
    if (quiet > 0) continue;
    const int ahead = sign_of(lead_of_first(engine, state, Evaluation::material) - handicap);
    if (ahead * leader < 0) ++changes;
    if (ahead != 0) leader = ahead;
  }
  seen.game_prints.push_back(print);
  seen.opening_prints.push_back(opening);
  seen.play_plies.add(plies);
  if (decisions > 0) seen.branching.add((branching_scale * choices + decisions / 2) / decisions);
  seen.longest_quiet.add(longest);
  const std::uint64_t cells = game.rules().board.cells.size();
  seen.board_use.add((board_use_scale * used.size() + cells / 2) / cells);
  seen.lead_changes.add(changes);
  return plies;
}

std::uint64_t part_looping(const Engine& engine, State state, const Moves& moves) {
  std::unordered_set<std::uint64_t> boards{engine.board_key(state)};
  std::uint64_t repeats = 0;
  for (const Move move : moves) {
    engine.apply(state, move, state);
    if (!move.is_throw() && !boards.insert(engine.board_key(state)).second) ++repeats;
  }
  return looping_scale * repeats / moves.size();
}

class Observer {
 public:
  Observer(const Game& game, const PlaySpec& spec, const MatchPlan& plan)
      : game_(game), spec_(spec), plan_(plan), counters_(spec.in_batches ? traffic_batches : 1) {
    for (const OwnMeasure& measure : spec.measures) seen_.own[measure.id()] = {};
  }

  void add(const Tally& tally) {
    add_each(seen_.results, tally.results);
    add_each(seen_.wins, tally.wins);
    for (std::size_t i = 0; i < tally.endings.size(); ++i) {
      if (tally.endings[i] > 0) seen_.endings[reason_name(game_.rules(), i)] += tally.endings[i];
    }
    seen_.plies.merge(tally.plies);
    seen_.captures.merge(tally.captures);
  }

  void add(const Start& from, const PlayedGame& played, bool detailed,
           const Interruption& interruption) {
    const State& start = from.state;
    const Engine& engine = game_.engine();
    State last = start;
    for (const Move move : played.moves) engine.apply(last, move, last);
    const Outcome outcome = played.playout.outcome;
    Result result = outcome.result;
    std::string reason = outcome.over() ? reason_name(game_.rules(), outcome.reason) : "";
    if (!outcome.over() && !spec_.adjudicator.empty()) {
      const int lead =
          lead_of_first(engine, last, game_.arena().evaluation_named(spec_.adjudicator));
      result = lead > 0 ? Result::first : lead < 0 ? Result::second : Result::draw;
      reason = adjudicated;
    }
    ++seen_.results[static_cast<std::size_t>(result)];
    if (result != Result::none) ++seen_.endings[reason];
    const auto winner = static_cast<Player>(result);
    if (result < Result::draw) ++seen_.wins[plan_.agent_at(winner, played.number)];
    seen_.plies.add(played.playout.plies);
    seen_.captures.add(played.playout.captures);
    if (!spec_.measures.empty()) add_own(from.line.start, played, result == Result::none);
    if (result == Result::none && played.number < spec_.resume) {
      const bool first_leads = lead_of_first(engine, last, Evaluation::material) >= 0;
      ++seen_.resumed[static_cast<std::size_t>(resume(game_, spec_, from.line.start, played, last,
                                                      first_leads ? Player::first : Player::second,
                                                      interruption))];
    }
    if (!detailed) return;
    // A pair of games has each agent in each seat.
    counters_[played.number / 2 % counters_.size()].add(played.moves);
    seen_.game_plies.push_back(played.playout.plies);
    seen_.game_captures.push_back(played.playout.captures);
    if (result == Result::none) seen_.looping.add(part_looping(engine, start, played.moves));
    const std::uint64_t plies =
        follow(game_, start, played, plan_.opening_of(played.number), seen_);
    if (result == Result::none) seen_.stopped_plies.add(plies);
    if (result >= Result::draw) return;
    const bool stands = std::ranges::any_of(engine.position(last).pieces, [&](Piece piece) {
      return piece.count_of(other(winner)) > 0;
    });
    ++(stands ? seen_.standing : seen_.wipeouts)[reason];
  }

  Observations finish() {
    const Routes routes(game_.rules().board);
    for (const MoveCounter& counter : counters_) {
      const Traffic traffic = counter.traffic(routes);
      add_traffic(seen_.traffic, traffic);
      if (spec_.in_batches) seen_.batches.push_back(traffic);
    }
    return std::move(seen_);
  }

 private:
  void add_own(const std::string& position, const PlayedGame& played, bool unfinished) {
    if (!gauge_) gauge_ = Gauge::of(spec_);
    for (const auto& [id, value] : gauge_->values(position, played))
      ++seen_.own[id][unfinished ? 1 : 0][value];
  }

  Observations seen_;
  const Game& game_;
  const PlaySpec& spec_;
  const MatchPlan& plan_;
  std::vector<MoveCounter> counters_;  // by batch
  std::shared_ptr<const Gauge> gauge_;
};

}  // namespace

std::uint64_t Observations::distinct_games() const {
  return std::set(game_prints.begin(), game_prints.end()).size();
}

void Observations::append(const Observations& later) {
  releases.insert(later.releases.begin(), later.releases.end());
  lacking.insert(later.lacking.begin(), later.lacking.end());
  add_each(results, later.results);
  add_each(wins, later.wins);
  add_each(skill_wins, later.skill_wins);
  add_each(resumed, later.resumed);
  skill_unfinished += later.skill_unfinished;
  add_traffic(traffic, later.traffic);
  batches.resize(std::max(batches.size(), later.batches.size()));
  for (std::size_t i = 0; i < later.batches.size(); ++i) add_traffic(batches[i], later.batches[i]);
  for (const auto& [id, parts] : later.own) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
      for (const auto& [value, times] : parts[i]) own[id][i][value] += times;
    }
  }
  arrivals.resize(std::max(arrivals.size(), later.arrivals.size()));
  add_each(arrivals, later.arrivals);
  for (const auto counts :
       {&Observations::endings, &Observations::standing, &Observations::wipeouts}) {
    for (const auto& [reason, times] : later.*counts) (this->*counts)[reason] += times;
  }
  for (const auto histogram :
       {&Observations::plies, &Observations::captures, &Observations::play_plies,
        &Observations::stopped_plies, &Observations::branching, &Observations::longest_quiet,
        &Observations::board_use, &Observations::lead_changes, &Observations::looping}) {
    (this->*histogram).merge(later.*histogram);
  }
  for (const auto list : {&Observations::game_prints, &Observations::opening_prints,
                          &Observations::game_plies, &Observations::game_captures}) {
    (this->*list).insert((this->*list).end(), (later.*list).begin(), (later.*list).end());
  }
}

MatchPlan match_of(const PlaySpec& spec, std::uint64_t games) {
  MatchPlan plan{{spec.agents.begin(), spec.agents.end()}, games, spec.seed, spec.max_plies};
  if (spec.starts) plan.openings = spec.starts->openings;
  return plan;
}

Observations observe(const Game& game, const PlaySpec& given, const Span& span,
                     const Interruption& interruption) {
  PlaySpec spec = given;
  MatchPlan plan = match_of(spec, span.count);
  if (span.skill) {
    plan.agents = {plan.agents[0].stronger().value(), plan.agents[0]};
    plan.seed = scrambled(plan.seed);
    spec.detailed = spec.resume = 0;
    spec.measures.clear();
  }
  // A batch cannot be interrupted, so it is kept to a fraction of a second.
  const std::uint64_t batch = std::clamp<std::uint64_t>(20'000'000 / spec.max_plies, 8, 8192);
  MatchPlayer player(game, plan);
  Observer observer(game, spec, plan);
  std::vector<PlayedGame> played;
  for (std::uint64_t next = span.first, end = next + span.count; next < end;) {
    const bool detailed = next < spec.detailed;
    if (detailed || next < spec.resume || !spec.adjudicator.empty() || !spec.measures.empty()) {
      played.clear();
      player.play(next++, 1, &played, interruption);
      observer.add(player.start_of(played[0].number), played[0], detailed, interruption);
    } else {
      const std::uint64_t count = std::min(batch, end - next);
      observer.add(player.play(next, count, nullptr, interruption));
      next += count;
    }
  }
  Observations seen = observer.finish();
  if (span.skill) seen = {.skill_wins = seen.wins, .skill_unfinished = seen.count(Result::none)};
  seen.releases = {version()};
  seen.inputs = spec.inputs();
  return seen;
}

}  // namespace abax::study
