// `abax play`: a game in the terminal.
#include "abax/cli/commands.hpp"
#include "abax/cli/play/saving.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <iostream>

#include "abax/agents/ladder.hpp"
#include "abax/base/system.hpp"
#include "abax/base/text.hpp"
#include "abax/explain/diagram/diagram.hpp"
#include "abax/explain/moves/consequences.hpp"
#include "abax/explain/prose/prose.hpp"
#include "abax/explain/sheet/rule_sheet.hpp"
#include "abax/grammar/earlier_rules.hpp"
#include "abax/grammar/notation.hpp"
#include "abax/grammar/rules_digest.hpp"
#include "abax/lab/probe.hpp"
#include "abax/records/file_kinds.hpp"
#include "abax/records/notation/move_reader.hpp"
#include "abax/records/notation/playthrough.hpp"
#include "abax/records/replay/game_finder.hpp"
#include "abax/records/writer.hpp"

namespace abax::cli {
namespace {

struct PlayArguments {
  static constexpr const char* person = "human";

  api::GameSpec spec;
  Opening start;
  std::string resume;
  std::array<std::string, most_players> seats{person};  // any may be left empty
  std::string agent;
  int skill = 4;
  std::uint64_t seed = 1;
  std::uint32_t max_plies = default_max_plies;
  bool json = false;
};

constexpr const char* help_text =
    "Type a move: c3 places or chooses, a1-a4 moves, xd4 removes, a1-off bears off, pass passes.\n"
    "A choice follows its move, as in e7-e8=queen. Any dice are thrown for you. Or:\n"
    "  moves       list the legal moves\n"
    "  hint        suggest one\n"
    "  rules       say how to play\n"
    "  why MOVE    say which rule allows or forbids it\n"
    "  source MOVE the same, with each rule as the game file has it\n"
    "  undo        take back your last move\n"
    "  resign      give the game up\n"
    "  board       draw the board again\n"
    "  save FILE   write the record, or a diagram if FILE ends in .svg\n"
    "              (`save --force FILE` replaces a file whatever it holds)\n"
    "  quit\n";

// Full training is worth its wait only near the top of the ladder.
std::string agent_of_rung(int rung) {
  return fmt::format("learned:skill={}{}", rung, rung < top_rung - 1 ? ",training=quick" : "");
}

// A rung's weights give better hints than the rung does.
AgentSpec adviser_of(const PlayArguments& arguments) {
  const AgentSpec agent(arguments.agent == PlayArguments::person ? agent_of_rung(arguments.skill)
                                                                 : arguments.agent);
  return agent.rung() ? agent.with("skill", "") : agent;
}

using Seating = std::vector<std::optional<AgentSpec>>;  // by side; empty for a person

constexpr std::array<const char*, most_players> seat_flags{
    "--first", "--second", "--third", "--fourth", "--fifth", "--sixth", "--seventh", "--eighth"};

// If no seat is a person's, he takes the first that is left. The agent takes the rest.
Seating seats_of(const PlayArguments& arguments, const Rules& rules) {
  bool seated = std::ranges::count(arguments.seats, PlayArguments::person) != 0;
  Seating seats;
  for (std::size_t side = 0; side < most_players; ++side) {
    std::string text = arguments.seats[side];
    if (side >= rules.players()) {
      if (text.empty()) continue;
      throw Error(fmt::format("{} names a seat that this game lacks: it has {}", seat_flags[side],
                              counted(rules.players(), "player")));
    }
    if (text.empty()) text = std::exchange(seated, true) ? arguments.agent : PlayArguments::person;
    seats.push_back(text == PlayArguments::person ? std::nullopt : std::optional(AgentSpec(text)));
  }
  return seats;
}

Record first_record(const std::string& path) {
  std::ifstream file = open_input(path);
  RecordReader reader(file, path);
  if (!reader.next_line())
    throw Error(fmt::format("cannot read a record from {}", printable(path)));
  return reader.record();
}

class TerminalGame {
 public:
  TerminalGame(const PlayArguments& arguments, Game game, const Opening& opening,
               const Seating& seats, AgentSpec adviser)
      : arguments_(arguments),
        game_(std::move(game)),
        line_(std::make_shared<Line>(Line{0, our_position(game_, opening.position)})),
        states_{game_.state_at(line_->start)},
        dice_{DiceStream(arguments.seed)},
        seats_(seats),
        adviser_(std::move(adviser)),
        random_(arguments.seed) {
    for (const auto& seat : seats)
      agents_.push_back(seat ? seat->make(game_.arena(line_)) : nullptr);
    State end = state();
    opening_ = play_written(game_, end, opening.moves);
    for (const Move move : opening_) make(move);
  }

