// `abax ugi`: an engine for runners such as Cute Games.
#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <mutex>
#include <thread>

#include "abax/base/text.hpp"
#include "abax/cli/commands.hpp"
#include "abax/cli/play/ugi_limits.hpp"
#include "abax/grammar/notation.hpp"

namespace abax::cli {
namespace {

struct UgiArguments : CommonArguments {
  std::string game, agent = "alphabeta";
  std::uint64_t seed = 1;
};

using Words = std::vector<std::string>;

std::string joined(Words::const_iterator first, Words::const_iterator last) {
  return fmt::to_string(fmt::join(first, last, " "));
}

std::string declaration_of(const Option& option) {
  const std::string start = fmt::format("option name {} type", option.name);
  if (option.kind == Option::Kind::truth) {
    return fmt::format("{} check default {}", start, option.chosen);
  }
  if (option.any_in_range) {
    return fmt::format("{} spin default {} min {} max {}", start, option.chosen, option.low,
                       option.high);
  }
  std::string text = fmt::format("{} combo default {}", start, option.chosen);
  for (const Option::Value& value : option.values) text += " var " + value.text;
  return text;
}

class UgiEngine {
 public:
  UgiEngine(const UgiArguments& arguments, const std::string& agent)
      : arguments_(arguments),
        settings_(arguments.parsed_settings()),
        agent_(agent),
        random_(arguments.seed),
        dice_(arguments.seed),
        game_(arguments.load(arguments.game, {agent_})),
        state_(game_.engine().start()) {}

  void run() {
    for (std::string line; std::getline(std::cin, line);) {
      std::ranges::replace_if(
          line, [](char letter) { return letter == '\r' || letter == '\t'; }, ' ');
      const Words words = words_in(line);
      if (words.empty()) continue;
      if (words[0] == "quit") return stop();
      reporting_faults([&] { obey(words); });
    }
    finish_search();
  }

 private:
  void obey(const Words& words) {
    const std::string& command = words[0];
    if (command == "ugi") return introduce();
    if (command == "stop") return stop();
    if (command == "query") return answer(joined(words.begin() + 1, words.end()));
    if (command == "setoption") return set_option(words);
    if (command == "uginewgame") return set_position({"position", "startpos"});
    if (command == "position") return set_position(words);
    if (command == "go") return go(words);
    if (command != "isready") throw Error(fmt::format("there is no command `{}`", command));
    reporting_faults([this] { reload(); });
    if (!search_.joinable()) reporting_faults([this] { train_agents(game_, {agent_}); });
    say("readyok");
  }

  void introduce() {
    say(fmt::format("id name Abax {} {}", version(), printable(game_.rules().name)));
    say("id author the Abax authors");
    say("option name Agent type string default " + agent_.text());
    say(fmt::format("option name Seed type string default {}", arguments_.seed));
    for (const Option& option : game_.rules().options) say(declaration_of(option));
    say("ugiok");
  }

  void answer(const std::string& question) {
    reporting_faults([this] { reload(); });
    const Outcome outcome = game_.engine().outcome(state_);
    constexpr std::array results{"p1win", "p2win", "draw", "none"};
    if (question == "p1turn")
      return say(fmt::format("response {}", state_.mover() == Player::first));
    if (question == "gameover") return say(fmt::format("response {}", outcome.over()));
    if (question == "throwdue") {
      return say(
          fmt::format("response {}", !outcome.over() && !game_.engine().throws(state_).empty()));
    }
    if (question != "result")
      throw Error("a query is `p1turn`, `gameover`, `throwdue` or `result`");
    say(fmt::format("response {}", results[static_cast<std::size_t>(outcome.result)]));
  }

  void set_option(const Words& words) {
    if (words.size() < 5 || words[1] != "name" || words[3] != "value") {
      throw Error("expected `setoption name NAME value VALUE`");
    }
    finish_search();
    const std::string name = lowercase(words[2]), value = joined(words.begin() + 4, words.end());
    std::vector<Option> options = game_.rules().options;
    // A game's options are in lower case, so `Agent` and `Seed` always mean the engine's.
    const bool of_game = std::ranges::count(options, words[2], &Option::name) != 0;
    if (name == "seed" && !of_game) {
      const auto seed = whole_number(value);
      if (!seed) throw Error("`Seed` takes a whole number");
      random_ = Random(*seed);
      dice_ = DiceStream(*seed);
    } else if (name == "agent" && !of_game) {
      const AgentSpec agent(value);
      if (agent.starts_commands()) throw Error("`Agent` cannot start another engine");
      if (agent.evaluations() != agent_.evaluations()) load(changed_options(game_.rules()), agent);
      agent_ = agent;
    } else {
      choose(options, {{name, value}}, {});
      settings_[name] = value;
      stale_ = true;
    }
  }

