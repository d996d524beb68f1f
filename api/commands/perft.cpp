// `perft`
#include "abax/lab/perft.hpp"

#include "abax/api/fields.hpp"
#include "abax/api/text.hpp"

namespace abax::api {
namespace {

struct PerftCommand {
  GameSpec spec;
  Opening start;
  int depth = 0;
  bool turns = false, divide = false;

  void declare(Fields& fields) {
    fields.game(spec)
        .number("DEPTH", depth, 0, deepest_perft, "The longest length")
        .start(start)
        .flag("--turns", turns, "Count whole turns instead of moves")
        .flag("--divide", divide, "Also count the longest sequences by their first move");
  }

  void run(Front& front) const {
    const Game game = front.load(spec, Use::search);
    const Perft found = perft(game.engine(), front.after(game, start).state, depth,
                              turns ? PerftUnit::turns : PerftUnit::moves, front.deadline());
    std::map<std::string, std::uint64_t> divided;
    for (const auto& [move, count] : found.by_first_move) divided[game.text_of(move)] = count;
    if (front.json) {
      Json json{{"game", spec.name}, {"perft", found.counts}};
      if (divide) json["divide"] = divided;
      return front.answer(json);
    }
    std::vector<Row> rows{{"first move", "sequences"}};
    for (const auto& [move, count] : divided) rows.push_back({move, std::to_string(count)});
    if (divide) front.print(table_text(rows, "lr") + "\n");
    rows = {{turns ? "turns" : "depth", "sequences"}};
    for (const std::uint64_t count : found.counts)
      rows.push_back({std::to_string(rows.size()), std::to_string(count)});
    front.print(table_text(rows, "rr"));
  }
};

}  // namespace

void prepare_perft(Fields& fields) { prepare<PerftCommand>(fields); }

}  // namespace abax::api
