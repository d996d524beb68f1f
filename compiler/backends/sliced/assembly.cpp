#include "abax/compiler/backends/sliced/assembly.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <set>

namespace abax::compiler::sliced {
namespace {

constexpr std::size_t never = std::numeric_limits<std::size_t>::max();
// Each holds the address of one word's planes at a time.
constexpr std::array<std::string_view, 6> address_registers{"rax", "rcx", "rdx", "r8", "r9", "r10"};
// The spills' address is that of this slot, since AVX-512 has a short form for 128 slots each way.
constexpr std::ptrdiff_t middle_slot = 128;

// Belady's rule: the wire that gives up its register is the one whose next use is farthest off.
class Assembler {
 public:
  Assembler(const SlicedPly& ply, const std::vector<Step>& steps)
      : ply_(ply),
        steps_(steps),
        wide_(ply.circuit.most_inputs() == 3),
        values_(ply.circuit.gates.size()),
        held_(wide_ ? 32 : 16) {
    for (std::size_t i = 0; i < values_.size(); ++i) values_[i].port = ply.circuit.gates[i].port;
    for (std::size_t i = steps.size(); i-- > 0;) {
      for (const std::uint32_t input : inputs_of(ply, steps[i])) values_[input].uses.push_back(i);
    }
  }

  std::string text() {
    std::string body;
    for (const Step& step : steps_) {
      inputs_ = inputs_of(ply_, step);
      for (const std::uint32_t input : inputs_) values_[input].uses.pop_back();
      if (step.kind == Step::Kind::draw) {
        for (std::size_t r = 0; r < held_.size(); ++r) vacate(r);
        body += statement() + "  draw(number, generators);\n";
      } else if (step.kind == Step::Kind::output) {
        store(ply_.outputs[step.index]);
      } else {
        compute(step.index);
      }
      for (const std::uint32_t input : inputs_) release_if_dead(input);
    }
    return fmt::format("  Vec spills[{}];\n{}{}", slots_ + 1, body, statement());
  }

 private:
  struct Value {
    std::vector<std::size_t> uses;  // the steps still to come, the next one last
    std::optional<std::size_t> reg, slot;
    Port port;  // that holds it too
  };

  // Of the instructions so far.
  std::string statement() {
    std::string clobbers = "\"memory\"";
    for (const std::string_view name : address_registers) clobbers += fmt::format(", \"{}\"", name);
    for (std::size_t r = 0; r < held_.size(); ++r) clobbers += fmt::format(", \"xmm{}\"", r);
    addressed_ = {};
    return fmt::format(
        "  asm volatile(\n{}    :: [s] \"r\"(s), [spills] \"r\"(u64(spills) + {}), "
        "[active] \"m\"(active),\n    [number] \"r\"(number), [report] \"r\"(report), "
        "[gain] \"r\"(gain)\n    : {});\n",
        std::exchange(code_, {}), middle_slot * bytes(), clobbers);
  }

  template <class... Arguments>
  void emit(fmt::format_string<Arguments...> form, Arguments&&... arguments) {
    code_ +=
        fmt::format("    \"{}\\n\"\n", fmt::format(form, std::forward<Arguments>(arguments)...));
  }

  void move(const std::string& from, const std::string& to) {
    emit("vmovdqa{} {}, {}", wide_ ? "64" : "", from, to);
  }

  std::ptrdiff_t bytes() const { return wide_ ? 64 : 32; }
  std::string name(std::size_t r) const { return fmt::format("%%{}mm{}", wide_ ? 'z' : 'y', r); }

  // Only one is good at a time, since it may load an address register.
  std::string place(const Port& port) {
    const std::size_t offset = port.bit * bytes(), index = port.word % address_registers.size();
    switch (port.kind) {
      case Port::Kind::state:
        if (std::exchange(addressed_[index], port.word) != port.word)
          emit("mov {}(%[s]), %%{}", 8 * port.word, address_registers[index]);
        return fmt::format("{}(%%{})", offset, address_registers[index]);
      case Port::Kind::total:
      case Port::Kind::rank: return fmt::format("{}(%[number])", offset);
      case Port::Kind::report: return fmt::format("{}(%[report])", offset);
      case Port::Kind::gain: return fmt::format("{}(%[gain])", offset);
      case Port::Kind::active:
      case Port::Kind::none: break;
    }
    return "%[active]";
  }

  std::string spill_place(std::size_t slot) const {
    return fmt::format("{}(%[spills])",
                       (static_cast<std::ptrdiff_t>(slot) - middle_slot) * bytes());
  }

  std::string operand(std::uint32_t gate) {
    const Value& value = values_[gate];
    return value.reg ? name(*value.reg) : value.slot ? spill_place(*value.slot) : place(value.port);
  }

  std::size_t next_use(std::uint32_t gate) const {
    return values_[gate].uses.empty() ? never : values_[gate].uses.back();
  }
  bool in_memory_alone(std::uint32_t gate) const { return !values_[gate].reg; }

  // The register keeps its bits until it is written.
  void vacate(std::size_t r) {
    Value& value = values_[std::exchange(held_[r], 0)];
    value.reg.reset();
    if (value.uses.empty() || value.slot || value.port.kind != Port::Kind::none) return;
    if (free_slots_.empty()) free_slots_.insert(slots_++);
    value.slot = free_slots_.extract(free_slots_.begin()).value();
    move(name(r), spill_place(*value.slot));
  }

