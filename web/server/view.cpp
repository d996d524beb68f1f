// `view`: a request's moves played through, with what each of them did.
#include <fmt/ranges.h>

#include <algorithm>

#include "abax/api/description_json.hpp"
#include "abax/explain/moves/consequences.hpp"
#include "abax/explain/prose/prose.hpp"
#include "abax/interpreter/referee.hpp"
#include "abax/records/notation/playthrough.hpp"
#include "abax/web/server/routes.hpp"
#include "abax/web/server/scene.hpp"

namespace abax::web {
namespace {

constexpr std::size_t most_moves_told = 40, most_steps = 10'000;

struct Step {
  State before;
  Move move;
  int captures = 0;
};

// Seeds belong to nobody, so only the rules can tell those that were captured from those sown on.
CellSet captured_pits(const Rules& rules, Position position, Move move) {
  CellSet pits;
  if (move.kind() == MoveKind::remove) pits.insert(move.to());
  Referee(rules).play(position, move, [&](const Effect& effect, const CellSet& cells) {
    if (effect.kind == Effect::Kind::capture) pits |= cells;
  });
  return pits;
}

// The pieces that a move removed or won over, as they were.
void add_taken(Json& taken, const Game& game, const Step& step, const State& after) {
  // Pieces may change places, and seeds leave their pits, without being taken.
  if (step.captures == 0) return;
  const Position was = game.engine().position(step.before), now = game.engine().position(after);
  const Board& board = game.rules().board;
  for (const Cell cell : board.pits ? captured_pits(game.rules(), was, step.move) : board.cells) {
    const Piece &old = was.pieces[index_of(cell)], &current = now.pieces[index_of(cell)];
    if (!old.present() || cell == step.move.from()) continue;
    const auto is_less = [&](const Piece& layer) {
      return current.count_of(layer.owner) < old.count_of(layer.owner);
    };
    const std::vector<Piece> layers = old.layers();
    if (const auto lost = std::ranges::find_if(layers, is_less); lost != layers.end()) {
      taken.push_back(piece_json(game.rules(), cell, *lost));
    }
  }
}

Json ending_json(const Game& game, const Prose& prose, const State& state, Outcome outcome) {
  if (!outcome.over()) return {};
  std::optional<Reason> ending = ending_of(game, prose, state);
  if (!ending) ending = reason(prose, "The game ended by resignation");
  Json json = reasons_json(game.rules(), {*ending})[0];
  add_outcome(json, game.rules(), outcome);
  return json;
}

// By side.
Json standings_json(const Rules& rules, const Position& position, Outcome outcome) {
  constexpr std::array results{"lost", "drew", "won"};
  Json standings = Json::array();
  for (const Player side : rules.seats()) {
    standings.push_back(outcome.over()                 ? results[sign_for(side, outcome) + 1]
                        : rules.is_out(position, side) ? "out"
                                                       : "playing");
  }
  return standings;
}

// Where the turn begins whose last move comes just before `end`. A throw belongs to the turn that
// follows it, and one that has not been played yet to none.
std::size_t turn_start(std::span<const Step> steps, std::size_t end) {
  while (end > 0 && steps[end - 1].move.is_throw()) --end;
  std::size_t start = end == 0 ? 0 : end - 1;
  while (start > 0 && steps[start - 1].before.mover() == steps[start].before.mover() &&
         (steps[start].before.turn().continued || steps[start - 1].move.is_throw()))
    --start;
  return start;
}

// What the last of the steps did, if there is anything to tell. A further move is news only until
// it is made, unless some pieces earned it. A throw that could not be played leaves no other trace.
void add_event(Json& events, const Game& game, const Prose& prose, std::span<const Step> steps,
               bool latest) {
  const Step& step = steps.back();
  std::vector<Reason> reasons = consequences(game, prose, step.before, step.move);
  std::erase_if(reasons, [&](const Reason& one) {
    return !latest && one.kind != Reason::Kind::change && one.cells.empty();
  });
  if (step.move.kind() == MoveKind::pass && steps.size() > 1 && steps.end()[-2].move.is_throw()) {
    const Stage& stage = game.rules().stages[step.before.turn().stage];
    const std::string faces = fmt::to_string(fmt::join(steps.end()[-2].move.shown(), " and "));
    reasons.insert(reasons.begin(), reason(prose, "The throw of " + faces + " was not played",
                                           stage.moves[step.move.rule()].clause));
  }
  if (reasons.empty()) return;
  events.push_back({{"move", game.text_of(step.move)},
                    {"side", index_of(step.before.mover())},
                    {"reasons", reasons_json(game.rules(), reasons)}});
}

Json frame_json(const Game& game, std::span<const Step> steps, const State& state,
                Outcome outcome) {
  const Rules& rules = game.rules();
  const Prose prose(rules);
  Json json{{"ply", steps.size()},
            {"position", game.text_of(state)},
            {"mover", index_of(state.mover())},
            {"throw_due", !game.engine().throws(state).empty()},
            {"continued", state.turn().continued},
            {"stage", rules.stages[state.turn().stage].name},
            {"ending", ending_json(game, prose, state, outcome)}};
  const Position position = game.engine().position(state);
  json.update(scene_json(rules, position));
  json["standings"] = standings_json(rules, position, outcome);
  json["legal"] = outcome.over() ? Json::array() : legal_json(game, state);
  for (const char* list : {"trail", "taken", "taken_earlier", "events"}) json[list] = Json::array();
  // Two turns, so that a reply does not wipe out what a player's own move did.
  const std::size_t last_turn = turn_start(steps, steps.size());
  const std::size_t earliest = steps.size() - std::min(steps.size(), most_moves_told);
  for (std::size_t i = turn_start(steps, last_turn); i < steps.size(); ++i) {
    if (steps[i].move.is_throw()) continue;
    const bool latest = i + 1 == steps.size();
    if (i >= last_turn) json["trail"].push_back(move_json(game, steps[i].move));
    add_taken(json[i >= last_turn ? "taken" : "taken_earlier"], game, steps[i],
              latest ? state : steps[i + 1].before);
    if (i >= earliest) add_event(json["events"], game, prose, steps.first(i + 1), latest);
  }
  return json;
}

struct ViewRoute {
  GameSpec spec;
  Opening line;
  std::size_t ply = most_steps;  // of the position to show

