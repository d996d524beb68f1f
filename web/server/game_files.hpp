// A game's text, with the other files of its author's that it may name. None is on a disk.
#pragma once

#include <optional>

#include "abax/grammar/load/description.hpp"

namespace abax::web {

struct GameFiles {
  SourceFile game;
  std::optional<Texts> others = {};  // without them, only shipped files can be named

  std::shared_ptr<const Description> described() const;
  // The author's files and the shipped ones together.
  Texts all() const;
};

}  // namespace abax::web
