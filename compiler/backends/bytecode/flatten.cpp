#include <algorithm>
#include <stdexcept>

#include "abax/compiler/backends/bytecode/listing.hpp"
#include "abax/compiler/runtime/abi.hpp"

namespace abax::compiler::bytecode {
namespace {

using ir::Op;
using Names = std::vector<Name>;

class Flattener {
 public:
  Flattener(const ir::Module& module, const ir::Function& function)
      : module_(module), function_(function) {
    for (const ir::Definition& value : function.values) {
      const std::size_t index = listing_.places.size();
      add_place(index < function.parameters ? Place{Place::Kind::parameter, index}
                : value.constant            ? Place{Place::Kind::constant, *value.constant}
                : value.variable            ? Place{Place::Kind::variable}
                                            : Place{});
    }
    first_word_ = listing_.places.size();
    for (std::size_t i = 0; i <= module.shape.words + kernel::dice_generator; ++i)
      add_place({Place::Kind::state, i});
    zero_ = constant(0);
  }

  Listing run() {
    for (const ir::Instruction& instruction : function_.code) add(instruction);
    if (function_.result == ir::Type::none) other(Code::give, no_name, {zero_});
    return std::move(listing_);
  }

 private:
  struct Block {
    Op op;
    std::size_t top, exit;  // labels
    Name set = no_name;     // of `each_bit`
  };

  Name add_place(const Place& place) {
    listing_.places.push_back(place);
    return listing_.places.size() - 1;
  }
  Name constant(std::uint64_t bits) { return add_place({Place::Kind::constant, bits}); }

  void step(Step only, Name result, Name a, Name b) {
    listing_.lines.push_back({.chain = {only}, .result = result, .operands = {a, b}});
  }
  void copy(Name to, Name from) { step(Step::copy, to, from, zero_); }
  void other(Code code, Name result, const Names& operands, std::size_t number = 0) {
    listing_.lines.push_back({FlatOp::Kind::other, {}, code, result, operands, number});
  }
  void mark(FlatOp::Kind kind, std::size_t number) {
    listing_.lines.push_back(
        {.kind = kind, .number = number, .changes_state = kind == FlatOp::Kind::restore_state});
  }

  Block& open(Op op) {
    listing_.labels += 2;
    return blocks_.emplace_back(Block{op, listing_.labels - 2, listing_.labels - 1});
  }
  const Block& innermost(Op op) const {
    return *std::ranges::find(blocks_.rbegin(), blocks_.rend(), op, &Block::op);
  }

