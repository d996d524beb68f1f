#include "abax/lab/bench/speed.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "abax/base/process.hpp"
#include "abax/base/system.hpp"
#include "abax/grammar/load/description.hpp"
#include "abax/lab/json.hpp"
#include "abax/lab/perft.hpp"

namespace abax {
namespace {

// These play one game at a time, in the layout that suits any board.
const std::map<std::string, std::string> dice_yardsticks{{"ur", "ur-grid"},
                                                         {"kalah", "kalah-planes"}};

Workload one_at_a_time(const Engine& engine) {
  return {"playouts", "games", [&engine, seed = std::uint64_t{0}](std::uint64_t scale) mutable {
            const State start = engine.start();
            State state;
            Work work{static_cast<double>(scale)};
            for (std::uint64_t i = 0; i < scale; ++i) {
              state = start;
              work.plies += engine.playout(state, seed++, default_max_plies, nullptr).plies;
            }
            return work;
          }};
}

Workload batch(const Game& game) {
  return {"batch", "games",
          [&game, seed = std::uint64_t{0}](std::uint64_t scale) mutable {
            const Tally tally =
                play_match(game, {{AgentSpec("random")}, scale, ++seed, default_max_plies, 1});
            return Work{static_cast<double>(scale), static_cast<double>(tally.plies.sum())};
          },
          // As in a long run, which would build any bit slices.
          [&game] {
            std::vector<Playout> unplayed(8192);
            game.engine().expect_playouts(1e6);
            game.engine().playouts(game.engine().start(), 0, 0, unplayed);
          }};
}

// Positions from all through random games, so that an opening does not stand for the whole.
std::vector<State> sample_positions(const Engine& engine) {
  std::vector<State> positions;
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    State state = engine.start();
    Moves moves;
    engine.playout(state, seed, 120, &moves);
    state = engine.start();
    // No agent is asked for a throw, so any that is due is played too.
    for (std::size_t i = 0;
         i < moves.size() * (seed * 7 % 16) / 20 || (i < moves.size() && moves[i].is_throw()); ++i)
      engine.apply(state, moves[i], state);
    if (const Throws due = engine.throws(state); !due.empty())
      engine.apply(state, due.back().move, state);
    if (!engine.legal_moves(state).empty()) positions.push_back(state);
  }
  return positions;
}

template <class Visit>
Workload over_positions(std::string name, std::string unit, const std::vector<State>& positions,
                        const Visit& visit) {
  return {std::move(name), std::move(unit),
          [=, next = std::size_t{0}](std::uint64_t scale) mutable {
            Work work;
            for (std::uint64_t i = 0; i < scale && !positions.empty(); ++i) {
              work.units += static_cast<double>(visit(positions[next++ % positions.size()]));
            }
            return work;
          }};
}

Workload search(const Game& game, const std::vector<State>& positions, const std::string& spec,
                const char* unit) {
  const AgentSpec agent_spec(spec);
  const std::shared_ptr<Agent> agent = agent_spec.make(game.arena());
  return over_positions(
      agent_spec.architecture(), unit, positions, [&game, agent](const State& state) {
        Random random(1);
        return agent->decide(state, game.engine().legal_moves(state), random, {}).nodes;
      });
}

}  // namespace

std::vector<std::string> workload_names() {
  return {"playouts", "batch", "perft", "alphabeta", "mcts", "compile"};
}

std::vector<Workload> workloads_of(const Game& game) {
  const Engine& engine = game.engine();
  const bool has_kernel = game.origin() != Game::Origin::interpreter;
  const std::vector<State> positions = sample_positions(engine);
  std::vector<Workload> all{one_at_a_time(engine)};
  if (has_kernel) all.push_back(batch(game));
  all.push_back(over_positions("perft", "leaves", positions, [&engine](const State& state) {
    return perft(engine, state, 2).counts.back();
  }));
  all.push_back(search(game, positions,
                       has_kernel ? "alphabeta:nodes=20000" : "alphabeta:nodes=500", "nodes"));
  all.push_back(search(game, positions, has_kernel ? "mcts:iterations=400" : "mcts:iterations=4",
                       "iterations"));
  if (!has_kernel || game.origin() == Game::Origin::built_in) return all;
  all.push_back({"compile", "builds", [&game](std::uint64_t scale) {
                   for (std::uint64_t i = 0; i < scale; ++i) {
                     Game(build_rules(game.rules().description, changed_options(game.rules())),
                          {engine_named(game.engine_name()), {}, false});
                   }
                   return Work{static_cast<double>(scale)};
                 }});
  return all;
}

Speed measure(const Workload& workload, double seconds) {
  if (workload.prepare) workload.prepare();
  const double start = processor_seconds();
  Work total;
  for (std::uint64_t scale = 1, done = 0;;) {
    const Work work = workload.run(scale);
    total = {total.units + work.units, total.plies + work.plies};
    done += scale;
    const double elapsed = processor_seconds() - start;
    if (elapsed >= seconds) return {total.units / elapsed, total.plies / elapsed};
    scale = 1 + static_cast<std::uint64_t>(static_cast<double>(done) *
                                           std::min(8.0, seconds / elapsed - 1));
  }
}

std::optional<Settings> Yardstick::settings_for(const std::string& game) {
  if (game == "pessoi" || game == "colchester") return Settings{{"victory", "blockade"}};
  const bool has_it = game == "breakthrough" || game == "reversi" || dice_yardsticks.contains(game);
  return has_it ? std::optional(Settings{}) : std::nullopt;
}

std::optional<Speed> Yardstick::measure(const std::string& game, const std::string& method,
                                        double seconds) {
  std::error_code ignored;
  const bool of_dice = dice_yardsticks.contains(game);
  const auto program = program_path().parent_path() / (of_dice ? "yardstick_dice" : "yardstick");
  if (!std::filesystem::exists(program, ignored)) return std::nullopt;
  const std::string time = fmt::format("{}", seconds);
  Process yardstick(of_dice ? std::vector{program.string(), dice_yardsticks.at(game), time}
                            : std::vector{program.string(), game, method, time});
  const auto line = yardstick.read_line(Process::after(seconds + 30));
  const Json figures = Json::parse(line.value_or(""), nullptr, false);
  if (!figures.is_object()) return std::nullopt;
  return Speed{figures.at("playouts_per_second"), figures.at("plies_per_second")};
}

}  // namespace abax
