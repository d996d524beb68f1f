// Pass 1: restates the rules' expressions for one mover, over the slots of the state.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "abax/compiler/analysis/piles.hpp"

namespace abax::compiler {

// A position, and perhaps a move half made, as expressions over the state that a kernel is given.
struct Snapshot {
  Player mover = Player::first;
  std::vector<Expr> slots;
  Expr from{}, to{}, captured{}, captures{}, die{};
  std::map<std::size_t, Expr> locals;
  std::array<Expr, 2> stuck{};  // the mover, the opponent
  Expr occurrences{};

  static Snapshot given(Algebra& algebra, Player mover);
  // The same position with the other side to move.
  Snapshot handed_over(Algebra& algebra) const;
  // The same, but `stuck` and `occurrences` are those of the position that the move leads to.
  Snapshot looking_ahead(Algebra& algebra) const;
  Expr occupied(Algebra& algebra) const;
  // Of a game with piles: the number of pieces on some cells.
  Expr tally(Algebra& algebra, Expr cells) const;
};

// Lasts only while its snapshot stays as it is.
class Specialiser {
 public:
  Specialiser(Algebra& algebra, const Snapshot& snapshot) : algebra_(algebra), now_(snapshot) {}

  Expr operator()(Expr e);

 private:
  Expr worked_out(Expr e);
  Expr pieces_of(Player owner);
  Expr of_piles(const Node& node, Expr operand);
  // With no owner, everyone's together.
  Piles piles_of(std::optional<Player> owner);
  template <class Value>
  Expr by_owner(Expr player, const Value& value);
  template <class Value>
  Expr by_player(Expr player, const Value& value);

  Algebra& algebra_;
  const Snapshot& now_;
  std::map<Expr, Expr> done_;
};

}  // namespace abax::compiler