  void declare(Fields& fields) { fields.game(spec).start(line).number("ply", ply, 0, ~0U); }

  // `history` has the moves up to the first illegal one, which `refused` names and `refusal`
  // explains. `resigned` says that they close with `resign`.
  Json replay_json(const Game& game, const Interruption& deadline) const {
    Json json{{"history", Json::array()}, {"refused", nullptr}, {"refusal", Json::array()}};
    std::vector<Step> steps;
    MoveReader reader(game);
    const State start = read_state(game, line.position);
    Playthrough play(reader, start, [&](const Playthrough::Ply& made) {
      if (deadline.due()) throw Interrupted();
      if (steps.size() == most_steps) throw Error("a request has at most 10,000 moves");
      json["history"].push_back({{"text", game.text_of(made.move)},
                                 {"side", index_of(made.before.mover())},
                                 {"continued", made.before.turn().continued},
                                 {"captures", made.captures},
                                 {"thrown", made.move.is_throw()}});
      steps.push_back({made.before, made.move, made.captures});
    });
    const auto refuse = [&](const Error& fault, std::vector<Reason> reasons) {
      const std::string advice = earlier_rule_advice(game, start, line.moves);
      if (!reasons.empty()) reasons.front().text += advice;
      json["refused"] = fault.cause() + advice;
      json["refusal"] = reasons_json(game.rules(), reasons);
    };
    try {
      play.add(line.moves);
    } catch (const IllegalMove& fault) {
      refuse(fault, explain(game, fault.state, fault.move).reasons);
    } catch (const Error& fault) {
      refuse(fault, {{fault.cause(), {}, fault.cause() + "."}});
    }
    json["frame"] = ply < steps.size()
                        ? frame_json(game, std::span(steps).first(ply), steps[ply].before, {})
                        : frame_json(game, steps, play.state(), play.outcome());
    json["resigned"] = play.recorded().reason == resignation;
    return json;
  }

  void run(PageFront& page) const {
    const auto cached = page.games.of(spec);
    Json json = replay_json(cached->fastest(), page.deadline());
    json.update(cached->unchanging_json());
    json["ignored"] = Json::array();
    for (const auto& [name, cause] : spec.ignored_options(*cached->rules().description))
      json["ignored"].push_back(name);
    page.answer(json);
  }
};

}  // namespace

void prepare_view(Fields& fields) { api::prepare<ViewRoute, PageFront>(fields); }

}  // namespace abax::web
