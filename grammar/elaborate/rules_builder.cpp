// From a description and settings to rules.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "abax/base/text.hpp"
#include "abax/engine/engine.hpp"
#include "abax/grammar/elaborate/board_builder.hpp"
#include "abax/grammar/elaborate/setup_builder.hpp"
#include "abax/grammar/elaborate/stage_builder.hpp"
#include "abax/grammar/evidence/readings.hpp"
#include "abax/grammar/evidence/weighing.hpp"
#include "abax/grammar/load/evaluation_name.hpp"
#include "abax/grammar/rules/piles.hpp"

namespace abax {
namespace {

constexpr std::size_t most_kinds = 12, most_variables = 32, most_evaluations = 64;
constexpr std::int64_t largest_pile = 255;

using Declarations = std::vector<const Syntax*>;

// Every expression that play can evaluate, but for the values of assignments.
std::vector<Expr> expressions_in_play(const Rules& rules) {
  std::vector<Expr> roots;
  for (const Stage& stage : rules.stages) {
    roots.insert(roots.end(), {stage.until, stage.opener});
    for (const Ending& ending : stage.endings) {
      roots.insert(roots.end(), {ending.condition, ending.winner});
    }
    for (const MoveRule& rule : stage.moves) {
      roots.insert(roots.end(), {rule.guard, rule.cells, rule.path});
      for (const Ban& ban : rule.bans) roots.push_back(ban.condition);
    }
    for (const Effect* effect : stage.all_effects()) {
      if (effect->kind == Effect::Kind::assign) continue;
      roots.insert(roots.end(), {effect->guard, effect->value, effect->player, effect->amount});
    }
  }
  for (const NamedEvaluation& evaluation : rules.evaluations) roots.push_back(evaluation.value);
  return roots;
}

class RulesBuilder {
 public:
  // Only the pieces and state in `kept` become part of the game.
  RulesBuilder(Rules& rules, const Declarations& kept)
      : rules_(rules), game_(*rules.description), words_(rules), effects_(rules, words_) {
    rules.clauses[add_clause(rules, *game_.board, Clause::Kind::board, "board")].listed = true;
    for (const Syntax* declaration : kept) {
      if (declaration->tag == Tag::piece) {
        add_kind(*declaration);
      } else {
        add_variable(*declaration);
      }
    }
  }

  void build(const std::vector<std::string>& evaluations) {
    for (const Syntax* piece : game_.pieces) {
      Clause& clause =
          rules_.clauses[add_clause(rules_, *piece, Clause::Kind::piece, (*piece)[0].text)];
      clause.listed = true;
      clause.active = words_.indices.contains(piece);
    }
    for (const Syntax* region : game_.regions) add_region(*region);
    build_setup(rules_, words_, effects_);
    build_stages(rules_, words_, effects_);
    words_.reader = nullptr;
    add_endless_play();
    add_evaluation("material");
    for (const std::string& evaluation : evaluations) add_evaluation(evaluation);
    bool repeats = false;
    rules_.expressions.walk(expressions_in_play(rules_), [&](Expr e) {
      repeats = repeats || rules_.expressions[e].op == Op::occurrences;
    });
    if (!repeats) rules_.repetition.reset();
    for (const Syntax* definition : game_.definitions) check_definition(*definition);
  }