  void load(const Settings& settings, const AgentSpec& agent) {
    game_ = Game(load_rules(arguments_.game, settings, agent.evaluations()),
                 arguments_.engine_request());
    state_ = game_.engine().start();
    line_ = nullptr;
  }

  // Options take effect together, since one may be valid only with another.
  void reload() {
    if (!std::exchange(stale_, false)) return;
    try {
      load(settings_, agent_);
    } catch (const Error&) {
      settings_ = changed_options(game_.rules());
      throw;
    }
  }

  void set_position(const Words& words) {
    finish_search();
    reporting_faults([this] { reload(); });
    const auto moves = std::ranges::find(words, "moves");
    const auto before_moves = moves - words.begin();
    const bool at_start = before_moves == 2 && words[1] == "startpos";
    if (!at_start && (before_moves < 3 || words[1] != "fen")) {
      throw Error("expected `position startpos` or `position fen POSITION`, then any `moves`");
    }
    const std::string text = at_start ? "startpos" : joined(words.begin() + 2, moves);
    Line line{0, text == "startpos" ? "" : text};
    State state = game_.state_at(line.start);
    if (moves != words.end()) {
      State again = state;
      game_.play(state, {moves + 1, words.end()});
      for (auto move = moves + 1; move != words.end(); ++move)
        game_.engine().apply(again, line.moves.emplace_back(game_.legal_move(again, *move)), again);
    }
    line_ = std::make_shared<const Line>(std::move(line));
    state_ = std::move(state);
  }

  void go(const Words& words) {
    finish_search();
    reporting_faults([this] { reload(); });
    SearchLimits limits;
    reporting_faults([&] { limits = SearchLimits::parsed(words, state_.mover()); });
    stopped_ = false;
    infinite_ = limits.infinite;
    search_ = std::thread([this, limits] {
      std::string best = "none";
      reporting_faults([&] { best = best_move(limits); });
      if (limits.infinite) stopped_.wait(false);
      say("bestmove " + best);
    });
  }

  std::string best_move(const SearchLimits& limits) {
    const Moves moves = game_.engine().legal_moves(state_);
    if (moves.empty()) throw Error("there is no legal move");
    // For a runner that knows no dice, and asks the side to move.
    if (moves[0].is_throw()) {
      say("info string a throw is due, and is drawn by weight");
      return game_.text_of(dice_.next(game_.engine().throws(state_)));
    }
    train_agents(game_, {agent_}, {{}, &stopped_});
    const auto start = Interruption::Clock::now();
    const Interruption limit = Interruption{{}, &stopped_}.within(limits.seconds.value_or(0));
    const Decision decision =
        limits.applied_to(agent_).make(game_.arena(line_))->decide(state_, moves, random_, limit);
    const auto spent =
        std::chrono::duration<double, std::milli>(Interruption::Clock::now() - start);
    std::string move = game_.text_of(decision.move);
    say(fmt::format("info {}nodes {} time {:.0f} pv {}",
                    decision.depth > 0 ? fmt::format("depth {} ", decision.depth) : "",
                    decision.nodes, spent.count(), move));
    return move;
  }

  void stop() {
    stopped_ = true;
    stopped_.notify_all();
    if (search_.joinable()) search_.join();
  }

  void finish_search() {
    if (infinite_) stop();
    if (search_.joinable()) search_.join();
  }

  void reporting_faults(const std::function<void()>& action) {
    try {
      action();
    } catch (const Error& fault) {
      say("info string error: " + printable(fault.cause(), 1000));
    } catch (const std::exception& fault) {
      say("info string error: " + printable(fault.what(), 1000));
    }
  }

  void say(const std::string& line) {
    const std::scoped_lock lock(output_);
    std::fputs((line + "\n").c_str(), stdout);
    std::fflush(stdout);
  }

  const UgiArguments& arguments_;
  Settings settings_;
  AgentSpec agent_;
  Random random_;
  DiceStream dice_;
  Game game_;
  State state_;
  std::shared_ptr<const Line> line_;
  bool stale_ = false, infinite_ = false;

  // Nothing above changes while a search runs, but for `random_` and `dice_`, which only it uses.
  std::thread search_;
  std::atomic<bool> stopped_ = false;
  std::mutex output_;
};

int ugi(const UgiArguments& arguments) {
  UgiEngine(arguments, arguments.agent).run();
  return 0;
}

}  // namespace

void add_ugi(Command& abax) {
  auto [command, own] =
      abax.add("ugi", ugi, "Be an engine that speaks the Universal Game Interface");
  command.game(own.game).common(own).seed(own.seed).agent(
      "--agent", own.agent, "Who searches, within the limits of each `go`");
}

}  // namespace abax::cli
