// Finds the legal moves, all of one turn, that some written cells stand for.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "abax/engine/engine.hpp"
#include "abax/records/notation/spelling.hpp"

namespace abax {

struct TurnMatch {
  Moves moves;                       // none if there is no one reading
  std::size_t used = 0;              // of the stops
  bool false_mark = false;           // it is written as a capture, and takes nothing
  std::vector<Moves> readings = {};  // if there are several

  // Either what is wrong with the words, to follow them in a sentence,
  std::string fault = {};
  // or the move that they seem to mean, where it cannot be made.
  Move refused = {};
  State refused_in = {};
};

// How much of the turn the stops must make.
enum class TurnExtent : bool { any, rest_of_turn };

// Reads as many of the stops as it can. `legal` are the state's moves.
TurnMatch match_turn(const Engine& engine, const Spelling& spelling, const State& state,
                     const Moves& legal, std::span<const Stop> stops,
                     TurnExtent extent = TurnExtent::any);

}  // namespace abax
