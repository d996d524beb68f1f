// Turns written expressions into core ones: resolves names, checks types and inlines.
// The work is split by subject: names.cpp, operators.cpp, binders.cpp, builtins.cpp and
// race_words.cpp.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "abax/grammar/elaborate/value.hpp"
#include "abax/grammar/evidence/readings.hpp"
#include "abax/grammar/load/description.hpp"
#include "abax/grammar/rules/rules.hpp"

namespace abax {

// What a phrase can see.
struct Context {
  Expr viewer{};  // the player whom `mover`, `friends` and the like refer to
  std::map<std::string, Value> locals = {};
  bool dead = false;  // the options switch this phrase off, so only its types matter
};

class Elaborator;

// A word that the core itself provides. Any declaration may hide it.
struct Builtin {
  struct Use {
    Elaborator& words;
    Expressions& core;
    const Rules& rules;
    const Syntax& call;
    const Context& context;
  };
  // A word that came after the first release must not hide a point that has its name.
  enum Trait : std::uint8_t { yields_to_points = 1, needs_dice = 2, is_route = 4 };

  std::string_view signature, help;  // `...` stands for further arguments
  // The `text`, `other` and `core` of its `Words`, with holes that `Phraser::core_phrase` fills.
  std::array<std::string_view, 3> phrase;
  std::function<Value(const Use&)> meaning;
  Reading::Kind reads = Reading::Kind::name;  // what a variant can change under it
  unsigned traits = 0;

  std::string_view name() const { return signature.substr(0, signature.find('(')); }
};

class Elaborator {
 public:
  // Builds into `rules.expressions`, on `rules.board`.
  explicit Elaborator(Rules& rules);

  static const std::vector<Builtin>& builtins();
  // Null unless there is one of this name that no point hides.
  const Builtin* builtin_called(const std::string& name) const;

  // The index in the rules of each piece and state that exists under these options.
  std::map<const Syntax*, std::size_t> indices;
  // The options read since this was last cleared.
  std::set<const Option*> options_read;
  // The statement that `Rules::readings` credits with what is read, if any.
  const Syntax* reader = nullptr;

  Context context_of_mover();
  Value value_of(const Syntax& phrase, const Context& context);
  Value as(Type type, const Syntax& phrase, const Context& context);
  // Of a phrase that the options and the board must fix.
  Expr constant(Type type, const Syntax& phrase, const Context& context);
  Expr side(const Syntax& phrase, const Context& context);
  Value coerced(const Value& value, Type type, const Syntax& phrase, const Context& context);

  // How many unplayed dice show a face, or any face if it is negative.
  Expr dice_showing(int face);
  Expr weighed(Expr members, const std::vector<Value>& weights);

  // The statement that declares a name, as seen from where the name stands.
  const Syntax* declaration_of(const Syntax& name) const;
  Variable variable_declared(const Syntax& state) const;
  Value variable(const Syntax& state, Expr player);
  Type type_of(const Syntax& type) const;
  Value applied(const Syntax& definition, const Syntax& call, std::vector<Value> arguments,
                const Context& context);
  // The context inside a definition or an action, given its arguments.
  Context entered(const Syntax& definition, const Syntax& call, const std::vector<Value>& arguments,
                  const Context& context);
  // Runs `inside` with the call on record, to refuse recursion and to place errors.
  void within_call(const Syntax& definition, const Syntax& call,
                   const std::function<void()>& inside);
  void forget_results() { results_.clear(); }
  // Puts a name on record as read by `reader`, where that can make it depend on a variant.
  void note(const Syntax& name, const Syntax* declaration, const Context& context);

  // Refuses an expression that reads any of `uses` in a place called `place`.
  void forbid_uses(Expr e, unsigned uses, const Syntax& phrase, std::string_view place) const;
  // Points at the user's own line where the fault shows inside the shipped library.
  template <class Kind = Error>
  [[noreturn]] void fail(const Syntax& phrase, const std::string& cause) const;
  // Blames the options in `options_read`, at the line of a variant that sets one of them.
  [[noreturn]] void fail_settings(const Syntax& phrase, const std::string& where,
                                  const std::string& cause) const;
  [[noreturn]] void fail_unknown(const Syntax& name, const Context& context) const;

 private:
  using Arguments = std::vector<Value>;
  struct Call {
    const Syntax *definition, *site;
  };

  Value dispatch(const Syntax& phrase, const Context& context);
  Value list_of(const Syntax& phrase, const Context& context);

  // names.cpp
  Value named(const Syntax& name, const Syntax& call, const Context& context);
  Value declared(const Syntax& declaration, const Syntax& name, const Context& context);
  // Blames an option's own line if it says `yes` for `true`.
  static void refuse_yes(const Option& option);
  Value option_value(const std::string& name);
  Value meaning_of_word(const Value& word, const Syntax& call, const Context& context);
  Arguments arguments_of(const Syntax& call, const Context& context);

  // operators.cpp
  Value chain(const Syntax& phrase, const Context& context);
  Value possession(const Syntax& phrase, std::size_t last, const Context& context);
  Value binary(const Value& left, const Syntax& chain, std::size_t at, const Context& context);
  Value comparison(const Syntax& phrase, const Context& context);
  Value word_comparison(const Value& word, const Syntax& relation, const Syntax& other);
  Value arithmetic(const std::string& symbol, Expr a, const Syntax& right, const Context& context);
  Value prefixed(const Syntax& phrase, const Context& context);
  Value choice(const Syntax& phrase, const Context& context);
  Value plain(const Value& value, const Syntax& phrase, const Context& context);
  Value joined(Op on_cells, const Value& a, const Value& b, const Syntax& phrase,
               const Context& context);
  Value all_joined(Op on_cells, std::vector<Value> values, const Syntax& phrase,
                   const Context& context);

  // binders.cpp
  Value binder(const Syntax& phrase, const Context& context);
  Value pruned(const Syntax& phrase, const Context& context);
  Value part_of(const Syntax& phrase, const Value& member, Context context);
  std::optional<Value> gathered(const Syntax& phrase, Expr members, const Context& context);
  Expr mapped(Expr members, const std::vector<Value>& images);

  // builtins.cpp
  Value builtin(const Builtin& word, const Syntax& call, const Context& context);
  Value occurrences(const Syntax& call, const Context& context);
  Expr position_leaf(Op op, Expr player = Expr::none, std::int64_t value = 0);

  // race_words.cpp
  Value track(const Syntax& call, const Context& context);
  Value pile_reading(bool is_tally, const Syntax& call, const Context& context);

  Rules& rules_;
  const Description& game_;
  Expressions& core_;
  std::vector<Call> calls_;
  std::map<std::vector<std::uintptr_t>, Value> results_;
  std::size_t work_ = 0, depth_ = 0;
  std::int64_t binders_ = 0;
};

// The declaration that stands for the core's one variable.
const Syntax& just_moved_declaration();

}  // namespace abax