  // The pieces that can reach the board, and the state that can bear on play.
  Declarations needed(Declarations kept) const {
    std::set<std::size_t> kinds, variables;
    for (const Piece piece : rules_.start.pieces) kinds.insert(piece.kind);
    std::vector<const Effect*> assignments;
    for (const Stage& stage : rules_.stages) {
      for (const MoveRule& rule : stage.moves) {
        if (rule.kind == MoveKind::place) kinds.insert(rule.piece);
      }
      for (const Effect* effect : stage.all_effects()) {
        if (effect->kind == Effect::Kind::assign) assignments.push_back(effect);
        if (effect->kind == Effect::Kind::put || effect->kind == Effect::Kind::transform) {
          kinds.insert(effect->target);
        }
      }
    }
    std::vector<Expr> roots = expressions_in_play(rules_);
    if (rules_.repetition) {
      roots.insert(roots.end(), rules_.repetition->values.begin(), rules_.repetition->values.end());
    }
    for (std::size_t known = ~std::size_t{0}; known != variables.size();) {
      known = variables.size();
      for (const Effect* effect : assignments) {
        if (!variables.contains(effect->target)) continue;
        roots.insert(roots.end(), {effect->guard, effect->value, effect->player});
      }
      rules_.expressions.walk(roots, [&](Expr e) {
        const Node& node = rules_.expressions[e];
        if (node.op == Op::variable) variables.insert(node.value);
      });
    }
    std::erase_if(kept, [&](const Syntax* declaration) {
      const auto& used = declaration->tag == Tag::piece ? kinds : variables;
      return !used.contains(words_.indices.at(declaration));
    });
    return kept;
  }

  bool can_overfill_piles() const {
    const auto grows = [&](std::size_t reserve) { return effects_.freely_set.contains(reserve); };
    return rules_.pile_room > 0 &&
           (effects_.makes_pieces || std::ranges::any_of(rules_.reserves, grows) ||
            highest_pile(rules_, rules_.start) > rules_.pile_room);
  }

 private:
  void add_kind(const Syntax& piece) {
    if (rules_.kinds.size() == most_kinds)
      words_.fail(piece, "a game has at most 12 kinds of piece");
    words_.reader = &piece;
    PieceKind kind{piece[0].text, std::nullopt, {}, &piece};
    if (const Syntax* owner = piece.find(Tag::owner)) {
      const Expr who = words_.constant(Type::player, (*owner)[0], words_.context_of_mover());
      kind.owner = static_cast<Player>(rules_.expressions[who].value);
    }
    const auto letters = piece.all(Tag::text);
    if (letters.size() != (kind.owner ? 1 : 2)) {
      words_.fail(*letters.back(),
                  "a piece that both sides have is shown as two letters; one of a "
                  "single owner, as in `piece king of second`, as one");
    }
    for (std::size_t side = 0; side < letters.size(); ++side) {
      const std::string& text = letters[side]->text;
      const auto letter = static_cast<unsigned char>(text[0]);
      if (text.size() != 1 || std::isgraph(letter) == 0 || std::isdigit(letter) != 0 ||
          letter == '/' || letter == '.') {
        words_.fail(*letters[side], "a piece is shown as one letter or sign, but no digit, / or .");
      }
      if (piece.find(Tag::piled) != nullptr && (letter == '(' || letter == ')')) {
        words_.fail(*letters[side], "brackets enclose a pile, so they cannot stand for its pieces");
      }
      if (!letters_.insert(text[0]).second) {
        words_.fail(*letters[side], fmt::format("another piece is already shown as `{}`", text));
      }
      kind.letters[side] = kind.letters[1] = text[0];
    }
    words_.indices[&piece] = rules_.kinds.size();
    rules_.kinds.push_back(kind);
    if (const Syntax* piled = piece.find(Tag::piled)) add_piles(*piled);
    rules_.board.pits = rules_.pile_room > 0 && kind.owner == Player::nobody;
  }

  // Counts are kept in binary, and there is no gain in leaving any of that room unused.
  void add_piles(const Syntax& piled) {
    if (game_.pieces.size() > 1) words_.fail(piled, "a game with piles has one kind of piece");
    const Expr most = words_.constant(Type::number, piled[0], words_.context_of_mover());
    const std::int64_t size = rules_.expressions[most].value;
    if (size < 1 || size > largest_pile) {
      words_.fail_settings(piled, "",
                           fmt::format("a pile holds from 1 to at most 255 pieces, not {}", size));
    }
    rules_.pile_room = static_cast<int>(std::bit_ceil(static_cast<unsigned>(size) + 1) - 1);
  }

