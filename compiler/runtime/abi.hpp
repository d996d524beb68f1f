// What a kernel and its host agree on. Every back end shares this folder, which includes no header.
#pragma once

#define INLINE [[gnu::always_inline]] inline

namespace abax::kernel {

using u64 = unsigned long long;
using u32 = unsigned;

constexpr u32 goes_on = 3;  // an outcome is this, or the winner with the reason in its second byte

// A game in flight is its state's words, then these. `tally` is its captures so far, plus the
// pieces now on the board where the kernel takes a census.
enum Counter : int { plies_left, tally, generator, delay, number, counters };
// Only a game with dice has this one more.
constexpr Counter dice_generator = counters;
// The limits of a search for `require the most`, and what `moves` gives for one that passes them.
constexpr u64 deepest_foresight = 64, widest_foresight = 250000, too_far = ~0ULL;
// After this many rejected draws, a move is drawn from the full list, which may be empty.
constexpr u64 patience = 64;

struct Playout {
  u64 captures;
  u32 plies, outcome;
};

// The repetition keys of a game's positions. A filter spares most of the searching.
class Past {
 public:
  // `keys` begins with the `count` so far, and has room for all that will be added.
  INLINE Past(u64* keys, u64 count) : keys_(keys), end_(keys) {
    while (end_ != keys + count) add(*end_);
  }

  INLINE void forget() { end_ = keys_; }

  INLINE void add(u64 key) {
    filter_[key >> 55] |= bits_of(key);
    *end_++ = key;
  }

  INLINE u64 times_seen(u64 key) const {
    u64 times = 0;
    if ((filter_[key >> 55] & bits_of(key)) != bits_of(key)) return times;
    for (const u64* earlier = keys_; earlier != end_; ++earlier) times += *earlier == key;
    return times;
  }

 private:
  INLINE static u64 bits_of(u64 key) { return 1ULL << (key & 63) | 1ULL << (key >> 6 & 63); }

  u64 *keys_, *end_;
  u64 filter_[512] = {};
};

// `past` may be null unless the rules read it.
struct Kernel {
  u32 most_moves;  // `moves` may write one more than this
  u64 (*moves)(const u64* state, u32* list, const Past* past);
  // Plays a move and settles the turn. Returns the captures.
  u64 (*apply)(const u64* state, u64* next, const Past* past, u64 move);
  // Gives the move to whoever opens the state's phase.
  void (*open)(u64* state, const Past* past);
  // Skips a follow-up that offers nothing, and leaves any phase that is over.
  void (*resume)(u64* state, const Past* past);
  u64 (*outcome)(const u64* state, const Past* past);
  u64 (*evaluate)(const u64* state, const Past* past, u64 move, u64 which);
  u64 (*repetition_key)(const u64* state, const Past* past);
  void (*playout)(u64* state, u64 seed, u32 max_plies, u32* log, Past* past, Playout* result);
  // For a game in flight. The first returns whether there was a move.
  bool (*play_from_list)(u64* flight);
  void (*finish)(u64* flight, u32 max_plies, Playout* result);
  // None if the rules allow no batches. It is built apart, and leaves rare cases to `solo`.
  // `waiting` has room for `count` games in flight.
  void (*playouts)(const Kernel* solo, const u64* state, u64 first_seed, u32 max_plies, u32 count,
                   u64* waiting, Playout* results);
};

}  // namespace abax::kernel
