// Playing hundreds of games at once, a game to a bit. They sit as words in lanes, and are turned
// into planes of bits for a spell of plies. Each makes the same draws as it would alone.
#pragma once

#include "../../cpp/runtime/queue.hpp"
#include "../../cpp/runtime/vector.hpp"

namespace {

INLINE Vec blended(u64 bits, Vec yes, Vec no) {
#if LANES == 8
  return choose(splat(bits), yes, no);
#else
  return no ^ (bits & (yes ^ no));
#endif
}

INLINE u64 population(Vec x) {
  const Vec counts = count(x);
  u64 total = 0;
  for (int i = 0; i < lanes; ++i) total += counts[i];
  return total;
}

// Three rounds of a transposition, on eight rows that lie `Apart`.
template <int Apart, int Rounds = 3>
INLINE void interleave(Vec* rows) {
  Vec x[1 << Rounds];
#pragma GCC unroll 8
  for (int i = 0; i < 1 << Rounds; ++i) x[i] = rows[i * Apart];
#pragma GCC unroll 3
  for (int step = 1; step < 1 << Rounds; step *= 2) {
    const int by = step * Apart;
    const u64 low = ~0ULL / ((1ULL << by) + 1);
#pragma GCC unroll 8
    for (int i = 0; i < 1 << Rounds; ++i) {
      if ((i & step) != 0) continue;
      const Vec a = x[i], b = x[i + step];
      x[i] = blended(low, a, b << by);
      x[i + step] = blended(low, a >> by, b);
    }
  }
#pragma GCC unroll 8
  for (int i = 0; i < 1 << Rounds; ++i) rows[i * Apart] = x[i];
}

// Each square of `Size` bits by `Size` rows, in every lane.
template <int Size>
INLINE void transpose(Vec* rows) {
  for (int i = 0; i < Size; i += 8) interleave<1>(rows + i);
  if constexpr (Size > 8) {
    for (int i = 0; i < 8; ++i) interleave<8, Size == 16 ? 1 : 3>(rows + i);
  }
}

// The same draw for one game, where the first try may have been uneven.
[[gnu::noinline]] u64 redrawn(u64& state, u64 range) {
  while (biased(times_low(state, range), range)) state = advanced(state);
  return times_low(state, range) >> 32;
}

// Replaces each game's total by a rank below it. A total of zero draws nothing.
template <int Bits>
[[gnu::noinline]] void draw(Vec (&number)[Bits], Vec* generators) {
  constexpr u64 field = (1 << Bits) - 1;
  transpose<Bits>(number);
  for (int row = 0; row < Bits; ++row) {
    const Vec totals = number[row];
    Vec ranks{}, uneven{};
#pragma GCC unroll 8
    for (int at = 0; at < 64; at += Bits) {
      Vec& generator = generators[at + row];
      const Vec range = totals >> at & field, next = advanced(generator);
      const Vec scaled = times_low(next, range);
      generator = range != 0 ? next : generator;
      uneven |= scaled ^ (scaled - range);  // bit 32 shows a borrow
      ranks = blended(field << at, at < 32 ? scaled >> (32 - at) : scaled << (at - 32), ranks);
    }
    if (rare(lanes_of(less(uneven << 31, Vec{})))) {
      ranks = Vec{};
      for (int i = 0; i < 64 / Bits * lanes; ++i) {
        const int at = i / lanes * Bits, lane = i % lanes;
        u64 state = generators[at + row][lane];
        ranks[lane] |= redrawn(state, totals[lane] >> at & field) << at;
        generators[at + row][lane] = state;
      }
    }
    number[row] = ranks;
  }
  transpose<Bits>(number);
}

// Game `lane` of row r is bit r of that lane, in each plane.
template <class Game>
class Slices {
 public:
  Slices(const Batch& batch, u32 waiting) : batch_(batch), queue_(batch, waiting) {}

  // Gives the number of games that still wait.
  u32 play() {
    for (int i = 0; i < seats; ++i) refill(i / lanes, i % lanes);
    // Lanes are quicker for what would leave many seats empty.
    while (3 * population(live_) > 2 * seats) {
      const Vec due = spell();
      for (int lane = 0; lane < lanes; ++lane) {
        for (u64 rest = due[lane]; rest != 0; rest &= rest - 1)
          review(int(first_index(rest)), lane);
      }
    }
    for (int lane = 0; lane < lanes; ++lane) {
      for (u64 rest = live_[lane]; rest != 0; rest &= rest - 1) {
        u64 game[size];
        take(game, int(first_index(rest)), lane);
        queue_.park(game);
      }
    }
    return queue_.rewind();
  }

 private:
  using Lane [[gnu::may_alias]] = u64;
  enum Report { moved, rejected, halted, needs_review, reports };

  static constexpr int size = Game::words + counters, seats = 64 * lanes;
  // A spell ends once the games that wait for a review have missed so many whole plies.
  static constexpr u64 most_idle_plies = 4;

  Vec* counter(Counter which) { return bank_[Game::words + which]; }

