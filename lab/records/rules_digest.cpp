// A field that is added to `Rules` is written here under a name, and only where it is in use.
#include "abax/lab/records/rules_digest.hpp"

#include <fmt/format.h>

#include <map>
#include <type_traits>

#include "abax/base/digest.hpp"
#include "abax/grammar/rules/operations.hpp"

namespace abax {
namespace {

class Outline {
 public:
  explicit Outline(const Rules& rules) : core_(rules.expressions), clauses_(rules.clauses) {
    const Board& board = rules.board;
    put("board", board.width, board.height, board.cells, board.axes);
    for (const Cell cell : board.cells) put(board.name_of(cell));
    put("pieces", rules.kinds, "state", rules.variables, rules.just_moved);
    put("start", rules.start.pieces, rules.start.variables, rules.start.turn.packed());
    put("stages", rules.phases, rules.main_phase(), rules.stages, "reasons", rules.reasons);
    if (rules.repetition) put("repetition", rules.repetition->layout, rules.repetition->values);
    if (rules.pile_room > 0) put("piles", rules.pile_room);
  }

  template <class... Values>
  void put(const Values&... values) {
    (write(values), ...);
  }
  std::string digest() const { return abax::digest(text_); }

 private:
  template <class Value>
  void write(const Value& value) {
    if constexpr (std::is_convertible_v<Value, std::string_view>) {
      fmt::format_to(std::back_inserter(text_), "{}:{} ", std::string_view(value).size(), value);
    } else if constexpr (std::is_scalar_v<Value>) {
      text_ += fmt::format_int(static_cast<std::int64_t>(value)).c_str();
      text_ += ' ';
    } else {
      text_ += '[';
      for (const auto& item : value) write(item);
      text_ += ']';
    }
  }
  template <class Value>
  void write(const std::optional<Value>& value) {
    value ? write(*value) : write("none");
  }

  void write(Cell cell) { cell == Cell::none ? write(-1) : write(index_of(cell)); }
  void write(const PieceKind& kind) { put(kind.owner, kind.letters); }
  void write(const Variable& it) { put(it.kind, it.each_side, it.low, it.high); }
  void write(Piece piece) {
    piece.present() ? put(piece.kind, piece.owner) : put(-1);
    if (piece.is_pile()) put("pile", piece.pile);
  }
  void write(const Throw& one) { put(one.move.shown(), one.weight, one.dice); }
  void write(const Stored& stored) { put(stored.number, stored.cells); }
  // Bans against overfilling a pile follow from the rest.
  template <class Part>
  bool is_implied(const Part& part) const {
    return clauses_[part.clause].kind == "piece";
  }
  void write(const Ban& ban) {
    if (!is_implied(ban)) put(ban.condition);
  }
  void write(const Ending& ending) { put(ending.condition, ending.winner, ending.reason); }
  void write(const NamedEvaluation& evaluation) { put(evaluation.name, evaluation.value); }
  void write(const Effect& effect) {
    if (is_implied(effect)) return;
    put(effect.kind, effect.guard, effect.value, effect.player,
        effect.kind == Effect::Kind::let ? local(effect.target) : effect.target);
    if (effect.amount != Expr::none) put("amount", effect.amount);
  }
  void write(const MoveRule& rule) {
    put(rule.kind, rule.tier, rule.guard, rule.cells, rule.path, rule.piece, rule.bans,
        rule.effects);
    if (rule.die) put("die", *rule.die);
  }
  void write(const Stage& stage) {
    put(stage.before, stage.moves, stage.after, stage.until, stage.opener, stage.endings);
    if (!stage.throws.empty()) put("throws", stage.throws);
  }

  // In full the first time, and afterwards by the order in which it was met.
  void write(Expr e) {
    if (e == Expr::none) return write("none");
    if (core_[e].op == Op::captures) return write(core_[e].a);  // as stored digests have it
    const auto [known, fresh] = met_.emplace(e, met_.size());
    if (!fresh) return write(known->second);
    const Node& node = core_[e];
    put(name_of(node.op), node.sort, node.a, node.b, node.c);
    if (node.op == Op::step) return write(core_.direction_of(e));
    if (node.op == Op::constant && node.sort == Sort::cells) return write(core_.set_of(e));
    node.op == Op::local ? write(local(node.value)) : write(node.value);
  }

  std::size_t local(std::size_t number) {
    return locals_.emplace(number, locals_.size()).first->second;
  }

  const Expressions& core_;
  const std::vector<Clause>& clauses_;
  std::map<Expr, std::size_t> met_;
  std::map<std::size_t, std::size_t> locals_;
  std::string text_;
};

}  // namespace

std::string rules_digest(const Rules& rules) {
  if (rules.evaluations.size() <= 1) return Outline(rules).digest();  // every game has `material`
  Settings settings;
  for (const Option& option : rules.options) settings[option.name] = option.chosen;
  return Outline(build_rules(rules.description, settings)).digest();
}

std::string rules_and_evaluations_digest(const Rules& rules) {
  Outline outline(rules);
  outline.put("evaluations", rules.evaluations);
  return outline.digest();
}

}  // namespace abax
