// The weights of a learner, and the sums that turn them into a score. All are whole numbers.
//
// Patterns add up to 16 lanes, which feed 32 hidden units. Inputs add up to 128 units of their own.
// A score is a weighted sum of the lanes and of both kinds of unit.
// The loops are plain, so they give the same numbers whichever instructions they become.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "abax/agents/learn/patterns.hpp"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace abax::learn {

constexpr int lanes = 16, hidden_units = 32, cell_units = 128;
// How many binary digits follow the point: in a score, a lane or a unit, in the weight that one of
// those has in a score, and in the weight of a lane in a hidden unit.
constexpr int unit_bits = 10, output_bits = 12, mix_bits = 13;
constexpr int score_unit = 1 << unit_bits;
constexpr int leak_bits = 4;  // below zero, a cell unit has a sixteenth of its slope

template <int size>
using Numbers = std::array<std::int16_t, size>;
// Sums wrap around, so taking a term away undoes it exactly.
struct alignas(32) Lanes : Numbers<lanes> {};
struct alignas(64) Units : Numbers<cell_units> {};

// What a score is a weighted sum of, or those weights.
struct alignas(64) Terms : Numbers<cell_units + hidden_units + 2 * lanes> {
  static constexpr int first_hidden = cell_units, first_lane = first_hidden + hidden_units,
                       constant = first_lane + lanes, count = constant + lanes;
};

struct alignas(64) Head {
  struct Stage {
    Lanes bias, lead;  // the latter for each piece of lead
    Numbers<hidden_units> hidden_bias;
  };
  std::array<Numbers<hidden_units>, lanes> mix;
  std::array<Stage, stages> by_stage;
};

struct Weights {
  std::vector<Lanes> patterns;  // as `Patterns` numbers them
  std::vector<Units> inputs;    // by row
  Head head{};
  std::vector<Terms> outputs;  // by stage, then by view or team
};

template <class Row>
void add_row(Row& sum, const Row& row) {
#pragma GCC ivdep
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] = static_cast<std::int16_t>(sum[i] + row[i]);
}

template <class Row>
void subtract_row(Row& sum, const Row& row) {
#pragma GCC ivdep
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] = static_cast<std::int16_t>(sum[i] - row[i]);
}

// With 15 binary digits rounded off, which is one instruction.
constexpr std::int16_t high_product(std::int16_t a, std::int16_t b) {
  return static_cast<std::int16_t>(((a * b >> 14) + 1) >> 1);
}

// Adds to each hidden unit the high products of the lanes with its weights.
inline void mix_in(Numbers<hidden_units>& hidden, const Lanes& all, const Head& head) {
#ifdef __wasm_simd128__  // whose compiler finds neither this instruction nor `dot` by itself
  for (int j = 0; j < hidden_units; j += 8) {
    v128_t total = wasm_v128_load(&hidden[j]);
    for (int i = 0; i < lanes; ++i) {
      total = wasm_i16x8_add(
          total, wasm_i16x8_q15mulr_sat(wasm_i16x8_splat(all[i]), wasm_v128_load(&head.mix[i][j])));
    }
    wasm_v128_store(&hidden[j], total);
  }
#else
  for (int j = 0; j < hidden_units; ++j) {
    std::int16_t total = hidden[j];
#pragma GCC unroll 16
    for (int i = 0; i < lanes; ++i)
      total = static_cast<std::int16_t>(total + high_product(all[i], head.mix[i][j]));
    hidden[j] = total;
  }
#endif
}

inline void work_out_terms(const Head& head, int stage, int lead, const Lanes& sum,
                           const Units& units, Terms& terms) {
  const Head::Stage& own = head.by_stage[stage];
  Lanes all;
  for (int i = 0; i < lanes; ++i) {
    all[i] = static_cast<std::int16_t>(sum[i] + own.bias[i] +
                                       own.lead[i] * static_cast<std::int16_t>(lead));
  }
  constexpr int lost_bits = 15 - mix_bits;
  alignas(64) Numbers<hidden_units> hidden;
  for (int j = 0; j < hidden_units; ++j)
    hidden[j] = static_cast<std::int16_t>(own.hidden_bias[j] >> lost_bits);
  mix_in(hidden, all, head);
  for (int i = 0; i < cell_units; ++i)
    terms[i] = std::max(units[i], static_cast<std::int16_t>(units[i] >> leak_bits));
  for (int j = 0; j < hidden_units; ++j) {
    terms[Terms::first_hidden + j] = static_cast<std::int16_t>(
        std::clamp<std::int16_t>(hidden[j], 0, INT16_MAX >> lost_bits) << lost_bits);
  }
  for (int i = 0; i < lanes; ++i) terms[Terms::first_lane + i] = all[i];
  for (int i = 0; i < lanes; ++i) terms[Terms::constant + i] = i == 0 ? score_unit : 0;
}

template <std::size_t size>
std::int32_t dot_product(const std::array<std::int16_t, size>& a,
                         const std::array<std::int16_t, size>& b) {
  std::uint32_t sum = 0;
#ifdef __wasm_simd128__
  __u32x4 sums{};
  for (std::size_t i = 0; i < size; i += 8)
    sums += wasm_i32x4_dot_i16x8(wasm_v128_load(&a[i]), wasm_v128_load(&b[i]));
  for (int i = 0; i < 4; ++i) sum += sums[i];
#else
  for (std::size_t i = 0; i < size; ++i) sum += static_cast<std::uint32_t>(a[i] * b[i]);
#endif
  return static_cast<std::int32_t>(sum);
}

inline int score_from(const Terms& terms, const Terms& weights) {
  return dot_product(terms, weights) >> output_bits;
}

}  // namespace abax::learn
