#include "abax/compiler/backends/bytecode/assemble.hpp"

#include <algorithm>
#include <map>
#include <queue>
#include <stdexcept>
#include <unordered_map>

#include "abax/compiler/backends/bytecode/listing.hpp"
#include "abax/compiler/runtime/abi.hpp"

namespace abax::compiler::bytecode {
namespace {

constexpr Register unplaced = ~Register{0};

class Assembler {
 public:
  explicit Assembler(const ir::Module& module) : module_(module) {
    reserved(module.shape.words + kernel::dice_generator + 1);
    for (const auto& table : module.tables) {
      tables_.push_back(image_.registers.size());
      image_.registers.insert(image_.registers.end(), table.begin(), table.end());
    }
  }

  Image run() {
    for (const ir::Function& function : module_.functions) {
      image_.functions.push_back(
          {static_cast<std::uint32_t>(image_.code.size()), reserved(function.parameters)});
      depths_.push_back(0);
      if (function.width == ir::Width::lanes) continue;
      Listing listing = flattened(module_, function);
      fuse(listing);
      allocate(listing);
      encode(listing);
    }
    if (std::ranges::max(depths_) > deepest_calls) throw std::logic_error("calls nest too deeply");
    return std::move(image_);
  }

 private:
  Register reserved(std::size_t count) {
    image_.registers.resize(image_.registers.size() + count);
    return image_.registers.size() - count;
  }

  Register constant(std::uint64_t bits) {
    const auto [entry, fresh] = constants_.try_emplace(bits, image_.registers.size());
    if (fresh) image_.registers.push_back(bits);
    return entry->second;
  }

  // A register serves another value once its own is no longer needed.
  void allocate(const Listing& listing) {
    registers_.clear();
    for (const Place& place : listing.places) {
      const auto number = static_cast<Register>(place.number);
      registers_.push_back(place.kind == Place::Kind::constant ? constant(place.number)
                           : place.kind == Place::Kind::state  ? number
                           : place.kind == Place::Kind::parameter
                               ? image_.functions.back().parameters + number
                               : unplaced);
    }
    const std::vector<std::size_t> last = last_needs(listing);
    using Lease = std::pair<std::size_t, Register>;
    std::priority_queue<Lease, std::vector<Lease>, std::greater<>> leases;
    for (std::size_t at = 0; at < listing.lines.size(); ++at) {
      const Name name = listing.lines[at].result;
      if (name == no_name || registers_[name] != unplaced) continue;
      if (!leases.empty() && leases.top().first <= at) {
        registers_[name] = leases.top().second;
        leases.pop();
      } else {
        registers_[name] = reserved(1);
      }
      leases.emplace(last[name], registers_[name]);
    }
  }

  void encode(const Listing& listing) {
    std::vector<Instruction>& code = image_.code;
    std::vector<std::uint32_t> labels(listing.labels);
    std::vector<std::size_t> jumps;
    std::map<std::size_t, Register> saved;
    const auto words = static_cast<Register>(module_.shape.words);
    for (const FlatOp& line : listing.lines) {
      if (line.kind == FlatOp::Kind::label) {
        labels[line.number] = code.size();
      } else if (line.kind == FlatOp::Kind::save_state) {
        code.push_back({Code::copy_words, saved[line.number] = reserved(words), 0, words});
      } else if (line.kind == FlatOp::Kind::restore_state) {
        code.push_back({Code::copy_words, 0, saved.at(line.number), words});
      } else {
        add_instruction(line);
        if (line.jumps()) jumps.push_back(code.size() - 1);
      }
    }
    for (const std::size_t jump : jumps) code[jump].d = labels[code[jump].d];
  }

  void add_instruction(const FlatOp& line) {
    std::array<Register, 4> x{};
    for (std::size_t i = 0; i < std::min(x.size(), line.operands.size()); ++i)
      x[i] = registers_[line.operands[i]];
    Instruction instruction{line.kind == FlatOp::Kind::chain ? *code_of(line.chain) : line.code,
                            line.result != no_name ? registers_[line.result] : 0,
                            x[0],
                            x[1],
                            x[2],
                            x[3]};
    if (line.jumps()) instruction.d = line.number;
    if (line.is(Code::look_up)) instruction.b = tables_[line.number];
    if (line.is(Code::pick) || line.is(Code::next_bit)) {
      const std::size_t first = line.is(Code::pick) ? 1 : 2;
      instruction.b = image_.registers.size();
      instruction.c = line.operands.size() - first;
      for (std::size_t i = first; i < line.operands.size(); ++i)
        image_.registers.push_back(registers_[line.operands[i]]);
    }
    if (line.code == Code::call) {
      const Image::Function& callee = image_.functions[line.number];
      for (Register i = 0; i < line.operands.size(); ++i) {
        image_.code.push_back(
            {*code_of({Step::copy}), callee.parameters + i, registers_[line.operands[i]]});
      }
      if (line.kind == FlatOp::Kind::tail_call) instruction.code = Code::jump;
      instruction.d = callee.start;
      depths_.back() = std::max(depths_.back(), depths_[line.number] + 1);
    }
    image_.code.push_back(instruction);
  }

  const ir::Module& module_;
  Image image_;
  std::unordered_map<std::uint64_t, Register> constants_;
  std::vector<Register> tables_;
  std::vector<Register> registers_;  // by name, in the function at hand
  std::vector<std::size_t> depths_;  // by function, of the calls below it
};

}  // namespace

Image assemble(const ir::Module& module) { return Assembler(module).run(); }

}  // namespace abax::compiler::bytecode
