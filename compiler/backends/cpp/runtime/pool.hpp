// Playing many games at once, a game to a lane. Each game carries its own generator and makes the
// same draws as it would alone, so results do not depend on the number of lanes.
#pragma once

#include "../../../runtime/playout.hpp"
#include "queue.hpp"
#include "vector.hpp"

namespace {

// Takes every game through the first phase, then through the second, and so on. A game with a past
// cannot wait, so it keeps its lane to the end.
template <class Game>
class Pool {
 public:
  static constexpr int size = Game::words + counters + (Game::has_dice || Game::keeps_history);

  Vec words[vectors][size] = {};

  explicit Pool(const Batch& batch) : batch_(batch), queue_(batch_, 0) {}

  void play() {
    phase_ = batch_.states != nullptr ? 0 : phase_of(batch_.start);
    if (batch_.states != nullptr || is_sliced()) park_all();
    do {
      if (is_sliced()) queue_.resize(batch_.slices(&batch_, queue_.size()));
      play_phase();
      queue_.rewind();
    } while (++phase_ < Game::phases && !Game::keeps_history);
  }

  bool has_turn(u64 bits, u64 turn) const {
    u64 found = 0;
    for (int v = 0; v < vectors; ++v) {
      found |= lanes_of(equal(words[v][0] & bits, splat(turn))) << v * lanes;
    }
    return (found & live_) != 0;
  }

  INLINE void review(u64 flagged) {
    if constexpr (Game::keeps_history) flagged |= record(flagged);
    if ((flagged & live_) != 0) review_lanes(flagged & live_);
  }

 private:
  using Lane [[gnu::may_alias]] = u64;

  // A longer past goes on alone, so that the lanes' tables stay in the cache.
  static constexpr u32 longest_past = 4096;

  bool is_sliced() const { return batch_.slices != nullptr && phase_ == batch_.sliced_phase; }

  INLINE Flight<Game> begun(const u64* state) {
    Flight<Game> game;
    game.begin(state, batch_.first_seed + begun_, batch_.max_plies);
    game[number] = begun_++;
    return game;
  }

  void park_all() {
    while (begun_ < batch_.count) {
      const bool own = batch_.states != nullptr;
      Flight<Game> game = begun(own ? batch_.states + u64(Game::words) * begun_ : batch_.start);
      if (!own || !game.review(batch_.max_plies, queue_.result_of(game.s), [] { return false; }))
        queue_.park(game.s);
    }
    queue_.rewind();
  }

  void play_phase() {
    for (int lane = 0; lane < vectors * lanes; ++lane) refill(lane);
    // A pool that is nearly empty is slower than its games one by one.
    while (count(live_) > vectors) {
      for (u64 phase = phase_; phase < (Game::keeps_history ? Game::phases : phase_ + 1); ++phase)
        Game::round(phase, *this);
    }
    for (; live_ != 0; live_ &= live_ - 1) {
      Flight<Game> game = taken_from(int(first_index(live_)));
      finish_alone(game);
    }
  }

  void finish_alone(Flight<Game>& game) {
    if (Game::keeps_history) batch_.pasts[1]->copy(*game.past);
    batch_.solo->finish(game.s, batch_.max_plies, Game::keeps_history ? batch_.pasts[1] : nullptr,
                        &queue_.result_of(game.s));
    queue_.retire(game.s);
  }

  INLINE Past* past_of(int lane) { return Game::keeps_history ? batch_.pasts[2 + lane] : nullptr; }

  INLINE Lane* first_word(int lane) {
    return reinterpret_cast<Lane*>(words[u32(lane) / lanes]) + u32(lane) % lanes;
  }

  INLINE Flight<Game> taken_from(int lane) {
    Flight<Game> game;
    const Lane* word = first_word(lane);
#pragma GCC unroll 1024
    for (int i = 0; i < size; ++i) game.s[i] = word[i * lanes];
    game.past = past_of(lane);
    return game;
  }

  INLINE void seat(const u64* game, int lane) {
    Lane* word = first_word(lane);
#pragma GCC unroll 1024
    for (int i = 0; i < size; ++i) word[i * lanes] = game[i];
    if constexpr (Game::keeps_history) {
      recorded_left_.lane[lane] = game[Game::words + plies_left];
      recorded_tally_.lane[lane] = game[Game::words + tally];
    }
  }