  void release_if_dead(std::uint32_t gate) {
    Value& value = values_[gate];
    if (!value.uses.empty()) return;
    if (value.reg) vacate(*value.reg);
    if (value.slot) free_slots_.insert(*value.slot);
    value.slot.reset();
  }

  // The cheapest to give up, of those that hold no input of this step.
  std::size_t victim() const {
    std::size_t best = 0, farthest = 0;
    for (std::size_t r = 0; r < held_.size(); ++r) {
      if (std::ranges::count(inputs_, held_[r]) != 0 || next_use(held_[r]) <= farthest) continue;
      best = r;
      farthest = next_use(held_[r]);
    }
    return best;
  }

  std::size_t spare_register() {
    const std::size_t r = victim();
    vacate(r);
    return r;
  }

  void hold(std::size_t r, std::uint32_t gate) {
    held_[r] = gate;
    values_[gate].reg = r;
  }

  std::size_t loaded(std::uint32_t gate) {
    if (const auto r = values_[gate].reg) return *r;
    const std::size_t r = spare_register();
    move(operand(gate), name(r));
    hold(r, gate);
    return r;
  }

  // The register of an input that is not needed again before the victim is.
  std::optional<std::size_t> register_to_overwrite(std::uint32_t input) const {
    return next_use(input) >= next_use(held_[victim()]) ? values_[input].reg : std::nullopt;
  }

  void compute(std::uint32_t index) {
    const Gate& gate = ply_.circuit.gates[index];
    const BinaryGate* plain = operation_of(gate);
    hold(plain != nullptr ? compute_plain(gate, *plain) : compute_ternary(gate), index);
  }

  // The first operand may be in memory, and the second is the one that `andn` complements.
  std::size_t compute_plain(const Gate& gate, const BinaryGate& operation) {
    std::uint32_t a = gate.inputs[0], b = gate.inputs[1];
    const auto distance = [this](auto x) { return std::pair(in_memory_alone(x), next_use(x)); };
    if (operation.commutes ? distance(b) > distance(a) : operation.swaps) std::swap(a, b);
    const std::string second = name(loaded(b)), first = operand(a);
    const std::size_t result =
        register_to_overwrite(b).value_or(register_to_overwrite(a).value_or(victim()));
    vacate(result);
    emit("vp{}{} {}, {}, {}", operation.mnemonic, wide_ ? "q" : "", first, second, name(result));
    return result;
  }

  // The instruction overwrites its third operand, and only its first may be in memory.
  std::size_t compute_ternary(const Gate& gate) {
    auto order = gate.inputs;
    const auto absent = [this](auto x) { return x != 0 && in_memory_alone(x); };
    const bool must_load = std::ranges::count_if(order, absent) > 1;
    std::ranges::stable_sort(order, {}, [&](auto x) {
      return std::tuple(x != 0, register_to_overwrite(x).has_value(), absent(x) == must_load,
                        next_use(x));
    });
    std::ranges::stable_sort(order.begin(), order.begin() + 2, std::greater{},
                             [&](auto x) { return std::pair(absent(x), next_use(x)); });
    const auto [a, b, c] = order;
    if (b != 0) loaded(b);
    const auto own = register_to_overwrite(c);
    const std::size_t result = own.value_or(victim());
    vacate(result);
    if (!own) move(operand(c), name(result));
    const auto text = [&](auto x) { return x != 0 ? operand(x) : name(result); };
    emit("vpternlogq ${}, {}, {}, {}", reordered(gate, order).table, text(a), text(b),
         name(result));
    return result;
  }

  void store(const Output& output) {
    const std::uint32_t gate = gate_of(output.wire);
    const bool plain = gate != 0 && !is_complement(output.wire);
    const std::string source = name(plain ? loaded(gate) : spare_register());
    const std::string_view suffix = wide_ ? "q" : "";
    if (is_complement(output.wire) && wide_) {
      emit("vpternlogq $255, {0}, {0}, {0}", source);
    } else if (!plain) {
      emit("vp{1}{2} {0}, {0}, {0}", source, is_complement(output.wire) ? "cmpeqq" : "xor", suffix);
    }
    if (!plain && gate != 0) emit("vpxor{2} {1}, {0}, {0}", source, operand(gate), suffix);
    move(source, place(output.port));
    if (plain && output.port.kind == Port::Kind::state) values_[gate].port = output.port;
  }

  const SlicedPly& ply_;
  const std::vector<Step>& steps_;
  bool wide_;
  std::vector<Value> values_;        // by gate
  std::vector<std::uint32_t> held_;  // by register; gate 0 if it is free
  std::vector<std::uint32_t> inputs_;
  std::array<std::optional<std::size_t>, address_registers.size()> addressed_;
  std::set<std::size_t> free_slots_;
  std::size_t slots_ = 0;
  std::string code_;
};

}  // namespace

std::string assembly_text(const SlicedPly& ply, const std::vector<Step>& steps) {
  return Assembler(ply, steps).text();
}

}  // namespace abax::compiler::sliced
