// The vocabulary that every layer shares.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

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

// `bear_off` has no `to`. Only a rule is of kind `choose`: its moves are written as placements.
// `roll` is a throw of the dice, which is a move by nobody.
enum class MoveKind : std::uint8_t { place, move, remove, pass, bear_off, choose, roll };
constexpr MoveKind written_as(MoveKind kind) {
  return kind == MoveKind::choose ? MoveKind::place : kind;
}

// What some dice show, in rising order.
using Dice = std::vector<std::uint8_t>;

// One decision. Kernels write the same 32 bits.
class Move {
 public:
  static constexpr int from_shift = 10, kind_shift = 20, rule_shift = 22;
  static constexpr std::uint32_t cell_mask = 1023;
  static constexpr int most_dice = 4, highest_face = 30, most_rules = 512;

  constexpr Move() = default;
  constexpr Move(MoveKind kind, Cell from, Cell to, std::size_t rule = 0)
      : bits_(static_cast<std::uint32_t>(index_of(to) | index_of(from) << from_shift |
                                         code_of(kind) << kind_shift | rule << rule_shift)) {}
  // A throw, which is number `index` of its phase's.
  explicit Move(const Dice& shown, std::size_t index = 0)
      : bits_(throw_bit | static_cast<std::uint32_t>(index) << rule_shift) {
    for (std::size_t i = 0; i < shown.size(); ++i) bits_ |= (shown[i] + 1U) << die_bits * i;
  }

  constexpr bool is_throw() const { return (bits_ & (throw_bit | 3 << kind_shift)) == throw_bit; }
  constexpr MoveKind kind() const {
    const auto stored = static_cast<MoveKind>(bits_ >> kind_shift & 3);
    if (stored == MoveKind::move && to() == Cell::none) return MoveKind::bear_off;
    return is_throw() ? MoveKind::roll : stored;
  }
  constexpr Cell from() const { return end_at(from_shift); }
  constexpr Cell to() const { return end_at(0); }
  // Of a throw.
  Dice shown() const {
    Dice dice;
    for (std::uint32_t rest = bits_ % (1 << kind_shift); rest != 0; rest >>= die_bits)
      dice.push_back(rest % (1 << die_bits) - 1);
    return dice;
  }
  // Which move rule of the current stage allows it, or which of its throws it is.
  constexpr std::size_t rule() const { return (bits_ >> rule_shift) % most_rules; }
  constexpr std::uint32_t bits() const { return bits_; }
  // The move as a player names it, whichever rule allows it.
  constexpr Move decision() const {
    Move named = *this;
    named.bits_ &= (is_throw() ? throw_bit : 0) | ((1 << rule_shift) - 1);
    return named;
  }

  friend constexpr auto operator<=>(Move, Move) = default;

 private:
  static constexpr std::uint32_t throw_bit = 1U << 31;
  static constexpr int die_bits = 5;

  static constexpr std::size_t code_of(MoveKind kind) {
    return static_cast<std::size_t>(kind == MoveKind::bear_off ? MoveKind::move : written_as(kind));
  }
  constexpr Cell end_at(int shift) const {
    return is_throw() ? Cell::none : cell_at(bits_ >> shift & cell_mask);
  }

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
