// Expressions as the elaborator understood them, for those who explain or question the rules.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "abax/grammar/elaborate/builtins.hpp"
#include "abax/grammar/rules/rules.hpp"

namespace abax {

// A phrase with its type and its meaning. A call has its definition among its parts, and that has
// its body. Where a phrase is written out for each member of a list, the first stands for all.
struct Typed {
  using Tree = std::shared_ptr<const Typed>;

  const Syntax& written;
  Context context = {};
  Value value = {};
  // What a name or a call refers to. With neither, it is a local name or a cell.
  const Syntax* declaration = nullptr;
  const Builtin* builtin = nullptr;
  std::vector<Tree> parts = {};

  const Typed* find(const Syntax& part) const;
  const Typed& operator[](std::size_t i) const { return *find(written[i]); }
};

// Loading keeps no tree, so they are grown here when they are asked for, on a copy of the rules.
// A phrase that is not sound throws an `Error`.
class TypedTrees {
 public:
  explicit TypedTrees(Rules rules);
  ~TypedTrees();

  // Forgets what has been read. With `every_piece`, even kinds that the options leave out exist.
  void restart(bool every_piece);
  bool has_read_options() const;
  Expressions& core() { return rules_.expressions; }

  // Where all is judged by its types alone: as the mover sees it, or as one side does.
  Context context(std::optional<Player> viewer = {});
  // Inside a definition or an action, where each parameter has a sample.
  Context inside(const Syntax& definition);

  Typed::Tree of(const Syntax& phrase, const Context& context);
  // Of the call of an action. Its context is the one inside that action.
  Typed::Tree of_action(const Syntax& call, const Context& context);
  // Of a definition itself, given samples.
  Typed::Tree of_definition(const Syntax& definition);
  // What an option's word stands for, or null if it is no more than a word.
  Typed::Tree meaning_of(const Typed& word);
  // The core expression of a phrase that is used as this type.
  Expr as(Type type, const Typed& phrase);

 private:
  Rules rules_;
  std::size_t kinds_in_play_;
  std::unique_ptr<Elaborator> elab_;
};

}  // namespace abax