  void run() {
    const bool watching = std::count(agents_.begin(), agents_.end(), nullptr) == 0;
    say(printable(game_.rules().title) + (watching ? "\n" : ". Type a move, `rules` or `help`.\n"));
    say(sides_text(game_.rules()) + tracks_text(game_.rules()));
    say_rungs();
    bool stopped = false;
    do {
      const std::size_t stop = arguments_.max_plies + (watching ? 0 : line_->moves.size());
      while (goes_on_by_itself() && line_->moves.size() < stop) {
        if (throws().empty()) {
          let_agent_move();
        } else {
          make(DiceStream(dice_.back()).next(throws()));
        }
      }
      stopped = goes_on_by_itself();
      if (std::exchange(changed_, false)) draw();
    } while (!watching && !stopped && obey_next_line());
    if (stopped) say("Stopped, unfinished.\n");
    if (arguments_.json) fmt::print("{}\n", record({}));
  }

 private:
  const State& state() const { return states_.back(); }
  Outcome outcome() const { return given_up_.value_or(game_.engine().outcome(state())); }
  Agent* agent_to_move() const { return agents_[index_of(state().mover())].get(); }
  const std::string& name_of_side(Player side) const { return game_.rules().sides[index_of(side)]; }
  const std::string& mover_name() const { return name_of_side(state().mover()); }
  bool is_out(const State& at, Player side) const {
    return game_.rules().out && game_.rules().is_out(game_.engine().position(at), side);
  }
  Throws throws() const { return game_.engine().throws(state()); }
  bool goes_on_by_itself() const {
    return !outcome().over() && (agent_to_move() != nullptr || !throws().empty());
  }

  Moves legal_moves() const {
    if (outcome().over() || resigned_)
      throw Error("the game is over; you can `undo`, `save FILE` or `quit`");
    Moves moves = game_.engine().legal_moves(state());
    if (moves.empty()) throw game_.dead_end(state());
    return moves;
  }

  void make(Move move) {
    State next = state();
    const int captures = game_.engine().apply(next, move, next);
    line_->moves.push_back(move);
    dice_.push_back(dice_.back());
    if (move.is_throw()) dice_.back().next(throws());
    say(fmt::format("{}. {} {} {}{}\n", line_->moves.size(), mover_name(),
                    move.is_throw() ? "throws" : "plays", game_.text_of(move),
                    captures > 0 ? fmt::format(", capturing {}", captures) : ""));
    for (const Reason& reason :
         captures > 0 ? consequences(game_, prose_, state(), move) : std::vector<Reason>()) {
      if (reason.kind == Reason::Kind::change)
        say(fmt::format("  {}. {}\n", printable(reason.text, 1000), printable(reason.prose, 2000)));
    }
    for (const Player side : game_.rules().seats()) {
      if (is_out(next, side) && !is_out(state(), side)) say(name_of_side(side) + " drops out.\n");
    }
    states_.push_back(std::move(next));
    changed_ = true;
  }

  void let_agent_move() {
    try {
      const Decision decision = agent_to_move()->decide(state(), legal_moves(), random_, {});
      const Outcome end = decision.resigns ? resigned(game_, state(), state().mover()) : Outcome();
      if (!end.over()) return make(decision.move);
      say(mover_name() + " resigns.\n");
      given_up_ = end;
    } catch (const Forfeit& forfeit) {
      say(fmt::format("{} forfeits: {}\n", mover_name(), forfeit.what()));
      given_up_ = forfeited(game_.rules(), state().mover(), forfeit);
    }
    changed_ = true;
  }

  void draw() const {
    CellSet marked;
    if (!line_->moves.empty()) {
      marked.insert(line_->moves.back().from());
      marked.insert(line_->moves.back().to());
    }
    say("\n" + diagram_text(game_.rules(), game_.engine().position(state()), marked) + "\n");
    if (!outcome().over()) return;
    say(fmt::format("The game is over: {}.\n", game_.text_of(outcome())));
    if (!given_up_) say(printable(ending_text(game_, state()), 2000) + "\n");
    if (game_.rules().players() <= 2) return;
    constexpr std::array verbs{" lost", " drew", " won"};
    const auto results = texts_from(game_.rules().seats(), [&](Player side) {
      return name_of_side(side) + verbs[sign_for(side, outcome()) + 1];
    });
    say(fmt::format("Results: {}.\n", fmt::join(results, ", ")));
  }

