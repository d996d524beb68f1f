// The vocabulary that every layer shares.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace abax {

// A place on the board's lattice: rank * width + file, counted from a1.
enum class Cell : std::uint16_t { none = 1023 };
constexpr Cell cell_at(std::size_t index) { return static_cast<Cell>(index); }
constexpr std::size_t index_of(Cell cell) { return static_cast<std::size_t>(cell); }

enum class Player : std::uint8_t { first, second, nobody };
constexpr std::size_t index_of(Player player) { return static_cast<std::size_t>(player); }
constexpr Player other(Player side) {
  return side == Player::first ? Player::second : Player::first;
}

enum class MoveKind : std::uint8_t { place, move, remove, pass };

// One decision. Kernels write the same 32 bits.
class Move {
 public:
  static constexpr int from_shift = 10, kind_shift = 20, rule_shift = 22;
  static constexpr std::uint32_t cell_mask = 1023;

  constexpr Move() = default;
  constexpr Move(MoveKind kind, Cell from, Cell to, std::size_t rule = 0)
      : bits_(static_cast<std::uint32_t>(index_of(to) | index_of(from) << from_shift |
                                         static_cast<std::size_t>(kind) << kind_shift |
                                         rule << rule_shift)) {}

  constexpr MoveKind kind() const { return static_cast<MoveKind>(bits_ >> kind_shift & 3); }
  constexpr Cell from() const { return cell_at(bits_ >> from_shift & cell_mask); }
  constexpr Cell to() const { return cell_at(bits_ & cell_mask); }
  // Which move rule of the current stage allows it.
  constexpr std::size_t rule() const { return bits_ >> rule_shift; }
  constexpr std::uint32_t bits() const { return bits_; }
  // The move as a player names it, whichever rule allows it.
  constexpr Move decision() const { return {kind(), from(), to()}; }

  friend constexpr auto operator<=>(Move, Move) = default;

 private:
  std::uint32_t bits_ = ~std::uint32_t{0};
};

enum class Result : std::uint8_t { first, second, draw, none };
constexpr Result win_for(Player player) { return static_cast<Result>(player); }
constexpr std::string_view name_of(Result result) {
  switch (result) {
    case Result::first: return "first";
    case Result::second: return "second";
    case Result::draw: return "draw";
    default: return "none";
  }
}

struct Outcome {
  Result result = Result::none;
  std::uint8_t reason = 0;  // index into the game's reasons, once it is over

  constexpr bool over() const { return result != Result::none; }
  friend constexpr bool operator==(Outcome, Outcome) = default;
};

// Who is to decide, and under which rules.
struct Turn {
  Player mover = Player::first;
  bool continued = false;  // the mover has already moved in this turn
  std::uint8_t stage = 0;  // the phase or follow-up whose moves are on offer
  std::uint8_t phase = 0;

  static constexpr int continued_shift = 1, stage_shift = 8, phase_shift = 16;

  constexpr std::uint64_t packed() const {
    return index_of(mover) | std::uint64_t{continued} << continued_shift |
           std::uint64_t{stage} << stage_shift | std::uint64_t{phase} << phase_shift;
  }
  static constexpr Turn unpacked(std::uint64_t word) {
    return {static_cast<Player>(word & 1), (word >> continued_shift & 1) != 0,
            static_cast<std::uint8_t>(word >> stage_shift),
            static_cast<std::uint8_t>(word >> phase_shift)};
  }
  friend constexpr bool operator==(Turn, Turn) = default;
};

}  // namespace abax
