// An expression in plain words, with what a larger phrase needs to know to take it in.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "abax/grammar/elaborate/elaborator.hpp"

namespace abax {

struct Words {
  // Prose has no brackets. More may follow a closed phrase, but would seem to belong to the end
  // of an open one. A loose one has commas of its own, and can enter another only under a name.
  enum class Shape : std::uint8_t { closed, open, loose };

  static constexpr std::size_t longest_inner = 220;  // bytes of a phrase inside another

  std::string text;
  // Of cells, the indefinite form; of a condition, its denial; of a player, the rival.
  std::string other = {};
  Shape shape = Shape::closed;
  bool pieces = false;     // cells that are named by what stands on them
  bool single = false;     // cells that are never more than one
  bool route = false;      // a way that says how far it goes, and is no bare direction
  std::string owner = {};  // of pieces that are all those of a side, or of their number
  std::string bare = {};   // of a kind of piece, the noun alone
  std::string core = {};   // the core's name or operator that it came from, where that matters
  std::string name = {};   // of the definition that it came from

  // Of one cell that counts only on some conditions: the cell, and those conditions.
  std::string head = {};
  std::vector<Words> provisos = {};

  Value value = {};                // for one member of each list that it runs through
  bool varies = false;             // with that member
  std::optional<bool> fixed = {};  // a condition that the options decide; false for no cells
};

// Where a phrase stands.
struct Setting {
  Context context;
  std::string mover = "the player", opponent = "the opponent";
  std::string from = "moved from", to = "moved to";
  std::map<std::string, Words> locals = {};
  std::map<std::string, int> bound = {};  // how many binders are running through each noun

  void bind(const std::string& name, const Words& words) {
    context.locals[name] = words.value;
    locals[name] = words;
  }
};

// Whether the cells, or the ends of the path, are plainly among those that one of these leaves
// gives.
bool only_among(const Expressions& core, Expr e, std::initializer_list<Op> leaves, int depth = 0);

inline Type member_type(const Value& value) {
  return value.type == Type::list && !value.items.empty() ? value.items[0].type : value.type;
}

inline bool names_cells(const Words& words) {
  const Type type = member_type(words.value);
  return type == Type::cell || type == Type::cells || type == Type::piece;
}

inline bool names_way(const Words& words) {
  return member_type(words.value) == Type::dir || member_type(words.value) == Type::path;
}

}  // namespace abax
