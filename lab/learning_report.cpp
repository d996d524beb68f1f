#include "abax/lab/learning_report.hpp"

#include <cmath>

#include "abax/agents/learn/weights_store.hpp"

namespace abax::learn {
namespace {

// Each test stops at this share of the training's work, within these numbers of games. Where games
// are so long that the fewest would take more than `largest_share`, it plays fewer still.
constexpr std::uint64_t largest_share = 16;
constexpr std::uint64_t work_shares = 100, fewest_games = 20, most_games = 400;
constexpr std::size_t random_plies = 4;
constexpr int fewest_sightings = 10;

class Tester {
 public:
  Tester(const Game& game, const Checkpoint& last, const Interruption& interruption)
      : engine_(game.engine()),
        last_(last),
        final_(engine_, last.model),
        stop_{.stop = interruption.stop} {}

  Account::Point point_of(const Checkpoint& earlier) {
    Scorer scorer(engine_, earlier.model);
    Account::Point point{static_cast<double>(earlier.work) / static_cast<double>(last_.work),
                         earlier.games, games()};
    int lead = 0;
    for (std::uint64_t game = 0; game < point.games; ++game) {
      const auto seat = static_cast<Player>(game % 2);
      lead += sign_for(seat, play(game / 2, scorer, seat, [](const State&) {}));
    }
    point.score = 0.5 + 0.5 * lead / static_cast<double>(point.games);
    return point;
  }

  std::vector<Account::Worth> worths() {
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
    std::vector<Account::Worth> all(seen.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Geometry::Feature& piece = geometry.pieces[i];
      all[i].piece = {static_cast<std::uint8_t>(piece.plane.source), piece.owner};
      for (const auto [count, sum] : seen[i]) {
        std::optional<double>& worth = all[i].by_cell.emplace_back();
        if (count >= fewest_sightings)
          worth = static_cast<double>(sum) / static_cast<double>(count * piece_at_first);
      }
    }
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
    for (std::size_t ply = 0; ply < longest_game(last_.model->patterns().geometry); ++ply) {
      if (stop_.due()) throw Interrupted();
      const Moves moves = engine_.legal_moves(state);
      if (moves.empty()) break;
      if (moves[0].is_throw()) {
        engine_.apply(state, dice.next(engine_.throws(state)), state);
        continue;
      }
      look(state);
      Scorer& player = state.mover() == seat ? scorer : final_;
      const Move move = ply < random_plies
                            ? moves[random.below(moves.size())]
                            : best_at_one_ply(engine_, player, state, moves, random, next).first;
      engine_.apply(state, move, state);
    }
    return engine_.outcome(state);
  }

  const Engine& engine_;
  const Checkpoint& last_;
  Scorer final_;
  Interruption stop_;
};

double rounded(double number) { return std::round(1000 * number) / 1000; }

}  // namespace

Account learn_game(const Game& game, const Training& training, const WeightsOutput& output,
                   const Interruption& interruption) {
  // Opened first, so that a file that must be kept is known before the work is done.
  std::optional<OutputFile> file;
  if (!output.file.empty()) file.emplace(output.file, Overwrite{weights_file(), output.force});
  // Before training, and after a sixteenth of the work and each doubling of that.
  std::vector<Checkpoint> earlier;
  Checkpoint last;
  Account account{game.tutor().train(training, interruption, [&](const Checkpoint& at) {
    const std::size_t kept = earlier.size();
    if (kept == 0 ||
        (kept < 5 && at.work >= training.work >> (5 - kept) && at.work < training.work))
      earlier.push_back(at);
    last = at;
  })};
  if (!account.learnt) throw Interrupted();
  keep_weights(game.tutor().key_for(training), *account.learnt);
  if (file) {
    file->write(weights_text(*account.learnt));
    file->finish();
  }
  Tester tester(game, last, interruption);
  for (const Checkpoint& at : earlier) account.curve.push_back(tester.point_of(at));
  account.worths = tester.worths();
  return account;
}

Json account_json(const std::string& name, const Rules& rules, const Account& account) {
  const Learnt& learnt = *account.learnt;
  Json curve = Json::array(), worths = Json::array();
  for (const Account::Point& point : account.curve) {
    curve.push_back({{"part", rounded(point.part)},
                     {"training_games", point.training_games},
                     {"score", rounded(point.score)},
                     {"games", point.games}});
  }
  for (const auto& [piece, by_cell] : account.worths) {
    Json cells = Json::object();
    for (const Cell cell : rules.board.cells) {
      if (const auto worth = by_cell[index_of(cell)])
        cells[rules.board.name_of(cell)] = rounded(*worth);
    }
    worths.push_back(
        {{"piece", rules.kinds[piece.kind].name},
         {"side", piece.owner == Player::nobody ? Json() : Json(name_of(win_for(piece.owner)))},
         {"cells", cells}});
  }
  return {{"game", name},
          {"options", settings_json(learnt.options)},
          {"format", weights_format},
          {"training", static_cast<double>(learnt.training.work) / Training::second},
          {"seed", learnt.training.seed},
          {"seek", learnt.training.seek.empty() ? Json() : Json(learnt.training.seek)},
          {"games", learnt.games},
          {"positions", learnt.positions},
          {"weights", learnt.weights.size() * stages},
          {"symmetries", learnt.survey.mirrors.size()},
          {"digest", digest_of(learnt)},
          {"curve", curve},
          {"worth", worths}};
}

}  // namespace abax::learn
