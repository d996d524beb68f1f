#include "abax/compiler/backends/wasm/printer.hpp"

#include <algorithm>
#include <span>
#include <stdexcept>

#include "abax/base/diagnostic.hpp"
#include "abax/compiler/backends/wasm/encoding.hpp"
#include "abax/compiler/backends/wasm/locals.hpp"
#include "abax/compiler/runtime/word.hpp"

namespace abax::compiler::wasm {
namespace {

using ir::Op;

constexpr auto imports = static_cast<std::size_t>(Import::count);
constexpr std::size_t state = 0, list = 1, past = 2, most_locals = 50'000;
constexpr std::size_t word_alignment = 3, word_size = 8;

std::size_t words_of(const ir::Function& function) {
  return std::max(fewest_words, function.parameters);
}

// Tables, and room for the values among which an instruction picks. No function calls itself, so
// each instruction can have room of its own.
class Data {
 public:
  Data(const ir::Module& module, std::vector<std::uint64_t>& words) : words_(words) {
    std::size_t most = 0;
    for (const ir::Table& table : module.tables) most += table.size();
    for (const ir::Function& function : module.functions) {
      for (const ir::Instruction& one : function.code)
        most += one.op == Op::pick || one.op == Op::each_bit ? one.operands.size() : 0;
    }
    words_.reserve(most);
    for (const ir::Table& table : module.tables) tables.push_back(add(table));
  }

  // Returns their address.
  std::size_t add(const ir::Table& more) {
    const auto address = reinterpret_cast<std::uintptr_t>(words_.data() + words_.size());
    words_.insert(words_.end(), more.begin(), more.end());
    return address;
  }

  std::vector<std::size_t> tables;

 private:
  std::vector<std::uint64_t>& words_;
};

class BodyPrinter {
 public:
  BodyPrinter(const ir::Module& module, const ir::Function& function, Data& data)
      : module_(module),
        function_(function),
        data_(data),
        locals_(locals_of(function, addresses, addresses + words_of(function))),
        spare_(locals_.end) {}

  std::string body() {
    if (function_.width == ir::Width::one_game) {
      for (const ir::Instruction& instruction : function_.code) print(instruction);
    }
    constant(0) << Code::end;
    if (locals_.end > most_locals) throw Error("this kernel is too large for a browser to compile");
    Bytes declared;
    declared << 1 << locals_.end - addresses - words_of(function_) << Code::word_type;
    return declared.text + out_.text;
  }

 private:
  struct Block {
    Op op;
    std::size_t depth;     // the labels that are open outside it
    std::size_t spare;     // its first local, if it has any
    std::size_t rest = 0;  // the local for the bits that `each_bit` has yet to visit
  };

  Bytes& constant(std::uint64_t bits) {
    return out_.constant(Code::constant, static_cast<std::int64_t>(bits));
  }
  Bytes& get(std::size_t local) { return out_ << Code::get << local; }
  std::size_t local_of(ir::Value value) const {
    return locals_.of_value[static_cast<std::size_t>(value)];
  }
  Bytes& push(ir::Value value) {
    const auto& bits = function_[value].constant;
    return bits ? constant(*bits) : get(local_of(value));
  }
  Bytes& access(Code code, std::size_t offset) { return out_ << code << word_alignment << offset; }
  // Turns the index on the stack into an offset in bytes.
  Bytes& scale() {
    return (out_ << Code::narrow).constant(Code::constant32, word_alignment) << Code::shift_left32;
  }
  // `test` leaves a truth on the stack.
  template <class Test>
  void mask(const Test& test) {
    constant(0);
    test();
    out_ << Code::widen << Code::subtract;
  }
  void low_half(ir::Value value) { push(value) << Code::narrow << Code::widen; }

  // Puts the values side by side in memory, and returns their address.
  std::size_t lay_out(std::span<const ir::Value> values) {
    ir::Table fixed;
    fixed.reserve(values.size());
    for (const ir::Value value : values) fixed.push_back(function_[value].constant.value_or(0));
    const std::size_t address = data_.add(fixed);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (function_[values[i]].constant) continue;
      out_.constant(Code::constant32, 0);
      push(values[i]);
      access(Code::store, address + word_size * i);
    }
    return address;
  }

  void print(const ir::Instruction& instruction) {
    if (about(instruction.op).role == ir::Role::block) return open(instruction);
    compute(instruction);
    if (instruction.result != ir::Value::none)
      out_ << Code::set << local_of(instruction.result);
    else if (about(instruction.op).yields != ir::Yields::nothing)
      out_ << Code::drop;
  }

