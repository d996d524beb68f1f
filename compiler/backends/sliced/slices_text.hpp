// The C++ of a library that plays a game's main phase with one bit for each game.
#pragma once

#include <string>

#include "abax/compiler/plan/program.hpp"

namespace abax::compiler::sliced {

struct SlicesSource {
  std::string text;  // empty if there can be none
  std::string obstacle = {};
  std::size_t gates = 0;     // in a ply
  double build_seconds = 0;  // roughly
};

SlicesSource slices_source(Program& program);

}  // namespace abax::compiler::sliced