  INLINE void refill(int lane) {
    live_ |= 1ULL << lane;
    if (begun_ < batch_.count) {
      if (Game::keeps_history) past_of(lane)->copy(*batch_.pasts[0]);
      return seat(begun(batch_.start).s, lane);
    }
    if (const u64* game = queue_.next(phase_)) return seat(game, lane);
    live_ &= ~(1ULL << lane);
  }

  // Adds each new position to its game's past, and gives the lanes that need a review for it.
  [[gnu::noinline]] u64 record(u64 flagged) {
    Game::find_keys(words);
    u64 unmoved = 0, quiet = 0, due = 0;
    for (int v = 0; v < vectors; ++v) {
      const Vec left = words[v][Game::words + plies_left], taken = words[v][Game::words + tally];
      unmoved |= lanes_of(equal(left, recorded_left_.vec[v])) << v * lanes;
      quiet |= lanes_of(equal(taken, recorded_tally_.vec[v])) << v * lanes;
      recorded_left_.vec[v] = left;
      recorded_tally_.vec[v] = taken;
    }
    const u64 moved = live_ & ~unmoved;
    for (u64 rest = Game::captures_are_final ? moved & ~quiet : 0; rest != 0; rest &= rest - 1)
      past_of(int(first_index(rest)))->forget();
    for (u64 rest = moved & flagged; rest != 0; rest &= rest - 1) {
      const int lane = int(first_index(rest));
      Flight<Game> game = taken_from(lane);
      Game::settle(game.s, game.past);
      game.record(false);
      seat(game.s, lane);
    }
    // The tables are too large for the nearest cache.
    for (int lane = 0; lane < vectors * lanes; ++lane)
      past_of(lane)->prefetch(first_word(lane)[(Game::words + position_key) * lanes]);
    // The usual case first, with no branch that could be mispredicted.
    u64 doubtful = 0;
    for (u64 rest = moved & ~flagged; rest != 0; rest &= rest - 1) {
      const int lane = int(first_index(rest));
      Lane* word = first_word(lane);
      Past& past = *past_of(lane);
      const bool may_repeat = past.append(word[(Game::words + position_key) * lanes]);
      doubtful |= u64(may_repeat | (past.size > longest_past)) << lane;
      word[lanes] = 1;
    }
    for (; doubtful != 0; doubtful &= doubtful - 1) {
      const int lane = int(first_index(doubtful));
      Past& past = *past_of(lane);
      const u64 times = first_word(lane)[lanes] = past.recount();
      if (times > 1 || past.size > longest_past) due |= 1ULL << lane;
    }
    return due;
  }

  [[gnu::noinline]] void review_lanes(u64 flagged) {
    for (; flagged != 0; flagged &= flagged - 1) {
      const int lane = int(first_index(flagged));
      Flight<Game> game = taken_from(lane);
      const auto from_list = [&] { return batch_.solo->play_from_list(game.s, game.past); };
      if (game.review(batch_.max_plies, queue_.result_of(game.s), from_list)) {
        queue_.retire(game.s);
      } else if (Game::keeps_history && game.past->size > longest_past) {
        finish_alone(game);
      } else if (Game::keeps_history || phase_of(game.s) == phase_) {
        seat(game.s, lane);
        continue;
      } else {
        queue_.park(game.s);
      }
      refill(lane);
    }
  }

  const Batch batch_;
  Queue<Game::words, size> queue_;
  Column recorded_left_ = {}, recorded_tally_ = {};
  u64 phase_ = 0, live_ = 0;
  u32 begun_ = 0;
};

template <class Game>
void playouts(const Batch* batch) {
  if (batch->count == 0) return;
  if (batch->states == nullptr) {
    Flight<Game> game;
    game.begin(batch->start, 0, batch->max_plies);
    if (game.review(batch->max_plies, batch->results[0], [] { return false; })) {
      for (u32 i = 1; i < batch->count; ++i) batch->results[i] = batch->results[0];
      return;
    }
  }
  Pool<Game>(*batch).play();
}

}  // namespace