  INLINE Lane& word(int i, int row, int lane) {
    return reinterpret_cast<Lane*>(&bank_[i][row])[lane];
  }

  INLINE void take(u64* game, int row, int lane) {
#pragma GCC unroll 1024
    for (int i = 0; i < size; ++i) game[i] = word(i, row, lane);
  }

  INLINE void seat(const u64* game, int row, int lane) {
#pragma GCC unroll 1024
    for (int i = 0; i < size; ++i) word(i, row, lane) = game[i];
  }

  INLINE static bool fits(const u64* game) {
    u64 unread = 0;
#pragma GCC unroll 1024
    for (int i = 0; i < Game::words; ++i) unread |= game[i] & Game::unread_bits[i];
    return unread == 0;
  }

  INLINE void refill(int row, int lane) {
    Lane& live = reinterpret_cast<Lane*>(&live_)[lane];
    const u64* game = queue_.next(batch_.sliced_phase);
    for (; game != nullptr && !fits(game); game = queue_.next(batch_.sliced_phase))
      queue_.park(game);
    live = game != nullptr ? live | 1ULL << row : live & ~(1ULL << row);
    if (game == nullptr) return;
    // The queue has left the cache by the time that it is read.
    for (int i = 0; i < size; i += 8) __builtin_prefetch(game + 8 * size + i);
    seat(game, row, lane);
  }

  void review(int row, int lane) {
    u64 game[size];
    take(game, row, lane);
    if (batch_.solo->review(game, batch_.max_plies, &queue_.result_of(game))) {
      queue_.retire(game);
    } else if (phase_of(game) == batch_.sliced_phase && fits(game)) {
      return seat(game, row, lane);
    } else {
      queue_.park(game);
    }
    refill(row, lane);
  }

  // Words are the mover's and the other side's, but planes the first and the second player's.
  void swap_sides() {
    for (int i = 0; i < Game::words; ++i) {
      if (Game::partner[i] <= i) continue;
      for (int row = 0; row < 64; ++row) {
        Vec &a = bank_[i][row], &b = bank_[Game::partner[i]][row];
        const Vec change = (a ^ b) & -(bank_[0][row] & 1);
        a ^= change;
        b ^= change;
      }
    }
  }

  [[gnu::noinline]] void transpose_all() {
    for (int i = 0; i < size; ++i) {
      const int which = i - Game::words;
      if (which < 0
              ? Game::is_used[i] != 0
              : which == plies_left || which == delay || (which == tally && Game::gain_bits > 0)) {
        transpose<64>(bank_[i]);
      }
    }
  }

  // Keeps the counters after a ply, and gives the games that need a review.
  INLINE Vec counted(const Vec* report, const Vec* gain) {
    Vec borrow = report[moved], left{};
    for (u32 i = 0, rest = batch_.max_plies; rest != 0; ++i, rest /= 2) {
      left |= counter(plies_left)[i] ^= borrow;
      borrow &= counter(plies_left)[i];
    }
    Vec carry = report[rejected], *waited = counter(delay);
    for (u64 worth = 1; worth < most_rejections; worth *= 2) carry &= ~(*waited++ ^= carry);
    const Vec impatient = *waited |= carry | report[halted];
    carry = Vec{};
    for (int i = 0; i < Game::gain_bits || any(nonzero(carry)); ++i) {
      const Vec old = counter(tally)[i], more = i < Game::gain_bits ? gain[i] : Vec{};
      counter(tally)[i] = old ^ more ^ carry;
      carry = (old & more) | (carry & (old ^ more));
    }
    return report[needs_review] | impatient | ~left;
  }

  // Gives the games that need a review.
  Vec spell() {
    Vec second{}, running = live_;
    for (int row = 0; row < 64; ++row) second |= (bank_[0][row] & 1) << row;
    swap_sides();
    transpose_all();
    Vec* planes[2][Game::words];
    for (int i = 0; i < Game::words; ++i) {
      planes[0][i] = bank_[i];
      planes[1][i] = bank_[Game::partner[i]];
    }
    const u64 seated = population(live_);
    for (u64 side = 0, idle = 0, left = seated;
         16 * left > seated && idle < most_idle_plies * seats; side ^= 1) {
      const Vec active = running & (side == 0 ? ~second : second);
      if (!any(nonzero(active))) continue;
      Vec report[reports], gain[Game::gain_bits + 1] = {};
      Game::plies[side](planes[side], active, counter(generator), report, gain);
      second ^= report[moved];
      running &= ~counted(report, gain);
      left = population(running);
      idle += seated - left;
    }
    transpose_all();
    for (int row = 0; row < 64; ++row) bank_[0][row] = blended(1, second >> row, bank_[0][row]);
    swap_sides();
    return live_ & ~running;
  }

  Vec bank_[size][64 + 1] = {};  // the spare row keeps equal bits in different sets of the cache
  Vec live_ = {};
  const Batch& batch_;
  Queue<Game::words, size> queue_;
};

template <class Game>
u32 slices(const Batch* batch, u32 waiting) {
  return Slices<Game>(*batch, waiting).play();
}

}  // namespace
