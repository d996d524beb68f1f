// Phrases that name a member of a list or set: `union`, `some`, `every`, `sum`, `each`, `prune`.
#include <algorithm>

#include "abax/grammar/elaborate/elaborator.hpp"

namespace abax {
namespace {

bool loops_for_each_member(const Expressions& core, Expr body) {
  bool loops = false;
  core.walk({body}, [&](Expr e) {
    const Node& node = core[e];
    const bool floods = node.op == Op::via && core[node.b].op == Op::repeat;
    loops |= core.reads(e, uses_bound) && (floods || node.op == Op::prune || node.op == Op::gather);
  });
  return loops;
}

// How often its innermost part may be worked out.
double rounds_of(const Expressions& core, Expr root) {
  std::map<Expr, double> rounds;
  core.walk({root}, [&](Expr e) {
    const Node& node = core[e];
    const double times = node.op == Op::gather ? static_cast<double>(core[node.a].high) : 1;
    rounds[e] = std::max<double>(
        {static_cast<double>(node.rounds), rounds[node.a], times * rounds[node.b], rounds[node.c]});
  });
  return rounds[root];
}

}  // namespace

Value Elaborator::pruned(const Syntax& phrase, const Context& context) {
  const Expr start = as(Type::cells, phrase[2], context).expr;
  Node node{.op = Op::bound,
            .sort = Sort::cells,
            .value = binders_++,
            .high = core[start].high,
            .uses = uses_bound};
  Context inside = context;
  inside.locals[phrase[1].text] = {Type::cells, core.leaf(node)};
  node.op = Op::prune;
  node.a = start;
  node.b = as(Type::cells, phrase[3], inside).expr;
  return {Type::cells, core.leaf(node)};
}

// The union of fixed sets, one for each cell that is in `members`: a path of plain offsets.
Expr Elaborator::mapped(Expr members, const std::vector<Value>& images) {
  const Board& board = rules.board;
  std::map<std::pair<int, int>, Direction> by_offset;
  std::size_t i = 0;
  for (const Cell cell : board.cells) {
    for (const Cell image : core.set_of(images[i++].expr)) {
      const std::pair offset(board.file_of(image) - board.file_of(cell),
                             board.rank_of(image) - board.rank_of(cell));
      by_offset.try_emplace(offset, board.size(), Cell::none).first->second[index_of(cell)] = image;
    }
  }
  std::vector<Expr> parts{core.cells({})};
  for (const auto& entry : by_offset) {
    parts.push_back(core.make(Op::via, members, core.step(entry.second)));
  }
  for (std::size_t k = 0; k + 1 < parts.size(); k += 2) {
    parts.push_back(core.make(Op::unite, parts[k], parts[k + 1]));
  }
  return parts.back();
}

// The sum of fixed weights over `members`: one count for each binary digit of the weights.
Expr Elaborator::weighed(Expr members, const std::vector<Value>& weights) {
  std::int64_t least = 0;
  for (const Value& weight : weights) least = std::min(least, core[weight.expr].value);
  const auto term = [&](std::int64_t weight, Expr cells) {
    const Expr count = core.make(Op::count, cells);
    return core.make(Op::multiply, count, core.number(weight));
  };
  Expr total = term(least, members);
  for (int digit = 0; digit < 62; ++digit) {
    CellSet with_digit;
    std::size_t i = 0;
    for (const Cell cell : rules.board.cells) {
      if (((core[weights[i++].expr].value - least) >> digit & 1) != 0) with_digit.insert(cell);
    }
    if (with_digit.empty()) continue;
    const Expr counted = core.make(Op::intersect, members, core.cells(with_digit));
    total = core.make(Op::add, total, term(std::int64_t{1} << digit, counted));
  }
  return total;
}

// What one member adds to the whole.
Value Elaborator::part_of(const Syntax& phrase, const Value& member, Context context) {
  const std::string& word = phrase[0].text;
  const Syntax& body = phrase[3];
  context.locals[phrase[1].text] = member;
  if (word == "sum" || word == "some")
    return as(word == "sum" ? Type::number : Type::truth, body, context);
  if (word != "each") return plain(value_of(body, context), body, context);
  const Expr wanted = as(Type::truth, body, context).expr;
  const Expr cells = coerced(member, Type::cells, phrase[2], context).expr;
  return {Type::cells, core.make(Op::choose, wanted, cells, core.cells({}))};
}

// A loop over the members. None where the body has to be written out for each, or is better so.
std::optional<Value> Elaborator::gathered(const Syntax& phrase, Expr members,
                                          const Context& context) {
  const std::string& word = phrase[0].text;
  constexpr std::int64_t most_written_out = 8;
  const bool is_fixed = core.is_constant(members);
  if (is_fixed && core[members].high <= most_written_out) return std::nullopt;
  Node node{.op = Op::bound,
            .sort = Sort::cells,
            .value = binders_++,
            .low = 1,
            .high = 1,
            .uses = uses_bound};
  const Expr cell = core.leaf(node);
  Value part;
  try {
    part = part_of(phrase, {Type::cell, cell}, context);
  } catch (const Error&) {
    // It may need a fixed cell, as `cell(rank(c), file(c))` does.
    return std::nullopt;
  }
  const bool truth = part.type == Type::truth, sum = word == "sum";
  if (!truth && !sum && !is_cells(part.type)) return std::nullopt;
  const Node body = core[part.expr];
  // Fixed weights and images have better forms.
  if (body.uses == 0 || (body.uses == uses_bound && !truth)) return std::nullopt;
  if (is_fixed && (body.uses == uses_bound || !loops_for_each_member(core, part.expr)))
    return std::nullopt;

  constexpr double most_rounds = 1e8;
  if (static_cast<double>(core[members].high) * rounds_of(core, part.expr) > most_rounds)
    fail<LimitError>(phrase,
                     "one within another, these loops pass the limit of 100,000,000 rounds");

  const auto complement = [&](Expr e) {
    if (word != "every") return e;
    return truth ? core.make(Op::negate, e) : core.make(Op::except, core.cells(core.board()), e);
  };
  node.op = Op::gather;
  node.sort = body.sort;
  node.a = members;
  node.b = complement(part.expr);
  node.c = cell;
  const auto for_all_members = [&](std::int64_t each) {
    return core[core.make(Op::multiply, core.number(core[members].high), core.number(each))].value;
  };
  node.low = sum ? for_all_members(std::min<std::int64_t>(body.low, 0)) : 0;
  node.high = for_all_members(std::max<std::int64_t>(core[node.b].high, 0));
  if (body.sort == Sort::cells) node.high = std::min<std::int64_t>(node.high, core.board().size());
  const Expr whole = complement(core.leaf(node));
  if (word == "each") return Value{Type::cells, core.make(Op::intersect, members, whole)};
  return Value{truth || sum ? part.type : Type::cells, whole};
}

Value Elaborator::binder(const Syntax& phrase, const Context& context) {
  const std::string& word = phrase[0].text;
  if (word == "prune") return pruned(phrase, context);
  const Syntax& body = phrase[3];

  Value domain = value_of(phrase[2], context);
  if (domain.type == Type::word) domain = plain(domain, phrase[2], context);
  if (domain.type == Type::dir) domain = coerced(domain, Type::list, phrase[2], context);
  Expr changing = Expr::none;
  if (domain.type != Type::list) {
    const Expr set = coerced(domain, Type::cells, phrase[2], context).expr;
    if (const auto loop = gathered(phrase, set, context)) return *loop;
    // Else a set that play changes stands for the whole board, each cell counting while a member.
    if (!core.is_constant(set)) changing = set;
    for (const Cell cell : CellSet(changing == set ? core.board() : core.set_of(set))) {
      domain.items.push_back({Type::cell, core.cells(CellSet(cell))});
    }
  }

  const Expr none = core.cells({});
  std::vector<Value> parts;
  parts.reserve(domain.items.size());
  for (const Value& member : domain.items) parts.push_back(part_of(phrase, member, context));

  const auto neutral = [&](Type type) -> Value {
    if (type == Type::number) return {type, core.number(0)};
    if (type == Type::truth) return {type, core.truth(word == "every")};
    if (is_path(type)) return {Type::path, core.make(Op::onto, none)};
    return {Type::cells, word == "every" ? core.cells(core.board()) : none};
  };
  if (parts.empty()) {
    // A tree has a body even so, since the set may be no more than a sample.
    if (growing_ != nullptr && domain.type != Type::list)
      part_of(phrase, {Type::cell, core.cells(core.board().first())}, context);
    const bool truth = word == "some" || word == "every";
    return neutral(word == "sum" ? Type::number : truth ? Type::truth : Type::cells);
  }
  if (changing != Expr::none) {
    const Value nothing = neutral(parts[0].type);
    const bool is_fixed = std::ranges::all_of(parts, [&](const Value& part) {
      return core.is_constant(part.expr) && neutral(part.type).type == nothing.type;
    });
    if (is_fixed && word == "sum") return {Type::number, weighed(changing, parts)};
    if (is_fixed && nothing.type == Type::cells && word != "every") {
      return {Type::cells, mapped(changing, parts)};
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const Expr member =
          core.make(Op::any, core.make(Op::intersect, domain.items[i].expr, changing));
      const Expr part = coerced(parts[i], nothing.type, body, context).expr;
      parts[i] = {nothing.type, core.make(Op::choose, member, part, nothing.expr)};
    }
  }
  const Op op = word == "sum" ? Op::add : word == "every" ? Op::intersect : Op::unite;
  return all_joined(op, parts, body, context);
}

}  // namespace abax
