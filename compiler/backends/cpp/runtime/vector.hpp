// The same operations on a vector of games: the only part that knows about vector instructions.
#pragma once

#include "../../../runtime/word.hpp"

#if defined(__AVX512BW__) && defined(__AVX512CD__) && defined(__AVX512DQ__) && \
    defined(__AVX512VPOPCNTDQ__)
#define LANES 8
#elif defined(__AVX2__)
#define LANES 4
#else
#define LANES 2
#endif

namespace {

constexpr int lanes = LANES, vectors = 8;

using Vec = u64 __attribute__((vector_size(8 * LANES)));
using Signed = long long __attribute__((vector_size(8 * LANES)));
using Halves = int __attribute__((vector_size(8 * LANES)));
using Bytes = char __attribute__((vector_size(8 * LANES)));
using Reals = double __attribute__((vector_size(8 * LANES)));

INLINE Vec splat(u64 x) { return Vec{} + x; }
INLINE Vec nonzero(Vec a) { return Vec(a != 0); }
INLINE Vec equal(Vec a, Vec b) { return Vec(a == b); }
INLINE Vec less(Vec a, Vec b) { return Vec(Signed(a) < Signed(b)); }
INLINE Vec least(Vec a, Vec b) { return Vec(Signed(a) < Signed(b) ? Signed(a) : Signed(b)); }
INLINE Vec greatest(Vec a, Vec b) { return Vec(Signed(a) < Signed(b) ? Signed(b) : Signed(a)); }

template <class Operation>
INLINE Vec lane_by_lane(Vec a, Vec b, Operation operation) {
  for (int i = 0; i < lanes; ++i) a[i] = operation(a[i], b[i]);
  return a;
}

#if LANES == 8
INLINE Vec choose(Vec condition, Vec yes, Vec no) {
  return Vec(
      __builtin_ia32_pternlogq512_mask(Signed(condition), Signed(yes), Signed(no), 0xca, 255));
}
INLINE u64 lanes_of(Vec condition) { return __builtin_ia32_cvtq2mask512(Signed(condition)); }
#ifdef __clang__
#if __has_builtin(__builtin_elementwise_popcount)
INLINE Vec count(Vec x) { return __builtin_elementwise_popcount(x); }
#else
INLINE Vec count(Vec x) { return Vec(__builtin_ia32_vpopcntq_512(Signed(x))); }
#endif
INLINE Vec times_low(Vec a, Vec b) { return (a & 0xffffffff) * (b & 0xffffffff); }
INLINE Vec leading_zeros(Vec x) {
  return lane_by_lane(x, x, [](u64 a, u64) { return u64(__builtin_clzll(a | 1)); });
}
#else
INLINE Vec count(Vec x) { return Vec(__builtin_ia32_vpopcountq_v8di(Signed(x))); }
INLINE Vec times_low(Vec a, Vec b) {
  return Vec(__builtin_ia32_pmuludq512_mask(Halves(a), Halves(b), Signed{}, 255));
}
INLINE Vec leading_zeros(Vec x) {
  return Vec(__builtin_ia32_vplzcntq_512_mask(Signed(x), Signed{}, 255));
}
#endif
#elif LANES == 4
INLINE Vec choose(Vec condition, Vec yes, Vec no) { return Signed(condition) < 0 ? yes : no; }
INLINE u64 lanes_of(Vec condition) { return u32(__builtin_ia32_movmskpd256(Reals(condition))); }
INLINE Vec count(Vec x) {
  // Byte n of each half of the table is the number of bits set in n.
  constexpr u64 low = 0x0302020102010100, high = low + low_bytes;
  const auto look_up = [](Vec nibbles) {
    return Vec(__builtin_ia32_pshufb256(Bytes(Vec{low, high, low, high}),
                                        Bytes(nibbles & low_bytes * 15)));
  };
  return Vec(__builtin_ia32_psadbw256(Bytes(look_up(x) + look_up(x >> 4)), Bytes{}));
}
INLINE Vec times_low(Vec a, Vec b) { return Vec(__builtin_ia32_pmuludq256(Halves(a), Halves(b))); }
#else
INLINE Vec choose(Vec condition, Vec yes, Vec no) { return no ^ (condition & (yes ^ no)); }
INLINE u64 lanes_of(Vec condition) { return (condition[0] & 1) | (condition[1] & 2); }
INLINE Vec count(Vec x) { return Vec{count(x[0]), count(x[1])}; }
INLINE Vec times_low(Vec a, Vec b) { return Vec{times_low(a[0], b[0]), times_low(a[1], b[1])}; }
#endif

// Shifts by 64 happen only in lanes whose results are thrown away.
#if LANES == 2
INLINE Vec shift_left(Vec a, Vec by) { return a << (by & 63); }
INLINE Vec shift_right(Vec a, Vec by) { return a >> (by & 63); }
#else
INLINE Vec shift_left(Vec a, Vec by) { return a << by; }
INLINE Vec shift_right(Vec a, Vec by) { return a >> by; }
#endif

#if LANES == 8 && !defined(__clang__)
INLINE Vec rotate_right(Vec a, Vec by) {
  return Vec(__builtin_ia32_prorvq512_mask(Signed(a), Signed(by), Signed{}, 255));
}
#else
INLINE Vec rotate_right(Vec a, Vec by) { return a >> (by & 63) | a << (-by & 63); }
#endif

INLINE Vec highest(Vec x) {
#if LANES == 8
  return splat(1ULL << 63) >> leading_zeros(x) & x;
#elif LANES == 4
  // Each half converts to floating point exactly, where the exponent is the place of its top bit.
  const Reals high = Reals(x >> 32 | 0x4530000000000000) - 0x1p84;
  const Reals low = Reals((x & 0xffffffff) | 0x4330000000000000) - 0x1p52;
  const Vec place = (Vec(__builtin_ia32_maxpd256(high, low)) >> 52) - 1023;
  return Vec(__builtin_ia32_psllv4di(Signed(splat(1)), Signed(place)));
#else
  for (int by = 1; by < 64; by *= 2) x |= x >> by;
  return x ^ x >> 1;
#endif
}

template <int Stride, int Length>
INLINE Vec spread_down(Vec x) {
#if LANES == 8 && !defined(__clang__)
  return Vec(
      __builtin_ia32_psrlv8di_mask(Signed(splat(~0ULL)), Signed(leading_zeros(x)), Signed{}, 255));
#else
#pragma GCC unroll 6
  for (int steps = 1; steps < Length; steps *= 2) x |= x >> Stride * steps;
  return x;
#endif
}

// Both are far below 2^53, so the floating-point quotient rounds down exactly.
INLINE Vec small_quotient(Vec a, Vec b) {
  const Reals quotient =
      __builtin_convertvector(Signed(a), Reals) / __builtin_convertvector(Signed(b), Reals);
  return Vec(__builtin_convertvector(quotient, Signed));
}

INLINE Vec first_index(Vec x) { return count(~x & (x - 1)); }

template <class Entry>
INLINE Vec look_up(const Entry* table, Vec index) {
#if LANES == 8 && !defined(__clang__)
  if constexpr (sizeof(Entry) == 8)
    return Vec(__builtin_ia32_gatherdiv8di(Signed{}, table, Signed(index), 255, 8));
#endif
  return lane_by_lane(index, index, [table](u64 i, u64) { return u64(table[i]); });
}

INLINE bool any(Vec condition) { return lanes_of(condition) != 0; }
INLINE Vec advanced(Vec state) { return times_low(state, splat(multiplier)) + (state >> 32); }

// Even a rare call would have the vector registers saved on every pass, so all of this is inline.
INLINE Vec biased(Vec scaled, Vec range) {
  if (!rare(lanes_of(less(scaled & 0xffffffff, range)))) return Vec{};
  return lane_by_lane(scaled, range, [](u64 a, u64 b) { return biased(a, b); });
}

// One word of every game in a pool.
union Column {
  Vec vec[vectors];
  u64 lane[vectors * lanes];
};

// Replaces each rank by the place of that bit in its set.
INLINE void find_bits(const Column& sets, Column& ranks) {
#pragma GCC unroll 8
  for (int i = 0; i < vectors * lanes; ++i) {
    ranks.lane[i] = first_index(nth_bit(sets.lane[i], ranks.lane[i]));
  }
}

}  // namespace
