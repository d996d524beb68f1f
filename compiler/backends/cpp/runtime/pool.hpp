// Playing many games at once, a game to a lane. Each game carries its own generator and makes the
// same draws as it would alone, so results do not depend on the number of lanes.
#pragma once

#include "../../../runtime/playout.hpp"
#include "vector.hpp"

namespace {

INLINE u64 phase_of(const u64* s) { return s[0] >> 16; }

// Takes every game through the first phase, then through the second, and so on.
template <class Game>
class Pool {
 public:
  static constexpr int size = Game::words + counters + Game::has_dice;

  Vec words[vectors][size] = {};

  Pool(const Kernel* solo, const u64* state, u64 first_seed, u32 max_plies, u32 count, u64* waiting,
       Playout* results)
      : solo_(solo),
        state_(state),
        first_seed_(first_seed),
        max_plies_(max_plies),
        count_(count),
        waiting_(waiting),
        results_(results) {}

  void play() {
    for (phase_ = phase_of(state_); phase_ < Game::phases; ++phase_) {
      next_ = 0;
      parked_ = 0;
      for (int lane = 0; lane < vectors * lanes; ++lane) refill(lane);
      // A pool that is nearly empty is slower than its games one by one.
      while (count(live_) > vectors) Game::round(phase_, *this);
      for (; live_ != 0; live_ &= live_ - 1) {
        Flight<Game> game = taken_from(int(first_index(live_)));
        solo_->finish(game.s, max_plies_, &results_[game[number]]);
      }
      count_ = parked_;
    }
  }

  bool has_turn(u64 bits, u64 turn) const {
    u64 found = 0;
    for (int v = 0; v < vectors; ++v) {
      found |= lanes_of(equal(words[v][0] & bits, splat(turn))) << v * lanes;
    }
    return (found & live_) != 0;
  }

  INLINE void review(u64 flagged) {
    if ((flagged & live_) != 0) review_lanes(flagged & live_);
  }

 private:
  using Lane [[gnu::may_alias]] = u64;

  INLINE Lane* first_word(int lane) {
    return reinterpret_cast<Lane*>(words[u32(lane) / lanes]) + u32(lane) % lanes;
  }

  INLINE Flight<Game> taken_from(int lane) {
    Flight<Game> game;
    const Lane* word = first_word(lane);
#pragma GCC unroll 1024
    for (int i = 0; i < size; ++i) game.s[i] = word[i * lanes];
    return game;
  }

  INLINE void seat(const u64* game, int lane) {
    Lane* word = first_word(lane);
#pragma GCC unroll 1024
    for (int i = 0; i < size; ++i) word[i * lanes] = game[i];
  }

  // The queue is rewritten in place: it never gains more games than it has given out.
  INLINE void park(const u64* game) {
    u64* place = waiting_ + u64(size) * parked_++;
    for (int i = 0; i < size; ++i) place[i] = game[i];
  }

  INLINE void refill(int lane) {
    live_ |= 1ULL << lane;
    if (phase_ == phase_of(state_) && next_ < count_) {
      Flight<Game> game;
      game.begin(state_, first_seed_ + next_, max_plies_);
      game[number] = next_++;
      return seat(game.s, lane);
    }
    while (Game::phases > 1 && next_ < count_) {
      const u64* game = waiting_ + u64(size) * next_++;
      if (phase_of(game) == phase_) return seat(game, lane);
      park(game);
    }
    live_ &= ~(1ULL << lane);
  }

  [[gnu::noinline]] void review_lanes(u64 flagged) {
    for (; flagged != 0; flagged &= flagged - 1) {
      const int lane = int(first_index(flagged));
      Flight<Game> game = taken_from(lane);
      const auto from_list = [&] { return solo_->play_from_list(game.s); };
      if (!game.review(max_plies_, results_[game[number]], from_list)) {
        if (phase_of(game.s) == phase_) {
          seat(game.s, lane);
          continue;
        }
        park(game.s);
      }
      refill(lane);
    }
  }

  const Kernel* solo_;
  const u64* state_;
  u64 first_seed_;
  u32 max_plies_, count_;
  u64* waiting_;
  Playout* results_;
  u64 phase_ = 0, live_ = 0;
  u32 next_ = 0, parked_ = 0;
};

template <class Game>
void playouts(const Kernel* solo, const u64* state, u64 first_seed, u32 max_plies, u32 count,
              u64* waiting, Playout* results) {
  if (count == 0) return;
  Flight<Game> game;
  game.begin(state, 0, max_plies);
  if (game.review(max_plies, results[0], [] { return false; })) {
    for (u32 i = 1; i < count; ++i) results[i] = results[0];
    return;
  }
  Pool<Game>(solo, state, first_seed, max_plies, count, waiting, results).play();
}

}  // namespace