  bool may_throw() const {
    return std::ranges::any_of(game_.stages, [](const Description::Stage& stage) {
      return std::ranges::count(stage.lines, Tag::roll, &Syntax::tag) != 0;
    });
  }

  void add_variable(const Syntax& state) {
    const bool of_core = &state == &just_moved_declaration();
    Variable variable = words_.variable_declared(state);
    if (!of_core && rules_.variables.size() > most_variables) {
      words_.fail(state, "a game declares at most 32 pieces of state");
    }
    // Position text names each variable, and a library's may share its name with the game's.
    while (variable.name == "phase" || variable.name == "continuing" ||
           (variable.name == "dice" && may_throw()) ||
           std::ranges::count(rules_.variables, variable.name, &Variable::name) != 0) {
      variable.name += '_';
    }
    if (of_core) rules_.just_moved = rules_.variables.size();
    words_.indices[&state] = rules_.variables.size();
    variable.declaration = &state;
    rules_.variables.push_back(variable);
  }

  void add_region(const Syntax& statement) {
    words_.reader = &statement;
    Region region{statement[0].text, {}};
    for (const Player side : {Player::first, Player::second}) {
      const Expr cells =
          words_.constant(Type::cells, statement[1], {rules_.expressions.player(side)});
      region.cells[index_of(side)] = rules_.expressions.set_of(cells);
    }
    rules_.regions.push_back(region);
    rules_.clauses[add_clause(rules_, statement, Clause::Kind::region, region.name)].listed = true;
  }

  // It changes nothing: it says that the lack of a rule is meant. A variant's own word comes first.
  void add_endless_play() {
    for (const Syntax& file : game_.files) {
      const Syntax* statement = file.find(Tag::endless);
      if (statement == nullptr) continue;
      Clause& clause =
          rules_.clauses[add_clause(rules_, *statement, Clause::Kind::endless, "endless")];
      clause.listed = true;
      return;
    }
  }

  void add_evaluation(const std::string& reference) {
    if (reference.ends_with('?')) {  // wanted only if the game has one of its own
      const std::string name = reference.substr(0, reference.size() - 1);
      const Syntax* own = game_.scopes.front().find(name);
      if (own != nullptr && own->tag == Tag::define && !own->find(Tag::parameter))
        add_evaluation(name);
      return;
    }
    if (std::ranges::count(rules_.evaluations, reference, &NamedEvaluation::name) != 0) return;
    if (rules_.evaluations.size() == most_evaluations) throw Error("more than 64 evaluations");
    const auto [written, file] = EvaluationName(reference);
    const std::string name = lowercase(written);
    const Scope& scope = file ? *game_.evaluation_files.at(*file) : *game_.shipped_evaluations;
    const Scope& own = game_.scopes.front();
    const Syntax* definition = scope.names.contains(name) ? scope.names.at(name) : nullptr;
    if (definition == nullptr && !file) definition = own.find(name);
    // Along a track, pieces on the board are no measure of who is ahead.
    if (const Syntax* progress = own.find("progress");
        reference == "material" && !rules_.tracks.empty() && progress != nullptr &&
        progress->tag == Tag::define && progress->find(Tag::parameter) == nullptr) {
      definition = progress;
    }
    if (definition == nullptr || definition->tag != Tag::define) {
      std::vector<std::string> known;
      for (const auto& [other_name, other] : scope.names) {
        if (other->tag == Tag::define && !other->find(Tag::parameter)) known.push_back(other_name);
      }
      throw Error(fmt::format("there is no evaluation `{}`; there {} {}", printable(reference),
                              known.size() == 1 ? "is" : "are", listed(known, "and")));
    }
    const Context context = words_.context_of_mover();
    const Value value = words_.applied(*definition, (*definition)[0], {}, context);
    Expr e = words_.coerced(value, Type::number, (*definition)[0], context).expr;
    words_.forbid_uses(e, uses_effects | uses_stuck | uses_history | uses_die, *definition,
                       "in an evaluation");
    Expressions& core = rules_.expressions;
    e = core.make(Op::least, e, core.number(largest_evaluation));
    e = core.make(Op::greatest, e, core.number(-largest_evaluation));
    rules_.evaluations.push_back({reference, e});
  }