  // Leaves any result on the stack.
  void compute(const ir::Instruction& instruction) {
    const ir::Values& x = instruction.operands;
    const std::int64_t n = instruction.immediate;
    const auto plain = [&](Code code) {
      for (const ir::Value operand : x) push(operand);
      out_ << code;
    };
    const auto imported = [&](Import function) {
      push(x.front());
      push(x.back()) << Code::call << static_cast<std::size_t>(function);
    };
    // The top bits of a word, moved down by the zeros that lead the operand.
    const auto from_highest = [&](std::uint64_t bits, Code combine) {
      push(x[0]);
      constant(bits);
      push(x[0]);
      constant(1) << Code::bit_or << Code::leading_zeros << Code::shift_right << combine;
    };
    const auto by_order = [&](ir::Value if_less, ir::Value otherwise) {
      push(if_less);
      push(otherwise);
      plain(Code::less);
      out_ << Code::select;
    };
    switch (instruction.op) {
      case Op::bit_and: return plain(Code::bit_and);
      case Op::bit_or: return plain(Code::bit_or);
      case Op::bit_xor: return plain(Code::bit_xor);
      case Op::and_not:
        push(x[0]);
        push(x[1]);
        constant(~0ULL) << Code::bit_xor << Code::bit_and;
        return;
      case Op::shift:
        push(x[0]);
        constant(std::abs(n)) << (n > 0 ? Code::shift_left : Code::shift_right);
        return;
      case Op::shift_left: return plain(Code::shift_left);
      case Op::shift_right: return plain(Code::shift_right);
      case Op::rotate_right: return plain(Code::rotate_right);
      case Op::count: return plain(Code::count);
      case Op::first_index: return plain(Code::trailing_zeros);
      case Op::highest: return from_highest(1ULL << 63, Code::bit_and);
      case Op::nth_bit: return imported(Import::nth_bit);
      case Op::spread_down: return from_highest(~0ULL >> 1, Code::bit_or);
      case Op::add: return plain(Code::add);
      case Op::subtract: return plain(Code::subtract);
      case Op::multiply: return plain(Code::multiply);
      case Op::divide: return plain(Code::divide);
      case Op::times_low:
        low_half(x[0]);
        low_half(x[1]);
        out_ << Code::multiply;
        return;
      case Op::small_quotient:
        push(x[0]) << Code::narrow;
        push(x[1]) << Code::narrow << Code::divide32 << Code::widen;
        return;
      case Op::least: return by_order(x[0], x[1]);
      case Op::greatest: return by_order(x[1], x[0]);
      case Op::nonzero: return mask([&] { push(x[0]) << Code::is_zero << Code::is_zero32; });
      case Op::equal: return mask([&] { plain(Code::equal); });
      case Op::less: return mask([&] { plain(Code::less); });
      case Op::select:
        push(x[1]);
        push(x[2]);
        push(x[0]) << Code::narrow << Code::select;
        return;
      case Op::pick:
      case Op::look_up: {
        const std::size_t address =
            instruction.op == Op::pick ? lay_out(std::span(x).subspan(1)) : data_.tables[n];
        push(x[0]);
        scale();
        access(Code::load, address);
        return;
      }
      case Op::scrambled: return imported(Import::scrambled);
      case Op::advanced:
        low_half(x[0]);
        constant(multiplier) << Code::multiply;
        push(x[0]);
        constant(32) << Code::shift_right << Code::add;
        return;
      case Op::biased: return imported(Import::biased);

      case Op::load:
        get(state);
        access(Code::load, word_size * n);
        return;
      case Op::store:
        get(state);
        push(x[0]);
        access(Code::store, word_size * n);
        return;
      case Op::has_list: return mask([&] { get(list) << Code::is_zero32 << Code::is_zero32; });
      case Op::list_move:
        get(list);
        push(x[0]);
        scale() << Code::add32;
        push(x[1]);
        access(Code::store, 0);
        return;
      case Op::times_seen:
        push(x[0]);
        get(past) << Code::widen << Code::call << static_cast<std::size_t>(Import::times_seen);
        return;

      case Op::variable: push(x[0]); return;
      case Op::assign: push(x[1]) << Code::set << local_of(x[0]); return;
      case Op::call:
        for (const std::size_t address : {state, list, past}) get(address);
        for (std::size_t i = 0; i < words_of(module_.functions[n]); ++i)
          i < x.size() ? push(x[i]) : constant(0);
        out_ << Code::call << imports + n;
        return;
      case Op::give: (x.empty() ? constant(0) : push(x[0])) << Code::give; return;
      case Op::go_on_if:
        push(x[0]) << Code::is_zero << Code::branch_if << depth_ - innermost(Op::loop).depth - 1;
        return;
      case Op::which_set: get(innermost(Op::each_bit).spare); return;
      case Op::end: return end();

      case Op::when:
      case Op::rarely:
      case Op::loop:
      case Op::each_bit:
      case Op::imagine:
      case Op::hold:
      case Op::each_vector:
      case Op::keep:
      case Op::kept:
      case Op::ask_index:
      case Op::find_indices:
      case Op::found_index:
      case Op::flag: throw std::logic_error("WebAssembly plays one game at a time");
    }
  }

