#include "abax/lab/learning_report.hpp"

#include <cmath>

#include "abax/agents/learn/weights_store.hpp"
#include "abax/engine/play_out.hpp"

namespace abax::learn {
namespace {

// Each test stops at this share of the training's work, within these numbers of games. Where games
// are so long that the fewest would take more than `largest_share`, it plays fewer still.
constexpr std::uint64_t largest_share = 16;
constexpr std::uint64_t work_shares = 100, fewest_games = 20, most_games = 400;
constexpr std::size_t random_plies = 4;
constexpr int fewest_sightings = 10;

double to_thousandths(double number) { return std::round(1000 * number) / 1000; }

class WeightsTester {
 public:
  WeightsTester(const Game& game, const Checkpoint& last, const Interruption& interruption)
      : rules_(game.rules()),
        engine_(game.engine()),
        last_(last),
        final_(engine_, last.model),
        stop_{.stop = interruption.stop} {}

  // Earlier weights against the final ones, both looking one ply ahead. A draw or an unfinished
  // game counts half.
  Json point_of(const Checkpoint& earlier) {
    Scorer scorer(engine_, earlier.model);
    int lead = 0;
    for (std::uint64_t game = 0; game < games(); ++game) {
      const auto seat = static_cast<Player>(game % 2);
      lead += sign_for(seat, play(game / 2, scorer, seat, [](const State&) {}));
    }
    return {{"part",
             to_thousandths(static_cast<double>(earlier.work) / static_cast<double>(last_.work))},
            {"training_games", earlier.games},
            {"score", to_thousandths(0.5 + 0.5 * lead / static_cast<double>(games()))},
            {"games", games()}};
  }

  // What its side's score loses without a piece, on average over self-play, where 1 is what a piece
  // of lead scored before training. The first player stands for nobody. A pile counts whole.
  Json worths() {
    const Geometry& geometry = last_.model->patterns().geometry;
    struct Sightings {
      std::int64_t count = 0, sum = 0;
    };
    // A side's piles count as one kind, whatever their size.
    const std::size_t kinds =
        geometry.piles.empty() ? geometry.pieces.size() : geometry.piles.size();
    std::vector seen(kinds, std::vector<Sightings>(geometry.cells));
    const auto look = [&](const State& state) {
      const int score = final_.score(state);
      for (std::size_t cell = 0; cell < geometry.cells; ++cell) {
        const int piece = final_.content(cell_at(cell)) - 1;
        if (piece < 0) continue;
        const bool of_second = geometry.pieces[piece].owner == Player::second;
        const int loss = score - final_.score_without(cell_at(cell));
        Sightings& there = seen[piece % kinds][cell];
        ++there.count;
        there.sum += of_second == (state.mover() == Player::second) ? loss : -loss;
      }
    };
    for (std::uint64_t game = 0; game < games(); ++game) play(game, final_, Player::first, look);
    Json all = Json::array();
    for (std::size_t i = 0; i < kinds; ++i) {
      const Geometry::Feature& piece = geometry.pieces[i];
      Json cells = Json::object();
      for (const Cell cell : rules_.board.cells) {
        if (const auto [count, sum] = seen[i][index_of(cell)]; count >= fewest_sightings) {
          cells[rules_.board.name_of(cell)] = to_thousandths(
              static_cast<double>(sum) / static_cast<double>(count * first_piece_value));
        }
      }
      all.push_back(
          {{"piece", rules_.kinds[piece.plane.source].name},
           {"side", piece.owner == Player::nobody ? Json() : Json(name_of(win_for(piece.owner)))},
           {"cells", cells}});
    }
    return all;
    return all;
  }

 private:
  std::uint64_t games() const {
    const std::uint64_t work_of_game = last_.work / last_.games;
    const std::uint64_t affordable =
        std::max(last_.work, Training::second) / largest_share / work_of_game;
    const std::uint64_t fewest = std::clamp<std::uint64_t>(affordable, 2, fewest_games);
    return std::clamp(last_.games / work_shares, fewest, most_games) / 2 * 2;
  }

  // `scorer` has that seat, and the final weights the other.
  Outcome play(std::uint64_t seed, Scorer& scorer, Player seat,
               const std::function<void(const State&)>& look) {
    Random random(seed);
    DiceStream dice(seed);
    State state = engine_.start(), next;
    Moves room;
    std::size_t ply = 0;
    const auto policy = [&](const State& now, const Moves& moves) {
      if (stop_.due()) throw Interrupted();
      look(now);
      if (ply < random_plies) return moves[random.below(moves.size())];
      Scorer& player = now.mover() == seat ? scorer : final_;
      return best_at_one_ply(engine_, player, now, moves, random, next).first;
    };
    return play_out(engine_, state, room, longest_game(last_.model->patterns().geometry), dice,
                    policy, [&](const auto&...) { ++ply; })
        .outcome;
  }

  const Rules& rules_;
  const Engine& engine_;
  const Checkpoint& last_;
  Scorer final_;
  Interruption stop_;
};

}  // namespace

Json learning_report(const Game& game, const Training& training, const std::string& file,
                     bool force, const Interruption& interruption) {
  // Opened first, so that a file that must be kept is known before the work is done.
  std::optional<OutputFile> output;
  if (!file.empty()) output.emplace(file, Overwrite{weights_file(), force});
  // Before training, and after a sixteenth of the work and each doubling of that.
  std::vector<Checkpoint> earlier;
  Checkpoint last;
  const auto watch = [&](const Checkpoint& at) {
    const std::size_t kept = earlier.size();
    if (kept == 0 ||
        (kept < 5 && at.work >= training.work >> (5 - kept) && at.work < training.work))
      earlier.push_back(at);
    last = at;
  };
  const auto learnt = game.weights().train(training, interruption.stop, watch).learnt;
  if (!learnt) throw Interrupted();
  if (output) {
    output->write(weights_text(*learnt));
    output->finish();
  }
  WeightsTester tester(game, last, interruption);
  Json curve = Json::array();
  for (const Checkpoint& at : earlier) curve.push_back(tester.point_of(at));
  return {{"options", settings_json(learnt->options)},
          {"format", weights_format},
          {"training", static_cast<double>(training.work) / Training::second},
          {"seed", training.seed},
          {"seek", training.seek.empty() ? Json() : Json(training.seek)},
          {"games", learnt->games},
          {"positions", learnt->positions},
          {"weights", learnt->weights.size() * stages},
          {"symmetries", learnt->sample.symmetries.size()},
          {"digest", digest_of(*learnt)},
          {"curve", curve},
          {"worth", tester.worths()}};
}

}  // namespace abax::learn
