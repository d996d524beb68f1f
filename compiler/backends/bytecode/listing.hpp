// A function on its way from the IR to bytecode: flat, with labels, and with any number of
// registers.
#pragma once

#include <optional>
#include <vector>

#include "abax/compiler/backends/bytecode/image.hpp"

namespace abax::compiler::bytecode {

// An index into a listing's `places`.
using Name = std::uint32_t;
constexpr Name no_name = ~Name{0};

struct Place {
  enum class Kind : std::uint8_t { value, variable, constant, state, parameter };

  Kind kind = Kind::value;   // a value is set once
  std::uint64_t number = 0;  // a constant's bits, or which word or parameter
};

struct FlatOp {
  enum class Kind : std::uint8_t {
    chain,
    other,  // the instruction `code`
    label,
    tail_call,
    save_state,
    restore_state,
    removed,
  };

  Kind kind = Kind::chain;
  Chain chain = {};
  Code code = Code::first_chain;
  Name result = no_name;
  std::vector<Name> operands = {};  // a chain has one for each step, and one to start from
  std::size_t number = 0;           // a label, a function, a table or a saved state
  bool changes_state = false;       // other than through its result

  bool is(Code wanted) const { return kind == Kind::other && code == wanted; }
  bool is(Step only) const { return kind == Kind::chain && chain == Chain{only}; }
  bool jumps() const {
    return is(Code::jump) || is(Code::jump_if_zero) || is(Code::jump_if_nonzero) ||
           is(Code::next_bit);
  }
  // Whether control may come or go here, or registers change unseen.
  bool is_boundary() const {
    return jumps() || is(Code::call) || is(Code::give) ||
           (kind != Kind::chain && kind != Kind::other && kind != Kind::removed);
  }
};

struct Listing {
  std::vector<Place> places;
  std::vector<FlatOp> lines;
  std::size_t labels = 0;
};

// Turns blocks into jumps.
Listing flattened(const ir::Module& module, const ir::Function& function);

// By name, the last line at which it is needed. A loop needs to its end what was set before it.
std::vector<std::size_t> last_needs(const Listing& listing);

// Lessens the number of lines: drops copies, and joins steps into chains.
void fuse(Listing& listing);

// The instruction for a chain, if the machine has one.
std::optional<Code> code_of(const Chain& chain);

}  // namespace abax::compiler::bytecode
