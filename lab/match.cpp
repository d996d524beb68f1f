#include "abax/lab/match.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "abax/base/stopwatch.hpp"
#include "abax/engine/play_out.hpp"
#include "abax/lab/probe.hpp"

namespace abax {

Start start_after(const Game& game, const Opening& opening) {
  Start start{game.state_at(opening.position), {0, opening.position}};
  for (const std::string& text : opening.moves) {
    start.line.moves.push_back(game.legal_move(start.state, text));
    game.engine().apply(start.state, start.line.moves.back(), start.state);
  }
  const Outcome outcome = game.engine().outcome(start.state);
  if (!outcome.over()) return start;
  throw Error(fmt::format("the game is over at this start ({}), so nothing is left to play",
                          game.text_of(outcome)));
}

void Tally::merge(const Tally& other) {
  const auto add = [](auto& into, const auto& more) {
    for (std::size_t i = 0; i < more.size(); ++i) into[i] += more[i];
  };
  endings.resize(std::max(endings.size(), other.endings.size()));
  add(results, other.results);
  add(endings, other.endings);
  add(wins, other.wins);
  add(nodes, other.nodes);
  plies.merge(other.plies);
  captures.merge(other.captures);
}

MatchPlayer::MatchPlayer(const Game& game, const MatchPlan& plan)
    : game_(game),
      plan_(plan),
      uniform_(std::ranges::all_of(plan.agents, &AgentSpec::plays_uniformly) &&
               (plan.agents.size() == 1 || !game.rules().has_dice())) {
  for (const AgentSpec& spec : plan.agents) agents_.push_back(spec.make(game.arena(line_)));
}

const Start& MatchPlayer::start_of(std::uint64_t game) {
  const std::size_t opening = plan_.opening_of(game);
  if (const auto known = starts_.find(opening); known != starts_.end()) return known->second;
  return starts_[opening] = plan_.openings.empty() ? Start{game_.engine().start(), {}}
                                                   : start_after(game_, plan_.openings[opening]);
}

bool MatchPlayer::is_dead_end(const Playout& playout) const {
  return !playout.outcome.over() && playout.plies < plan_.max_plies;
}

inline void MatchPlayer::add(Tally& tally, std::uint64_t number, const Playout& playout) const {
  const auto result = static_cast<std::size_t>(playout.outcome.result);
  ++tally.results[result];
  tally.endings[playout.outcome.reason] += playout.outcome.over();
  // Free of branches, since nobody can predict the winner of a random game.
  tally.wins[(result + number) & (plan_.agents.size() - 1)] +=
      playout.outcome.result < Result::draw;
  tally.plies.add(playout.plies);
  tally.captures.add(playout.captures);
}

Playout MatchPlayer::play_one(PlayedGame& game, State& state, bool keep_moves, Tally& tally,
                              const Interruption& interruption) {
  const Engine& engine = game_.engine();
  const std::uint64_t seed = combined(plan_.seed, 0) + game.number;
  Moves* log = keep_moves ? &game.moves : nullptr;
  if (uniform_) return engine.playout(state, seed, plan_.max_plies, log);
  Random random(seed);
  // Each agent meets the same dice from each seat.
  DiceStream dice(combined(plan_.seed, 0) + game.number / plan_.agents.size());
  *line_ = {line_->game + 1, start_of(game.number).line.start, game.opening};
  std::optional<Outcome> forfeit;
  const auto decide = [&](const State& now, const Moves& moves) {
    const std::size_t agent = plan_.agent_at(now.mover(), game.number);
    try {
      const Decision decision = agents_[agent]->decide(now, moves, random, interruption);
      tally.nodes[agent] += decision.nodes;
      return decision.move;
    } catch (const Forfeit& fault) {
      game.forfeit = fault.what();
      forfeit = forfeited(game_.rules(), now.mover(), fault);
      return Move();
    }
  };
  const auto note = [&](const State&, const Moves&, Move move) {
    if (forfeit) return false;
    if (interruption.due()) throw Interrupted();
    if (log != nullptr) log->push_back(move);
    line_->moves.push_back(move);
    return true;
  };
  Playout played = play_out(engine, state, moves_, plan_.max_plies, dice, decide, note);
  played.outcome = forfeit.value_or(played.outcome);
  return played;
}

Tally MatchPlayer::play(std::uint64_t first, std::uint64_t count, std::vector<PlayedGame>* played,
                        const Interruption& interruption) {
  Tally tally;
  tally.endings.resize(reason_count(game_.rules()));
  const bool batch = uniform_ && played == nullptr && plan_.openings.size() <= 1;
  if (batch) {
    playouts_.resize(count);
    game_.engine().playouts(start_of(first).state, combined(plan_.seed, 0) + first, plan_.max_plies,
                            playouts_);
  }
  for (std::uint64_t number = first; number < first + count; ++number) {
    if (batch && !is_dead_end(playouts_[number - first])) {
      add(tally, number, playouts_[number - first]);
      continue;
    }
    const Start& start = start_of(number);
    State state = start.state;
    PlayedGame game{.number = number, .opening = start.line.moves};
    game.playout = play_one(game, state, played != nullptr, tally, interruption);
    if (is_dead_end(game.playout)) throw game_.dead_end(state);
    if (interruption.due()) throw Interrupted();
    add(tally, number, game.playout);
    if (played != nullptr) played->push_back(std::move(game));
  }
  if (interruption.due()) throw Interrupted();
  return tally;
}

Tally play_match(const Game& game, const MatchPlan& plan, const MatchCallbacks& callbacks) {
  look_for_endless_turns(game);
  if (!train_agents(game, plan.agents, callbacks.interruption)) throw Interrupted();
  const std::uint64_t threads = thread_count(plan.threads);
  const std::uint64_t largest_chunk =
      callbacks.record ? std::max(1U, 200'000 / std::max(plan.max_plies, 1000U)) : 16'384;
  std::vector<std::unique_ptr<MatchPlayer>> players(threads);
  Tally total;
  std::uint64_t next = 0;
  // Chunks grow to about 20 ms, however slow the agents. Their size changes no result.
  std::atomic<std::uint64_t> chunk_size = 1;

  const auto play = [&](std::uint64_t first, std::uint64_t count, int worker) {
    const Stopwatch clock;
    if (!players[worker]) players[worker] = std::make_unique<MatchPlayer>(game, plan);
    std::vector<PlayedGame> played;
    Tally tally = players[worker]->play(first, count, callbacks.record ? &played : nullptr,
                                        callbacks.interruption);
    // A small chunk says little about the pace.
    if (count >= 1024 && !callbacks.record &&
        std::ranges::all_of(plan.agents, &AgentSpec::plays_uniformly)) {
      const auto left = static_cast<double>(plan.games - first);
      game.engine().expect_playouts(clock.seconds() * left / static_cast<double>(count));
    }
    const double fitting = static_cast<double>(count) * std::min(8.0, 0.02 / clock.seconds());
    chunk_size = std::clamp<std::uint64_t>(static_cast<std::uint64_t>(fitting), 1, largest_chunk);
    return [&, tally = std::move(tally), played = std::move(played)] {
      total.merge(tally);
      for (const PlayedGame& one : played) callbacks.record(one);
      if (callbacks.progress) callbacks.progress(total);
    };
  };
  run_jobs(plan.threads, [&]() -> ParallelJob {
    const std::uint64_t first = next;
    const std::uint64_t count =
        std::min(chunk_size.load(), (plan.games - first + threads - 1) / threads);
    if (count == 0) return {};
    next += count;
    return [&play, first, count](int worker) { return play(first, count, worker); };
  });
  return total;
}

}  // namespace abax
