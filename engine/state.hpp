#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "abax/engine/random.hpp"
#include "abax/engine/types.hpp"

namespace abax {

// Fingerprints of the positions so far, newest first. Copies share their past.
class History {
 public:
  // Adds a position, and returns how often it has now occurred.
  int add(std::uint64_t key);
  int times_seen(std::uint64_t key) const;
  std::size_t size() const;
  void clear() { newest_.reset(); }
  // Oldest first.
  std::vector<std::uint64_t> keys() const;

 private:
  struct Entry;
  std::shared_ptr<Entry> newest_;
};

// A game in progress, in the private encoding of the engine that made it.
struct State {
  std::vector<std::uint64_t> words;  // the first is the packed `Turn`
  History history;                   // empty unless the game has a repetition rule

  Turn turn() const { return Turn::unpacked(words[0]); }
  Player mover() const { return turn().mover; }

  // Equal for equal positions within one engine. It ignores the history.
  std::uint64_t hash() const {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : words) hash = scrambled(hash + golden_gamma + word);
    return hash;
  }
};

}  // namespace abax
