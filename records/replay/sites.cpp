#include "abax/records/replay/sites.hpp"

#include <algorithm>
#include <set>

#include "abax/base/text.hpp"

namespace abax {
namespace {

using Numbering = std::vector<std::string>;  // by cell

// Rank by rank, or for hexagons diagonal by diagonal too, from each corner.
std::vector<std::vector<Cell>> sweeps_of(const Board& board) {
  std::vector<std::vector<Cell>> sweeps;
  const auto add = [&](const auto& key) {
    for (const int upward : {1, -1}) {
      for (const int rightward : {1, -1}) {
        std::vector<Cell>& cells = sweeps.emplace_back();
        for (const Cell cell : board.cells) cells.push_back(cell);
        std::ranges::sort(cells, {}, [&](Cell cell) {
          const auto [line, along] = key(board.file_of(cell), board.rank_of(cell));
          return std::pair(upward * line, rightward * along);
        });
      }
    }
  };
  if (board.shape == Board::Shape::hexes)
    add([](int file, int rank) { return std::pair(rank + file, file); });
  add([](int file, int rank) { return std::pair(rank, file); });
  add([](int file, int rank) { return std::pair(file, rank); });
  return sweeps;
}

// Those that put the trial's set-up where the game has its own come first.
std::vector<Numbering> numberings_of(const Game& game, const Transcript& transcript) {
  const Board& board = game.rules().board;
  const Position start = game.engine().position(game.engine().start());
  const auto is_filled = [&](Cell cell) { return start.pieces[index_of(cell)].present(); };
  const std::set<std::int64_t> sites(transcript.start_sites.begin(), transcript.start_sites.end());
  std::vector<Numbering> fitting, others;
  for (const std::vector<Cell>& sweep : sweeps_of(board)) {
    Numbering names(board.size()), by_setup(board.size());
    bool fits = true;
    auto site = sites.begin();
    for (std::int64_t i = 0; const Cell cell : sweep) {
      names[index_of(cell)] = std::to_string(i);
      fits &= is_filled(cell) == sites.contains(i++);
      if (is_filled(cell) && site != sites.end())
        by_setup[index_of(cell)] = std::to_string(*site++);
    }
    (fits ? fitting : others).push_back(names);
    // Where only the pits that start full are ever named, it does not matter where the stores are.
    if (!fits && std::ranges::any_of(start.pieces, &Piece::is_pile)) fitting.push_back(by_setup);
  }
  if (fitting.empty()) return {others[0]};
  // Pieces that fall are placed by their file.
  Numbering& by_file = fitting.emplace_back(board.size());
  for (const Cell cell : board.cells) by_file[index_of(cell)] = std::to_string(board.file_of(cell));
  return fitting;
}

// The sites beyond the board are hands.
void place_from_hands(Transcript& transcript, const Board& board) {
  for (Transcript::Word& word : transcript.words) {
    const std::size_t dash = word.text.find('-');
    if (dash != std::string::npos &&
        whole_number(word.text.substr(0, dash)).value_or(0) >= board.cells.size()) {
      word.text.erase(0, dash + 1);
    }
  }
}

}  // namespace

Replay replay_by_sites(const std::shared_ptr<Ruleset>& rules, Transcript transcript) {
  place_from_hands(transcript, rules->game.rules().board);
  std::optional<Replay> best;
  int best_fit = -1;
  std::optional<ReplayError> furthest;
  for (Numbering& names : numberings_of(rules->game, transcript)) {
    MoveReader reader(rules->game, Notation{.name = "sites", .cells = std::move(names)});
    try {
      Replay replay = replay_transcript(rules, reader, transcript);
      const bool ends_alike = replay.outcome().result == replay.recorded.result;
      if (ends_alike && replay.warning.empty()) return replay;
      const int fit = ends_alike ? 2 : replay.warning.empty() ? 1 : 0;
      if (fit > best_fit) best = std::move(replay);
      best_fit = std::max(best_fit, fit);
    } catch (const ReplayError& fault) {
      if (!furthest || fault.plies > furthest->plies) furthest = fault;
    }
  }
  if (best) return *best;
  throw ReplayError(*furthest);
}

}  // namespace abax