  void add(const ir::Instruction& instruction) {
    Names x;
    x.reserve(instruction.operands.size());
    for (const ir::Value operand : instruction.operands) x.push_back(static_cast<Name>(operand));
    const auto result = static_cast<Name>(instruction.result);
    const std::int64_t n = instruction.immediate;
    const auto unary = [&](Step only) { step(only, result, x[0], zero_); };
    const auto binary = [&](Step only) { step(only, result, x[0], x[1]); };
    switch (instruction.op) {
      case Op::bit_and: return binary(Step::bit_and);
      case Op::bit_or: return binary(Step::bit_or);
      case Op::bit_xor: return binary(Step::bit_xor);
      case Op::and_not: return binary(Step::and_not);
      case Op::shift:
        return step(n > 0 ? Step::shift_left : Step::shift_right, result, x[0],
                    constant(std::abs(n)));
      case Op::shift_left: return binary(Step::shift_left);
      case Op::shift_right: return binary(Step::shift_right);
      case Op::rotate_right: return binary(Step::rotate_right);
      case Op::count: return unary(Step::count);
      case Op::first_index: return unary(Step::first_index);
      case Op::highest: return unary(Step::highest);
      case Op::nth_bit: return binary(Step::nth_bit);
      case Op::spread_down: return unary(Step::spread_down);
      case Op::add: return binary(Step::add);
      case Op::subtract: return binary(Step::subtract);
      case Op::multiply: return binary(Step::multiply);
      case Op::divide: return binary(Step::divide);
      case Op::times_low: return binary(Step::times_low);
      case Op::small_quotient: return binary(Step::small_quotient);
      case Op::least: return binary(Step::least);
      case Op::greatest: return binary(Step::greatest);
      case Op::nonzero: return unary(Step::nonzero);
      case Op::equal: return binary(Step::equal);
      case Op::less: return binary(Step::less);
      case Op::select: return add_select(result, x);
      case Op::pick: return other(Code::pick, result, x);
      case Op::look_up: return other(Code::look_up, result, x, n);
      case Op::scrambled: return unary(Step::scrambled);
      case Op::advanced: return unary(Step::advanced);
      case Op::biased: return binary(Step::biased);

      case Op::load: return copy(result, first_word_ + n);
      case Op::store: return copy(first_word_ + n, x[0]);
      case Op::has_list: return other(Code::has_list, result, x);
      case Op::list_move: return other(Code::list_move, result, x);
      case Op::times_seen: return other(Code::times_seen, result, x);

      case Op::variable: return copy(result, x[0]);
      case Op::assign: return copy(x[0], x[1]);
      case Op::call:
        other(Code::call, result != no_name ? result : add_place({}), x, n);
        listing_.lines.back().changes_state = module_.functions[n].access != ir::Access::reads;
        return;
      case Op::give: return add_give(x.empty() ? zero_ : x[0]);
      case Op::when:
      case Op::rarely: return other(Code::jump_if_zero, no_name, x, open(Op::when).exit);
      case Op::loop: return mark(FlatOp::Kind::label, open(Op::loop).top);
      case Op::go_on_if: return other(Code::jump_if_zero, no_name, x, innermost(Op::loop).exit);
      case Op::each_bit: return open_bits(result, x);
      case Op::which_set: return copy(result, innermost(Op::each_bit).set);
      case Op::imagine: return mark(FlatOp::Kind::save_state, open(Op::imagine).top);
      case Op::hold: open(Op::hold); return;
      case Op::end: return end();

      case Op::each_vector:
      case Op::keep:
      case Op::kept:
      case Op::ask_index:
      case Op::find_indices:
      case Op::found_index:
      case Op::flag: throw std::logic_error("bytecode plays one game at a time");
    }
  }

  // A choice with zero is a step, which can join a chain.
  void add_select(Name result, const Names& x) {
    const auto is_zero = [this](Name name) {
      return listing_.places[name].kind == Place::Kind::constant &&
             listing_.places[name].number == 0;
    };
    if (is_zero(x[2])) return step(Step::bit_and, result, x[1], x[0]);
    if (is_zero(x[1])) return step(Step::and_not, result, x[2], x[0]);
    other(Code::select, result, x);
  }

  void add_give(Name value) {
    std::vector<FlatOp>& lines = listing_.lines;
    if (lines.empty() || !lines.back().is(Code::call) || lines.back().result != value) {
      return other(Code::give, no_name, {value});
    }
    lines.back().kind = FlatOp::Kind::tail_call;
    lines.back().result = no_name;
  }

  void open_bits(Name rest, Names sets) {
    Block& block = open(Op::each_bit);
    block.set = add_place({Place::Kind::variable});
    listing_.places[rest].kind = Place::Kind::variable;
    copy(block.set, constant(~0ULL));
    copy(rest, zero_);
    mark(FlatOp::Kind::label, block.top);
    sets.insert(sets.begin(), {block.set, rest});
    other(Code::next_bit, rest, sets, block.exit);
  }

  void end() {
    const Block block = blocks_.back();
    blocks_.pop_back();
    if (block.op == Op::hold) return;
    if (block.op == Op::imagine) return mark(FlatOp::Kind::restore_state, block.top);
    if (block.op != Op::when) other(Code::jump, no_name, {}, block.top);
    mark(FlatOp::Kind::label, block.exit);
  }

  const ir::Module& module_;
  const ir::Function& function_;
  Listing listing_;
  Name first_word_ = 0, zero_ = 0;
  std::vector<Block> blocks_;
};

}  // namespace

Listing flattened(const ir::Module& module, const ir::Function& function) {
  return Flattener(module, function).run();
}

}  // namespace abax::compiler::bytecode
