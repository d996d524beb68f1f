// `abax show` and `abax why`
#include <fmt/format.h>

#include "abax/api/description_json.hpp"
#include "abax/base/files.hpp"
#include "abax/cli/commands.hpp"
#include "abax/explain/diagram/diagram.hpp"
#include "abax/explain/moves/why.hpp"
#include "abax/grammar/notation.hpp"
#include "abax/records/file_kinds.hpp"
#include "abax/records/notation/move_reader.hpp"

namespace abax::cli {
namespace {

struct ShowArguments : CommonArguments, StartArguments {
  std::string game, svg;
  bool force = false;
};

struct WhyArguments : CommonArguments, StartArguments {
  std::string game, move;
  bool source = false;
};

// One position is not worth the wait for a kernel.
Game quickly_loaded(const CommonArguments& arguments, const std::string& game) {
  return Game(load_rules(game, arguments.parsed_settings()),
              without_batches(arguments.engine_request(EngineChoice::interpreter)));
}

int show(const ShowArguments& arguments) {
  const Game game = quickly_loaded(arguments, arguments.game);
  const State state = arguments.state_in(game);
  const Position position = game.engine().position(state);
  const Outcome outcome = game.engine().outcome(state);
  const std::string svg = diagram_svg(game.rules(), position);
  if (arguments.svg == "-" && !arguments.json) {
    fmt::print("{}", svg);
    return 0;
  }
  if (!arguments.svg.empty() && arguments.svg != "-") {
    write_file(arguments.svg, svg, {diagram_file(), arguments.force});
  }
  if (arguments.json) {
    Json json{{"position", game.text_of(state)},
              {"next", game.legal_move_texts(state)},
              {"diagram", diagram_text(game.rules(), position)},
              {"svg", svg}};
    if (const auto weights = game.throw_weights(state); !weights.empty()) json["weights"] = weights;
    add_outcome(json, game.rules(), outcome);
    json["ending"] = outcome.over() ? Json(ending_text(game, state)) : Json();
    fmt::print("{}\n", line_of(json));
    return 0;
  }
  fmt::print("{}{}\n{}\n{}\n", diagram_text(game.rules(), position), tracks_text(game.rules()),
             game.text_of(state),
             outcome.over() ? ending_text(game, state)
             : !game.engine().throws(state).empty()
                 ? game.rules().sides[index_of(state.mover())] + " to throw"
                 : fmt::format("{} to move, with {} legal moves",
                               game.rules().sides[index_of(state.mover())],
                               game.engine().legal_moves(state).size()));
  return 0;
}

int why(const WhyArguments& arguments) {
  const Game game = quickly_loaded(arguments, arguments.game);
  const Rules& rules = game.rules();
  // Text that names no move is bad input.
  if (!MoveReader(game).is_move(arguments.move)) read_move(rules.board, arguments.move);
  const Explanation explanation = explain(game, arguments.state_in(game), arguments.move);
  if (!arguments.json) {
    fmt::print("{}", explanation_text(rules, explanation,
                                      arguments.source ? SourceLines::shown : SourceLines::named));
    return 0;
  }
  Json json{{"move", arguments.move}, {"legal", explanation.legal}, {"reasons", Json::array()}};
  for (const Reason& reason : explanation.reasons) {
    Json entry{{"text", reason.text}, {"prose", reason.prose}, {"borrowed_from", nullptr}};
    if (reason.clause) {
      const Clause& clause = rules.clauses[*reason.clause];
      entry.update({{"rule", clause.name},
                    {"says", clause.wording},
                    {"file", clause.at.file->path},
                    {"line", clause.at.line()}});
      add_evidence(entry, rules, clause.evidence);
    }
    json["reasons"].push_back(entry);
  }
  fmt::print("{}\n", line_of(json));
  return 0;
}

}  // namespace

void add_show(Command& abax) {
  auto [command, own] = abax.add("show", show, "Draw a position");
  command.game(own.game)
      .common(own)
      .start(own)
      .text("--svg", own.svg, "FILE", "Also write it as SVG; - for standard output")
      .force(own.force);
}

void add_why(Command& abax) {
  auto [command, own] =
      abax.add("why", why, "Say which rule allows or forbids a move, and what the move does");
  command.game(own.game)
      .common(own)
      .start(own)
      .text("MOVE", own.move, "", "As in c3, a1-a4, xd4, a1-off, =2,5 or pass")
      .flag("--source", own.source, "Also show each rule as its file has it");
}

}  // namespace abax::cli
