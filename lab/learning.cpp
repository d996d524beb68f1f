#include "abax/lab/learning.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <set>

#include "abax/grammar/rules/planes.hpp"

namespace abax {

namespace {

std::size_t slot_of(Move move, std::size_t cells) {
  if (move.kind() == MoveKind::move) return index_of(move.from()) * cells + index_of(move.to());
  if (move.kind() == MoveKind::bear_off) return index_of(move.from()) * (cells + 1);
  if (move.kind() == MoveKind::pass) return cells * (cells + 2);
  return cells * (cells + (move.kind() == MoveKind::remove ? 1 : 0)) + index_of(move.to());
}

}  // namespace

Actions::Actions(const Rules& rules)
    : cells_(rules.board.size()), numbers_(cells_ * (cells_ + 2) + 1, -1) {
  const CellSet& board = rules.board.cells;
  std::set<Move> all;
  for (const Stage& stage : rules.stages) {
    for (const Throw& one : stage.throws) all.insert(one.move.decision());
    for (const MoveRule& rule : stage.moves) {
      for (const Cell cell : board) {
        if (rule.kind == MoveKind::bear_off) {
          all.emplace(rule.kind, cell, Cell::none);
          continue;
        }
        if (rule.kind != MoveKind::move) {
          all.emplace(rule.kind, Cell::none, rule.kind == MoveKind::pass ? Cell::none : cell);
          continue;
        }
        const CellSet reached =
            rules.expressions.reach(CellSet(cell), rule.path, [&](Expr) { return board; });
        for (const Cell to : reached - CellSet(cell)) all.emplace(rule.kind, cell, to);
      }
    }
  }
  for (const Move move : all) {
    if (!move.is_throw())
      numbers_[slot_of(move, cells_)] = static_cast<std::int32_t>(moves_.size());
    moves_.push_back(move);
  }
}

std::int32_t Actions::number(Move move) const {
  if (!move.is_throw()) return numbers_[slot_of(move, cells_)];
  const auto found = std::ranges::find(moves_, move.decision());
  return found == moves_.end() ? -1 : static_cast<std::int32_t>(found - moves_.begin());
}

void Actions::mark(const Moves& legal, std::span<std::uint8_t> mask) const {
  std::memset(mask.data(), 0, mask.size());
  // Copies, since a write to a byte might change any member as far as the compiler knows.
  const std::int32_t* const numbers = numbers_.data();
  const std::size_t cells = cells_;
  for (const Move move : legal)
    mask[move.is_throw() ? number(move) : numbers[slot_of(move, cells)]] = 1;
}

PlaneWriter::PlaneWriter(const Game& game)
    : game_(game), planes_(planes_of(game.rules())), cells_(game.rules().board.size()) {
  constexpr std::array whose{"", "own ", "other "};
  const Rules& rules = game.rules();
  for (const Plane& plane : planes_) {
    names_.push_back(
        whose[static_cast<std::size_t>(plane.view)] +
        (plane.is_piece ? rules.kinds[plane.source].name : rules.variables[plane.source].name));
  }
  for (const std::size_t face : rules.faces) {
    planes_.push_back({.source = face, .holds_cells = false, .is_die = true});
    names_.push_back(fmt::format("dice showing {}", face));
  }
  names_.insert(names_.end(), {"second to move", "stage"});
}

void PlaneWriter::write(const State& state, std::span<float> planes) const {
  if (planes.size() != size()) throw Error("the array has the wrong size for an observation");
  const std::size_t given = planes_.size() * cells_;
  game_.engine().write_planes(state, planes_, planes.first(given));
  std::ranges::fill(planes.subspan(given, cells_), static_cast<float>(state.mover()));
  std::ranges::fill(planes.last(cells_), static_cast<float>(state.turn().stage));
}

Environments::Environments(const Game& game, std::size_t count, std::uint32_t max_plies,
                           std::uint64_t seed)
    : game_(game),
      actions_(game.rules()),
      planes_(game),
      start_(game.engine().start()),
      games_(count, {start_, game.engine().legal_moves(start_), {}, 0}),
      max_plies_(max_plies),
      random_(seed),
      dice_(scrambled(~seed)) {
  if (game.engine().legal_moves(start_).empty()) throw Error("this game has no first move");
  for (Running& running : games_) {
    if (throw_dice(running)) running.legal = game.engine().legal_moves(running.state);
  }
}

bool Environments::throw_dice(Running& running) {
  const Throws throws = game_.engine().throws(running.state);
  if (throws.empty()) return false;
  game_.engine().apply(running.state, sampled_throw(throws, dice_), running.state);
  ++running.plies;
  return true;
}

void Environments::check(const Views& views) const {
  const std::size_t count = games_.size();
  if (views.masks.size() != count * actions_.size() || views.movers.size() != count ||
      views.rewards.size() != count || views.terminated.size() != count ||
      views.truncated.size() != count) {
    throw Error("the arrays have the wrong size for this batch");
  }
}

void Environments::offer(std::size_t i, const Views& views) {
  Running& running = games_[i];
  game_.engine().offered_moves(running.state, running.legal);
  if (!running.legal.empty() && running.legal[0].is_throw() && throw_dice(running))
    game_.engine().offered_moves(running.state, running.legal);
  if (running.legal.empty()) throw game_.dead_end(running.state);
  const auto mask = views.masks.subspan(i * actions_.size(), actions_.size());
  actions_.mark(running.legal, mask);
  views.movers[i] = static_cast<std::uint8_t>(running.state.mover());
}

void Environments::reset(const Views& views) {
  check(views);
  for (std::size_t i = 0; i < games_.size(); ++i) {
    games_[i].state = start_;
    games_[i].plies = views.terminated[i] = views.truncated[i] = 0;
    views.rewards[i] = 0;
    offer(i, views);
  }
}

void Environments::step(std::span<const std::int64_t> actions, const Views& views) {
  check(views);
  if (actions.size() != games_.size())
    throw Error(fmt::format("expected {} actions, not {}", games_.size(), actions.size()));
  for (std::size_t i = 0; i < games_.size(); ++i) {
    const auto action = static_cast<std::size_t>(actions[i]);
    const Move wanted = action < actions_.size() ? actions_.move(action) : Move{};
    const auto found = std::ranges::find_if(
        games_[i].legal, [wanted](Move move) { return move.decision() == wanted; });
    if (found == games_[i].legal.end())
      throw Error(fmt::format("action {} is not legal in game {}", actions[i], i));
    games_[i].chosen = *found;
  }
  for (std::size_t i = 0; i < games_.size(); ++i) {
    Running& running = games_[i];
    const Player mover = running.state.mover();
    game_.engine().apply(running.state, running.chosen, running.state);
    Outcome outcome = game_.engine().outcome(running.state);
    if (!outcome.over() && throw_dice(running)) outcome = game_.engine().outcome(running.state);
    views.rewards[i] = static_cast<float>(sign_for(mover, outcome));
    views.terminated[i] = outcome.over();
    views.truncated[i] = ++running.plies >= max_plies_ && !outcome.over();
    if (outcome.over() || running.plies >= max_plies_) {
      running.state = start_;
      running.plies = 0;
    }
    offer(i, views);
  }
}

void Environments::sample(std::span<std::int64_t> actions) {
  if (actions.size() != games_.size()) throw Error("the array has the wrong size for this batch");
  for (std::size_t i = 0; i < games_.size(); ++i) {
    const Moves& legal = games_[i].legal;
    if (legal.empty()) throw game_.dead_end(games_[i].state);
    actions[i] = actions_.number(legal[random_.below(legal.size())]);
  }
}

void Environments::observe(std::span<float> planes) const {
  const std::size_t size = planes_.size();
  if (planes.size() != games_.size() * size)
    throw Error("the array has the wrong size for this batch");
  for (std::size_t i = 0; i < games_.size(); ++i)
    planes_.write(games_[i].state, planes.subspan(i * size, size));
}

}  // namespace abax
