#include <fmt/format.h>

#include <sstream>

#include "abax/lab/learn/account.hpp"
#include "abax/lab/reach/reach.hpp"
#include "abax/lab/solve.hpp"
#include "abax/records/notation/playthrough.hpp"
#include "abax/records/openings.hpp"
#include "abax/records/writer.hpp"
#include "bindings.hpp"

namespace abax::python {
namespace {

// `choose` is given the state, and if history counts the game's start and moves, and returns a
// move's text.
class CallbackAgent final : public Agent {
 public:
  CallbackAgent(std::shared_ptr<const Game> game, const py::handle& choose, Arena arena)
      : game_(std::move(game)), choose_(choose), arena_(std::move(arena)) {}

  Decision decide(const State& state, const Moves&, Random&, const Interruption&) override {
    std::vector<std::string> past;
    if (game_->engine().keeps_history()) {
      for (const Move move : arena_.line->moves) past.push_back(game_->text_of(move));
    }
    const py::gil_scoped_acquire locked;
    return {read_one_move(
        *game_, state,
        choose_(GameState{game_, state}, arena_.line->start, past).cast<std::string>())};
  }

 private:
  std::shared_ptr<const Game> game_;
  py::handle choose_;  // the caller holds it for the whole match
  Arena arena_;
};

using Seat = std::pair<std::string, std::optional<py::function>>;

// The summary as JSON, and the records if they are wanted. `source` is a `GameSource`.
std::pair<std::string, std::vector<std::string>> match(
    const std::shared_ptr<Game>& game,
    const std::tuple<std::string, std::string, std::string>& source, const std::vector<Seat>& seats,
    std::uint64_t games, std::uint64_t seed, std::uint32_t max_plies, int threads,
    const std::vector<Opening>& openings, bool keep_records) {
  const auto& [name, file, source_text] = source;
  const RecordWriter writer({name, file, source_text}, *game);
  MatchPlan plan{{}, games, seed, max_plies, threads, read_openings(*game, openings)};
  for (const auto& [text, function] : seats) {
    if (!function) {
      plan.agents.emplace_back(text);
      continue;
    }
    plan.agents.emplace_back(text, [game, choose = py::handle(*function)](const Arena& arena) {
      return std::make_unique<CallbackAgent>(game, choose, arena);
    });
    // A function may keep state, so it sees the games one at a time and in order.
    plan.threads = 1;
  }
  std::vector<std::string> records;
  const Tally tally = interruptibly([&](const Interruption& interruption) {
    MatchCallbacks observer{.interruption = interruption};
    if (keep_records) {
      observer.record = [&](const PlayedGame& played) {
        records.push_back(writer.line(plan, played));
      };
    }
    return play_match(*game, plan, observer);
  });
  return {line_of(summary_json(name, *game, plan, tally)), records};
}

// The openings, any doubt about them, and the settings under which to play them. `lines` are
// records, or without them `name` is their file.
std::tuple<std::vector<Opening>, std::string, Settings> openings_for(
    const Game& game, const Settings& given, const std::string& name,
    const std::optional<std::string>& lines) {
  std::ifstream file = lines ? std::ifstream() : open_records(name);
  std::istringstream text(lines.value_or(""));
  const OpeningBook book(lines ? static_cast<std::istream&>(text) : file, name);
  const Settings settings = book.settings_for(game.rules().description, given);
  return {book.openings(), book.doubt(build_rules(game.rules().description, settings)), settings};
}

// Following a whole game for each move is dear, so it is done only for agents that avoid repeats.
std::shared_ptr<const Line> line_for(const AgentSpec& agent, const Game& game,
                                     const std::string& origin,
                                     const std::vector<std::string>& past) {
  if (!agent.settings().contains("repeats") &&
      agent_kind(agent.architecture()).default_of("repeats").empty()) {
    return nullptr;
  }
  const auto line = std::make_shared<Line>(Line{0, our_position(game, origin)});
  State state = game.state_at(line->start);
  line->moves = play_written(game, state, past);
  return line;
}

std::string chosen_move(const GameState& at, const std::string& spec, std::uint64_t seed,
                        const std::string& origin, const std::vector<std::string>& past) {
  const Game& game = *at.game;
  const Moves moves = game.engine().legal_moves(at.state);
  if (moves.empty()) throw Error("there is no move to choose");
  if (moves[0].is_throw())
    throw Error("a throw is due, which no agent chooses; call `state.throw()`");
  return interruptibly([&, state = at.state](const Interruption& interruption) {
    Random random(seed);
    const AgentSpec agent(spec);
    const Arena arena = game.arena(line_for(agent, game, origin, past));
    return game.text_of(agent.make(arena)->decide(state, moves, random, interruption).move);
  });
}

std::string learnt(const Game& game, const std::string& out, const std::string& level,
                   std::uint64_t seed, const std::string& seek, bool force) {
  const auto work = Training::work_named(level);
  if (!work)
    throw Error(fmt::format("`training` is {}, not `{}`", Training::levels, printable(level)));
  return interruptibly([&](const Interruption& interruption) {
    const learn::Account account =
        learn::learn_game(game, {*work, seed, seek}, {out, force}, interruption);
    return line_of(learn::account_json(game.rules().name, game.rules(), account));
  });
}

std::string solved(const GameState& at, std::uint64_t megabytes,
                   const std::optional<std::string>& only_by) {
  return interruptibly([&, state = at.state](const Interruption& interruption) {
    return line_of(
        solution_json(*at.game, solve(*at.game, state, {megabytes, only_by, interruption})));
  });
}

std::string reached(const GameState& at, const std::string& board, std::uint64_t megabytes) {
  return interruptibly([&, state = at.state](const Interruption& interruption) {
    return line_of(reach_json(*at.game, reach(*at.game, state, board, {megabytes, interruption})));
  });
}

}  // namespace

void bind_experiments(py::module_& module) {
  module.def("evaluations_of",
             [](const std::string& spec) { return AgentSpec(spec).evaluations(); });
  py::class_<Opening>(module, "Opening").def(py::init<std::string, std::vector<std::string>>());
  module.def("openings_for", openings_for);
  module.def("match", match);
  module.def("choose", chosen_move);
  module.def("learn", learnt);
  module.def("solve", solved);
  module.def("reach", reached);
}

}  // namespace abax::python
