// Operations on one word. A condition is a mask: all ones or all zeros.
#pragma once

#include "abi.hpp"

using namespace abax::kernel;

namespace {

INLINE u64 mask(bool holds) { return -u64(holds); }
INLINE bool any(u64 condition) { return condition != 0; }
INLINE bool rare(u64 condition) { return __builtin_expect(condition != 0, 0); }
INLINE u64 nonzero(u64 a) { return mask(a != 0); }
INLINE u64 equal(u64 a, u64 b) { return mask(a == b); }
INLINE u64 less(u64 a, u64 b) { return mask((long long)a < (long long)b); }
INLINE u64 choose(u64 condition, u64 yes, u64 no) { return no ^ (condition & (yes ^ no)); }
INLINE u64 least(u64 a, u64 b) { return (long long)a < (long long)b ? a : b; }
INLINE u64 greatest(u64 a, u64 b) { return (long long)a < (long long)b ? b : a; }
INLINE u64 shift_left(u64 a, u64 by) { return a << (by & 63); }
INLINE u64 shift_right(u64 a, u64 by) { return a >> (by & 63); }
INLINE u64 rotate_right(u64 a, u64 by) { return a >> (by & 63) | a << (-by & 63); }
INLINE u64 times_low(u64 a, u64 b) { return u64(u32(a)) * u32(b); }
INLINE u64 small_quotient(u64 a, u64 b) { return u32(a) / u32(b); }

template <class Word>
INLINE Word scrambled(Word x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

constexpr u64 low_bytes = 0x0101010101010101;

// Byte i is the number of bits set in bytes 0 to i.
INLINE u64 running_counts(u64 x) {
  x -= x >> 1 & low_bytes * 0x55;
  x = (x & low_bytes * 0x33) + (x >> 2 & low_bytes * 0x33);
  return ((x + (x >> 4)) & low_bytes * 0x0f) * low_bytes;
}

INLINE u64 count(u64 x) {
#if defined(__x86_64__) && !defined(__POPCNT__)
  return running_counts(x) >> 56;
#else
  return u64(__builtin_popcountll(x));
#endif
}

// 64 for an empty word.
INLINE u64 first_index(u64 x) {
#ifdef __BMI__
  return __builtin_ia32_tzcnt_u64(x);
#else
  return x != 0 ? u64(__builtin_ctzll(x)) : 64;
#endif
}

INLINE u64 highest(u64 x) {
#ifdef __LZCNT__
  return x & 1ULL << 63 >> (__builtin_ia32_lzcnt_u64(x) & 63);
#else
  return x & 1ULL << 63 >> __builtin_clzll(x | 1);
#endif
}

// For bits on a line of `Length` cells, `Stride` apart: the highest, and all of the line below it.
// Bits off the line may be set too.
template <int Stride, int Length>
INLINE u64 spread_down(u64 x) {
  return x | (~0ULL >> 1 >> __builtin_clzll(x | 1));
}

// The set bit that has `rank` set bits below it, or zero.
INLINE u64 nth_bit(u64 x, u64 rank) {
#if defined(__BMI2__) && !defined(ABAX_SLOW_PDEP)
  return __builtin_ia32_pdep_di(shift_left(1, rank), x);
#else
  constexpr u64 tops = low_bytes << 7;
  const auto first_above = [](u64 sums, u64 limit) {
    return first_index(((sums | tops) - (limit + 1) * low_bytes) & tops) & 56;
  };
  const u64 sums = running_counts(x), byte = first_above(sums, rank);
  const u64 spread = (x >> byte & 255) * low_bytes & 0x8040201008040201;
  const u64 bits = ((spread + low_bytes * 0x7f) & tops) >> 7;
  return x & 1ULL << (byte + first_above(bits * low_bytes, rank - (sums << 8 >> byte & 255)) / 8);
#endif
}

// Multiply-with-carry: three instructions a draw at any vector width, with a period near 2^63.
constexpr u64 multiplier = 4294883355;
INLINE u64 advanced(u64 state) { return times_low(state, multiplier) + (state >> 32); }
// Any state from 1 to just under multiplier * 2^32 lies on a long cycle.
INLINE u64 seeded(u64 seed) { return (scrambled(seed) >> 1) + 1; }

// Whether a draw scaled to `range` is one of the few that would make it uneven (Lemire 2019).
INLINE u64 biased(u64 scaled, u64 range) {
  return rare(u32(scaled) < range) ? mask(u32(scaled) < u32(-range) % u32(range)) : 0;
}

}  // namespace
