// Turns the lines under a move, and those of the set-up, into effects.
#pragma once

#include <set>
#include <vector>

#include "abax/grammar/elaborate/elaborator.hpp"

namespace abax {

// Adds a statement to the game's clauses, and returns its index.
std::size_t add_clause(Rules& rules, const Syntax& statement, Clause::Kind kind,
                       const std::string& fallback_name);

class EffectBuilder {
 public:
  // Where effects go, and what their expressions may not read there.
  struct Target {
    std::vector<Effect>* effects = nullptr;
    std::vector<Ban>* bans = nullptr;  // none in the set-up
    unsigned unavailable = 0;
    std::string place;
    std::size_t stage = 0;
    std::size_t clause = 0;
  };

  EffectBuilder(Rules& rules, Elaborator& words) : rules_(rules), words_(words) {}

  // `context` gains the name that a `let` gives. Returns whether the line has any effect.
  bool add(const Syntax& line, Context& context, const Target& target);
  void add_assignment(const Syntax& state, Expr player, Expr value, Expr guard,
                      const Target& target);
  const Syntax& state_named(const Syntax& name, const Context& context);
  // The kind that a name stands for, unless the options leave it out of the game.
  std::optional<std::size_t> kind_named(const Syntax& name, const Context& context);

  // What play changes outside the shipped library, whose actions only pass pieces on.
  bool makes_pieces = false;
  std::set<std::size_t> freely_set;  // variables

 private:
  void add_guarded(const Syntax& line, Context& context, Expr outer_guard, const Target& target);
  void add_put(const Syntax& line, const Context& context, Effect effect, const Target& target);
  void add_set(const Syntax& line, const Context& context, Expr guard, const Target& target);
  void add_ban(const Syntax& line, const Context& context, Expr guard, const Target& target);
  void add_score(const Syntax& line, const Context& context, Expr guard, const Target& target);
  void add_action(const Syntax& line, const Context& context, Expr guard, const Target& target);
  std::size_t followup_named(const Syntax& name) const;
  Expr checked(Type type, const Syntax& phrase, const Context& context, const Target& target);
  Value remembered(Value value, const Target& target);
  void emit(Effect effect, const Target& target);

  Rules& rules_;
  Elaborator& words_;
  std::size_t emitted_ = 0;
};

}  // namespace abax