  // Finds the faults of a definition that nothing uses under these options.
  void check_definition(const Syntax& definition) {
    add_clause(rules_, definition, Clause::Kind::definition, definition[0].text);
    Expressions& core = rules_.expressions;
    const Value direction{Type::dir, core.step(rules_.board.axes[0])};
    std::vector<Value> samples;
    for (const Syntax* parameter : definition.all(Tag::parameter)) {
      switch (const Type type = words_.type_of((*parameter)[1])) {
        case Type::cell:
        case Type::cells: samples.push_back({type, core.cells({})}); break;
        case Type::piece: samples.push_back({type, core.cells({}), game_.pieces[0]}); break;
        case Type::truth: samples.push_back({type, core.truth(true)}); break;
        case Type::player:
        case Type::number: samples.push_back({type, core.number(1)}); break;
        default: samples.push_back(direction);
      }
    }
    Context context = words_.context_of_mover();
    context.dead = true;
    if (definition.tag == Tag::define) {
      words_.applied(definition, definition[0], samples, context);
      return;
    }
    context = words_.entered(definition, definition[0], samples, context);
    std::vector<Effect> effects;
    std::vector<Ban> bans;
    words_.within_call(definition, definition[0], [&] {
      for (const Syntax& line : definition.parts) {
        if (line.tag >= Tag::put) effects_.add(line, context, {&effects, &bans, 0, "", 0, 0});
      }
    });
  }

  Rules& rules_;
  const Description& game_;
  Elaborator words_;
  EffectBuilder effects_;
  std::set<char> letters_;
};

Rules rules_as_set(const std::shared_ptr<const Description>& description, const Settings& settings,
                   const std::vector<std::string>& evaluations) {
  const Description& game = *description;
  Rules bare;
  bare.description = description;
  bare.name = game.name;
  bare.title = game.title;
  if (game.sides != nullptr) bare.sides = {(*game.sides)[0].text, (*game.sides)[1].text};
  bare.options = game.options;
  choose(bare.options, settings, game.at);
  const bool varied = !std::ranges::equal(bare.options, game.generations.back().options, {},
                                          &Option::chosen, &Option::chosen);
  const auto readings = varied || !game.parent.empty() ? std::make_shared<Readings>() : nullptr;
  bare.readings = readings;
  build_board(bare);
  if (game.pieces.empty()) {
    throw Error(game.at, R"(the game needs a piece, such as `piece man shown as "x" and "o"`)");
  }

  // A game pays only for what its options use. Dropping one thing can leave another unused.
  Declarations kept = game.pieces;
  kept.push_back(&just_moved_declaration());
  kept.insert(kept.end(), game.states.begin(), game.states.end());
  try {
    for (;;) {
      Rules rules = bare;
      RulesBuilder builder(rules, kept);
      builder.build(evaluations);
      const Declarations needed = builder.needed(kept);
      if (needed == kept) {
        if (builder.can_overfill_piles()) ban_overfilling(rules);
        rules.readings = readings;
        weigh_evidence(rules);
        return rules;
      }
      kept = needed;
      bare.readings = nullptr;  // a later round reads nothing new
    }
  } catch (const TooLarge& excess) {
    throw LimitError(game.at, excess.cause);
  }
}

}  // namespace

Rules build_rules(const std::shared_ptr<const Description>& description, const Settings& settings,
                  const std::vector<std::string>& evaluations) {
  try {
    return rules_as_set(description, settings, evaluations);
  } catch (const Error&) {
    // A variant that does not fit its parent's correction keeps the rules that it was written for.
    const Settings earlier = uncorrected(description->options, settings);
    if (description->parent.empty() || earlier == settings) throw;
    return rules_as_set(description, earlier, evaluations);
  }
}

}  // namespace abax
