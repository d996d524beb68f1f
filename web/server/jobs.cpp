#include "abax/web/server/jobs.hpp"

#include <algorithm>

#include "abax/explain/moves/diff.hpp"
#include "abax/lab/bench/speed.hpp"
#include "abax/lab/design.hpp"
#include "abax/lab/learn/tutor.hpp"
#include "abax/web/server/replay.hpp"

namespace abax::web {
namespace {

constexpr double longest_move = 10, longest_trial = 120, between_reports = 0.2;  // seconds
constexpr std::uint64_t most_games = 10'000, most_plies = 20'000, solver_megabytes = 256;
// Enough to load a kernel from the cache, and not to build one.
constexpr auto kernel_patience = std::chrono::milliseconds(100);

// Where the share of games that are still running changes: the ply, that share, and its interval.
Json running_json(const Tally& tally, const MatchEstimates& found) {
  Json steps = Json::array();
  std::uint64_t running = tally.games();
  const auto counts = tally.plies.counts();
  for (const auto& [plies, games] : counts) {
    running -= games;
    // Unfinished games are the longest.
    if (plies == counts.back().first) running = tally.count(Result::none);
    const Estimate part = found.share(running);
    const Json ends = interval_json(part);
    steps.push_back({plies, part.value, ends[0], ends[1]});
  }
  return steps;
}

// The endings that come when a count has `reached` its limit, and so say little of who was ahead.
Json limits_json(const Rules& rules, const Tally& tally, const MatchEstimates& found) {
  Json names = Json::array();
  std::uint64_t games = 0;
  for (std::size_t i = 0; i < rules.reasons.size() && i < tally.endings.size(); ++i) {
    const auto is_limit = [&](const Clause& clause) {
      return clause.kind == Clause::Kind::result && clause.name == rules.reasons[i] &&
             clause.statement != nullptr && clause.statement->mentions("reached");
    };
    if (tally.endings[i] == 0 || std::ranges::none_of(rules.clauses, is_limit)) continue;
    names.push_back(rules.reasons[i]);
    games += tally.endings[i];
  }
  return {{"endings", names}, {"games", games}, {"interval", interval_json(found.share(games))}};
}

Json trial_json(const Game& game, const MatchPlan& plan, const Tally& tally) {
  Json json = summary_json(game.rules().name, game, plan, tally);
  const MatchEstimates found(game.rules(), plan, tally);
  json["sides"] = game.rules().sides;
  json["lengths"] = tally.plies.counts();
  Json intervals = Json::object();
  for (const auto& [reason, games] : json["endings"].items()) {
    intervals[reason] = interval_json(found.share(games.get<std::uint64_t>()));
  }
  json["ending_intervals"] = intervals;
  json["running"] = running_json(tally, found);
  json["limited"] = limits_json(game.rules(), tally, found);
  return json;
}

}  // namespace

learn::SharedLearnt trained(const Game& game, const Training& training, const Interruption& stop,
                            const Report& report) {
  const auto watch = [&](const learn::Checkpoint& at) {
    if (report)
      report({{"learnt", static_cast<double>(at.work) / static_cast<double>(training.work)}});
  };
  learn::SharedLearnt learnt = learn::cached_weights(
      game.tutor().key_for(training), stop.stop, [](const learn::Learnt&) { return true; },
      [&] { return game.tutor().train(training, stop, watch); });
  if (!learnt) throw Interrupted();
  return learnt;
}

Job learn_job(const Request& request, GameCache& games) {
  return [cached = games.of(request), agent = request.agent()](const Interruption& stop,
                                                               const Report& report) {
    if (!agent.trainings().empty()) cached->compile();
    for (const Training& training : agent.trainings())
      trained(cached->fastest(), training, stop, report);
    return Json{{"learnt", 1}};
  };
}

Job move_job(const Request& request, GameCache& games) {
  const AgentSpec agent = request.agent();
  const std::uint64_t seed = request.number("seed", 1, 0, ~0ULL);
  const auto cached = games.of(request, agent.evaluations());
  games.compile_soon(cached);
  const Game& game = cached->fastest(kernel_patience);
  const auto line = std::make_shared<Line>(Line{0, request.text("position", "")});
  const State state = state_after(game, request, &line->moves);
  const Moves moves = game.engine().legal_moves(state);
  if (game.engine().outcome(state).over()) throw Error("the game is over");
  if (moves.empty()) throw game.dead_end(state);
  if (const Throws throws = game.engine().throws(state); !throws.empty()) {
    Random random(seed);
    Json thrown{{"move", game.text_of(sampled_throw(throws, random))},
                {"nodes", 0},
                {"engine", game.engine_name()}};
    return [thrown](const Interruption&, const Report&) { return thrown; };
  }
  // The job keeps `cached`, which owns `game`.
  return [cached, &game, agent, seed, line, state, moves](const Interruption& stop, const Report&) {
    if (moves.size() > 1 && !agent.trainings().empty()) {
      // Training is worth the wait for a compiled kernel, and is not on the move's clock.
      cached->compile();
      if (!train_agents(cached->fastest(), {agent}, stop)) throw Interrupted();
    }
    Random random(seed);
    const Decision decision =
        moves.size() == 1
            ? Decision{moves[0]}
            : agent.make(game.arena(line))->decide(state, moves, random, stop.within(longest_move));
    return Json{{"move", game.text_of(decision.move)},
                {"nodes", decision.nodes},
                {"engine", game.engine_name()}};
  };
}

Job trial_job(const Request& request, GameCache& games) {
  // One core is left for the page.
  const MatchPlan plan{
      {request.agent()},
      request.number("games", 200, 1, most_games),
      request.number("seed", 1, 0, ~0ULL),
      static_cast<std::uint32_t>(request.number("max_plies", default_max_plies, 1, most_plies)),
      std::max(1, thread_count(0) - 1)};
  const auto cached = games.of(request, evaluations_of(plan.agents));
  return [cached, plan](const Interruption& stop, const Report& report) {
    cached->compile();
    const Game& game = cached->fastest();
    const auto summary = [&](const Tally& tally) { return trial_json(game, plan, tally); };
    Tally so_far;
    Interruption next_report = Interruption{}.within(between_reports / 10);
    const auto progress = [&](const Tally& tally) {
      so_far = tally;
      if (!next_report.due()) return;
      report(summary(tally));
      next_report = Interruption{}.within(between_reports);
    };
    // Training is not on the clock.
    if (!train_agents(game, plan.agents, stop)) throw Interrupted();
    try {
      return summary(play_match(game, plan, {progress, {}, stop.within(longest_trial)}));
    } catch (const Interrupted&) {
      if (so_far.games() == 0) throw Error("no game finished in two minutes; try a faster agent");
      return summary(so_far);
    }
  };
}

Job speed_job(const Request& request, GameCache& games) {
  return [cached = games.of(request)](const Interruption& stop, const Report& report) {
    constexpr double warming = 0.2, timing = 0.6;  // seconds
    Json json{{"engines", Json::array()}};
    const auto time = [&](const Game& game) {
      if (stop.due()) throw Interrupted();
      const Workload playouts = workloads_of(game).front();
      // A browser optimises only the code that it has seen running.
      measure(playouts, warming);
      const Speed speed = measure(playouts, timing);
      json["engines"].push_back({{"engine", game.engine_name()},
                                 {"per_second", speed.per_second},
                                 {"plies_per_second", speed.plies_per_second}});
      report(json);
    };
    time(Game(cached->rules(), {EngineChoice::interpreter}));
    time(Game(cached->rules(), {EngineChoice::bytecode}));
    cached->compile();
    if (engine_named(cached->fastest().engine_name()) == EngineChoice::compiled)
      time(cached->fastest());
    return json;
  };
}

Job solve_job(const Request& request, GameCache& games) {
  const auto cached = games.of(request);
  state_after(cached->fastest(), request);
  return [cached, request](const Interruption& stop, const Report&) {
    const Game& game = cached->fastest();
    try {
      return solution_json(game, solve(game, state_after(game, request),
                                       {solver_megabytes, {}, stop.within(longest_trial)}));
    } catch (const Interrupted&) {
      throw Error("this position is too large to solve in two minutes");
    }
  };
}

Job diff_job(const Request& request, GameCache& games) {
  return [ours = games.of(request), theirs = games.of(request.part("other"))](const Interruption&,
                                                                              const Report&) {
    constexpr std::uint64_t games_tried = 200;
    const Game &a = ours->fastest(), &b = theirs->fastest();
    Json json{{"rules", Json::array()}, {"games", games_tried}};
    for (const auto& [name, texts] : differing_rules(a.rules(), b.rules()))
      json["rules"].push_back({{"name", name}, {"texts", texts}});
    const auto found = find_disagreement(a, b, games_tried, 500, 1);
    json["differ"] = found.has_value();
    if (found) json.update({{"moves", found->moves}, {"about", found->about}});
    return json;
  };
}

}  // namespace abax::web
