#include "abax/grammar/elaborate/setup_builder.hpp"

#include <fmt/format.h>

#include "abax/grammar/notation.hpp"

namespace abax {
namespace {

void lay(Rules& rules, const Elaborator& words, const Syntax& line, Cell cell, Piece piece) {
  Piece& there = rules.start.pieces[index_of(cell)];
  if (there.present() && there != piece) {
    words.fail_settings(line, "", "the set-up puts two pieces on " + rules.board.name_of(cell));
  }
  there = piece;
}

void pile_up(Rules& rules, const Elaborator& words, const Syntax& line, Cell cell, Player side,
             std::int64_t count) {
  Piece& there = rules.start.pieces[index_of(cell)];
  if (there.count_of(rules.piece(0, side).owner) + count > rules.pile_room) {
    words.fail_settings(line, "",
                        fmt::format("the pile on {} passes its limit of {}",
                                    rules.board.name_of(cell), rules.pile_room));
  }
  there = rules.added(there, 0, side, count);
}

bool lay_diagram(Rules& rules, Elaborator& words, const Syntax& line) {
  const Syntax* when = line.find(Tag::when);
  const Context context = words.context_of_mover();
  if (when && rules.expressions.is_false(words.constant(Type::truth, (*when)[0], context))) {
    return false;
  }
  std::vector<Piece> pieces;
  // A piece on a point that the options leave out goes with its point.
  const CellSet present = rules.board.cells;
  rules.board.cells |= rules.board.left_out;
  try {
    pieces = read_board(rules, line.operand(0).text);
    rules.board.cells = present;
  } catch (const Error& fault) {
    throw Error(line.operand(0).at, fault.cause());
  }
  for (const Cell cell : rules.board.cells) {
    if (pieces[index_of(cell)].present()) lay(rules, words, line, cell, pieces[index_of(cell)]);
  }
  return true;
}

// A line of the set-up runs once for each side, and reads nothing that play can change.
bool run_for_each_side(Rules& rules, Elaborator& words, EffectBuilder& builder,
                       const Syntax& line) {
  Expressions& core = rules.expressions;
  std::vector<Effect> effects;
  for (const Player side : {Player::first, Player::second}) {
    Context context{core.player(side)};
    builder.add(line, context, {&effects, nullptr, ~unsigned{uses_bound}, "in the set-up", 0, 0});
  }
  for (const Effect& effect : effects) {
    if (effect.kind != Effect::Kind::put && effect.kind != Effect::Kind::assign) {
      words.fail(line, "the set-up can only `put` pieces, `set` state and `require` conditions");
    }
    if (!core.is_constant(effect.value) || !core.is_constant(effect.guard) ||
        !core.is_constant(effect.player) || !core.is_constant(effect.amount)) {
      words.fail(line, "`prune` cannot be used in the set-up");
    }
    const auto side = static_cast<Player>(core[effect.player].value);
    if (effect.kind == Effect::Kind::put) {
      for (const Cell cell : core.set_of(effect.value)) {
        if (rules.pile_room > 0) {
          pile_up(rules, words, line, cell, side, core[effect.amount].value);
        } else {
          lay(rules, words, line, cell, rules.piece(effect.target, side));
        }
      }
    } else if (rules.variables[effect.target].holds_cells()) {
      rules.start.variables[effect.target][index_of(side)].cells = core.set_of(effect.value);
    } else {
      rules.start.variables[effect.target][index_of(side)].number = core[effect.value].value;
    }
  }
  return !effects.empty();
}

// So that a refusal names every option that the line reads, and no other.
void track_options(Elaborator& words) {
  words.options_read.clear();
  words.forget_results();
}

}  // namespace

void build_setup(Rules& rules, Elaborator& words, EffectBuilder& effects) {
  rules.start = rules.blank_position();
  for (const Syntax* requirement : rules.description->requirements) {
    track_options(words);
    words.reader = nullptr;
    run_for_each_side(rules, words, effects, *requirement);
  }
  for (const Syntax* setup : rules.description->setups) {
    track_options(words);
    const Syntax& line = setup->parts.back();
    const std::string name = setup->label();
    words.reader = &line;
    Clause& clause =
        rules.clauses[add_clause(rules, line, Clause::Kind::setup, name.empty() ? "setup" : name)];
    clause.listed = true;
    clause.active = line.tag == Tag::diagram ? lay_diagram(rules, words, line)
                                             : run_for_each_side(rules, words, effects, line);
  }
}

}  // namespace abax