  void say_rungs() const {
    for (const Player side : game_.rules().seats()) {
      const std::optional<AgentSpec>& agent = seats_[index_of(side)];
      if (!agent || !agent->rung()) continue;
      say(fmt::format("{} plays at rung {} of {}, {} ({}).\n", name_of_side(side), *agent->rung(),
                      top_rung, rung_names[*agent->rung() - 1], printable(agent->text(), 2000)));
    }
  }

  void say_rules() const {
    for (const auto& [heading, paragraphs] : how_to_play(game_.rules()).whole) {
      say(fmt::format("\n{}\n", heading));
      for (const std::string& paragraph : paragraphs)
        say(fmt::format("  {}\n", printable(paragraph, 10'000)));
    }
  }

  bool obey_next_line() {
    say(outcome().over()
            ? "> "
            : fmt::format("{}{}> ", mover_name(), state().turn().continued ? ", again" : ""));
    std::string line;
    const bool read = static_cast<bool>(std::getline(std::cin, line));
    std::erase(line, '\r');
    // A terminal has shown what was typed, and its line end.
    if (!read || !is_terminal(stdin)) say(printable(line) + "\n");
    const std::vector<std::string> words = words_in(line);
    if (words.empty()) return read;
    const std::string command = lowercase(words[0]);
    if (command == "quit" || command == "exit") return false;
    try {
      if (command == "save") {
        save(line.substr(line.find(words[0]) + words[0].size()));
      } else {
        obey(words[0], fmt::to_string(fmt::join(words.begin() + 1, words.end(), " ")));
      }
    } catch (const Error& fault) {
      say(fault.cause() + "\n");
    } catch (const Forfeit& fault) {
      say(fmt::format("No hint: {}\n", fault.what()));
    }
    return true;
  }

  void obey(const std::string& first_word, const std::string& rest) {
    const std::string command = lowercase(first_word);
    if (command == "help" || command == "?") return say(help_text);
    if (command == "board") return draw();
    if (command == "undo") return undo();
    if (command == "resign") return resign();
    if (command == "rules") return say_rules();
    if (command == "why") return say(explanation_of(rest));
    if (command == "source") return say(explanation_of(rest, SourceLines::shown));
    const Moves legal = legal_moves();
    if (command == "moves") {
      return say(fmt::format("{}\n", fmt::join(game_.legal_move_texts(state()), " ")));
    }
    if (command == "hint") {
      // It may have to train, which is not worth the wait until a hint is wanted.
      if (!hinter_) hinter_ = adviser_.make(game_.arena(line_));
      const Move move = hinter_->decide(state(), legal, random_, {}).move;
      return say(fmt::format("Try {}.\n", game_.text_of(move)));
    }
    try_move(joined_move(first_word + " " + rest), legal);
  }

  // Spaces may stand for the signs in `e7-e8=queen`.
  std::string joined_move(const std::string& typed) const {
    std::vector<std::string> words = words_in(typed);
    const std::string last = lowercase(words.back());
    const bool chooses = words.size() > 1 && game_.rules().board.named(last) == Cell::none &&
                         std::ranges::count(game_.rules().choices, last, &Choice::text) != 0;
    if (chooses) words.pop_back();
    std::string text = words[0];
    for (std::size_t i = 1; i < words.size(); ++i) text.append(i == 1 ? "-" : " ").append(words[i]);
    return chooses ? text + "=" + last : text;
  }

  void try_move(const std::string& text, const Moves& legal) {
    MoveReader reader(game_);
    Moves moves;
    try {
      moves = reader.turn(state(), text);
    } catch (const IllegalMove&) {
      return say(explanation_of(text));
    } catch (const Error& fault) {
      if (reader.is_move(text)) throw;
      throw Error(fmt::format("{}\nType a move such as {}, or `moves`, or `help`.", fault.cause(),
                              game_.text_of(legal[0])));
    }
    for (const Move move : moves) make(move);
  }

  std::string explanation_of(const std::string& move,
                             SourceLines lines = SourceLines::named) const {
    return explanation_text(game_.rules(), explain(game_, state(), move), lines);
  }

  void resign() {
    legal_moves();
    say(fmt::format("{} resigns. You can `undo`, `save FILE` or `quit`.\n", mover_name()));
    resigned_ = true;
  }

  // Back to the last decision that a person made.
  void undo() {
    if (std::exchange(resigned_, false)) return;
    std::size_t ply = line_->moves.size();
    do {
      if (ply == 0) throw Error("there is no move of yours to take back");
      --ply;
    } while (agents_[index_of(states_[ply].mover())] || line_->moves[ply].is_throw());
    dice_.erase(dice_.begin() + static_cast<std::ptrdiff_t>(ply) + 1, dice_.end());
    states_.resize(ply + 1);
    line_->moves.resize(ply);
    given_up_.reset();
    changed_ = true;
  }

  void save(const std::string& typed) const {
    const auto [path, force] = save_request(typed);
    if (lowercase(path.extension().string()) == ".svg") {
      write_file(path, diagram_svg(game_.rules(), game_.engine().position(state())),
                 {diagram_file(), force});
    } else {
      Overwrite overwrite{saved_game_file(), force};
      if (!goes_on_from_opening()) overwrite.inputs = {arguments_.resume};
      write_file(path, record(path) + "\n", overwrite);
    }
    say(fmt::format("Saved {}.\n", printable(path.string())));
  }

  // If so, saving over a resumed game loses none of it.
  bool goes_on_from_opening() const {
    return std::ranges::mismatch(opening_, line_->moves).in1 == opening_.end();
  }

  std::string record(const std::filesystem::path& destination) const {
    Json more = Json::object();
    if (const Outcome end = resigned(game_, state(), state().mover()); resigned_ && end.over())
      more = {{"recorded", name_of(end.result)}, {"recorded_reason", resignation}};
    return RecordWriter(arguments_.spec.source(), game_, destination)
        .line(line_->start, line_->moves, outcome(), more);
  }

  void say(const std::string& text) const {
    std::FILE* stream = arguments_.json ? stderr : stdout;
    std::fputs(text.c_str(), stream);
    std::fflush(stream);
  }

  const PlayArguments& arguments_;
  Game game_;
  Prose prose_{game_.rules()};
  Moves opening_;
  std::shared_ptr<Line> line_;
  std::vector<State> states_;  // the start, and after each move
  // At each of those, so that neither undoing nor resuming brings other dice.
  std::vector<DiceStream> dice_;
  std::vector<std::unique_ptr<Agent>> agents_;  // by side; null for a person
  const Seating& seats_;
  AgentSpec adviser_;
  std::unique_ptr<Agent> hinter_;
  Random random_;
  std::optional<Outcome> given_up_;  // by an agent
  bool changed_ = true, resigned_ = false;
};

struct PlayCommand : PlayArguments {
  void declare(Fields& fields) {
    fields.game(spec)
        .start(start)
        .seed(seed)
        .number("--max-plies", max_plies, 1, largest_max_plies,
                "Stop agents that play on by themselves here")
        .number("--skill", skill, 1, top_rung,
                "Your opponents' rung, from 1 (beginner) to 8 (master)")
        .agent("--agent", agent, "Other opponents than those, and the giver of hints")
        .excludes("--skill");
    for (std::size_t side = 0; side < most_players; ++side) {
      fields.agent(seat_flags[side], seats[side],
                   side == 0   ? "Who plays first: `human` or an agent"
                   : side == 1 ? "Who plays second; by default, whoever is left"
                               : "The same, in a game with that seat");
    }
    fields.text("--resume", resume, "FILE", "Go on with the first record in this file")
        .excludes("--position")
        .excludes("--moves");
  }

  void run(Front& front) {
    json = front.json;
    if (agent.empty()) agent = agent_of_rung(skill);
    const Record resumed = resume.empty() ? Record() : first_record(resume);
    spec.options.insert(resumed.options.begin(), resumed.options.end());
    if (!resumed.rules_digest.empty()) {
      spec.options =
          settings_with_digest(spec.rules().description, spec.options, resumed.rules_digest)
              .value_or(spec.options);
    }
    const Seating seating = seats_of(*this, spec.rules());
    std::vector<AgentSpec> agents{adviser_of(*this)};
    for (const auto& seat : seating) {
      if (seat) agents.push_back(*seat);
    }
    Game game = front.load(spec, api::Use::matches, agents);
    if (!resume.empty() && resumed.denies(game.rules(), rules_digest(game.rules())))
      front.diagnose(fmt::format("abax: warning: {}: {}", resume, other_rules_warning(spec.name)));
    look_for_endless_turns(game);
    train_agents(game, {agents.begin() + 1, agents.end()});
    TerminalGame(*this, std::move(game), resume.empty() ? start : resumed.as_opening(), seating,
                 agents[0])
        .run();
  }
};

}  // namespace

void prepare_play(Fields& fields) { api::prepare<PlayCommand>(fields); }

}  // namespace abax::cli