  const Block& innermost(Op op) const {
    return *std::ranges::find(blocks_.rbegin(), blocks_.rend(), op, &Block::op);
  }
  void label(Code kind) {
    out_ << kind << Code::no_result;
    ++depth_;
  }
  std::size_t borrow(std::size_t count) {
    locals_.end = std::max(locals_.end, spare_ += count);
    return spare_ - count;
  }

  void open(const ir::Instruction& instruction) {
    const ir::Values& x = instruction.operands;
    Block& block = blocks_.emplace_back(Block{instruction.op, depth_, spare_});
    if (block.op == Op::when || block.op == Op::rarely) {
      push(x[0]) << Code::narrow;
      label(Code::when);
    } else if (block.op == Op::loop) {
      label(Code::block);
      label(Code::loop);
    } else if (block.op == Op::each_bit) {
      open_bits(x, borrow(1), block.rest = local_of(instruction.result));
    } else if (block.op == Op::imagine) {
      for (std::size_t i = 0; i < module_.shape.words; ++i) {
        get(state);
        access(Code::load, word_size * i) << Code::set << borrow(1);
      }
    }
  }

  // One loop, which takes up the next set whenever the last has no bit left.
  void open_bits(const ir::Values& sets, std::size_t set, std::size_t rest) {
    const std::size_t address = lay_out(sets);
    constant(~0ULL) << Code::set << set;
    constant(0) << Code::set << rest;
    label(Code::block);
    label(Code::loop);
    get(rest) << Code::is_zero << Code::when << Code::no_result;
    get(set);
    constant(1) << Code::add << Code::tee << set;
    constant(sets.size()) << Code::equal << Code::branch_if << 2;
    get(set);
    scale();
    access(Code::load, address) << Code::tee << rest << Code::is_zero << Code::branch_if << 1;
    out_ << Code::end;
  }

  void end() {
    const Block block = blocks_.back();
    blocks_.pop_back();
    for (std::size_t i = 0; block.op == Op::imagine && i < module_.shape.words; ++i) {
      get(state);
      get(block.spare + i);
      access(Code::store, word_size * i);
    }
    if (block.op == Op::each_bit) {
      get(block.rest);
      get(block.rest);
      constant(1) << Code::subtract << Code::bit_and << Code::set << block.rest;
    }
    if (block.op == Op::each_bit || block.op == Op::loop) out_ << Code::branch << 0;
    for (; depth_ > block.depth; --depth_) out_ << Code::end;
    spare_ = block.spare;
  }

  const ir::Module& module_;
  const ir::Function& function_;
  Data& data_;
  Locals locals_;
  std::size_t spare_, depth_ = 0;
  std::vector<Block> blocks_;
  Bytes out_;
};

// Type 0 is that of an import. The rest have the addresses, and one more word each.
Bytes types_of(const ir::Module& module) {
  std::size_t most = 0;
  for (const ir::Function& function : module.functions) most = std::max(most, words_of(function));
  Bytes types;
  types << most + 1;
  for (std::size_t type = 0; type <= most; ++type) {
    const std::size_t own = type == 0 ? 0 : addresses, words = type == 0 ? 2 : type;
    types << Code::function << own + words;
    for (std::size_t i = 0; i < own + words; ++i)
      types << (i < own ? Code::address_type : Code::word_type);
    types << 1 << Code::word_type;
  }
  return types;
}

Bytes import_section() {
  constexpr std::size_t function = 0, memory = 2, no_maximum = 0;
  const std::string host = "host";
  Bytes section;
  section << imports + 1 << host << std::string("memory") << memory << no_maximum << 0;
  for (std::size_t i = 0; i < imports; ++i) section << host << std::to_string(i) << function << 0;
  return section;
}

}  // namespace

Printed print(const ir::Module& module) {
  const auto& [moves, play, open, settle, resume, outcome, evaluate, repetition_key, play_on, roll,
               score, ceiling, key_sweep, move_sets, illegal, may_be_over] = module.entries;
  Printed printed{.exports = {moves, play, open, settle, resume, outcome, evaluate, repetition_key,
                              play_on, roll, score, ceiling, move_sets, illegal, may_be_over}};
  Data data(module, printed.data);
  Bytes functions, exports, code;
  functions << module.functions.size();
  code << module.functions.size();
  for (const ir::Function& function : module.functions) {
    functions << words_of(function);
    code << BodyPrinter(module, function, data).body();
  }
  exports << printed.exports.size();
  for (std::size_t i = 0; i < printed.exports.size(); ++i)
    exports << std::to_string(i) << 0 << imports + printed.exports[i];
  Bytes whole{std::string("\0asm\1\0\0\0", 8)};
  whole << 1 << types_of(module).text << 2 << import_section().text << 3 << functions.text << 7
        << exports.text << 10 << code.text;
  printed.bytes = std::move(whole.text);
  return printed;
}

}  // namespace abax::compiler::wasm
