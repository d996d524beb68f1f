#include "abax/compiler/backends/sliced/slices_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "abax/compiler/backends/sliced/schedule.hpp"
#include "abax/compiler/backends/sliced/slicer.hpp"

namespace abax::compiler::sliced {
namespace {

constexpr const char* runtime =
#include "slices_text.inc"
    ;

// A larger ply no longer fits the processor's caches, and is slow to build.
constexpr std::size_t most_gates_in_a_ply = 12'000;

// The shortest formula for each table, for processors that have no instruction for it.
std::vector<std::string> formulas() {
  std::vector<std::string> best(256);
  best[0xaa] = "a", best[0xcc] = "b", best[0xf0] = "c";
  for (bool improved = true; std::exchange(improved, false);) {
    const auto offer = [&](unsigned table, const std::string& x, std::string_view sign,
                           const std::string& y) {
      std::string& old = best[table & 255];
      if (!old.empty() && old.size() <= x.size() + sign.size() + y.size() + 2) return;
      old = fmt::format("({}{}{})", x, sign, y);
      improved = true;
    };
    for (unsigned x = 0; x < 256; ++x) {
      for (unsigned y = 0; y < 256 && !best[x].empty(); ++y) {
        if (best[y].empty()) continue;
        offer(x & y, best[x], "&", best[y]);
        offer(x | y, best[x], "|", best[y]);
        offer(x ^ y, best[x], "^", best[y]);
        offer(x & ~y, best[x], "&~", best[y]);
      }
    }
  }
  return best;
}

class PlyPrinter {
 public:
  std::set<unsigned> tables;
  std::set<std::size_t> words_read, words_written;
  std::size_t gates = 0;

  std::string text(const SlicedPly& ply) {
    ply_ = &ply;
    gates = 0;
    names_.clear();
    std::string body;
    const std::vector<Step> steps = schedule(ply);
    users_.assign(ply.circuit.gates.size(), 0);
    for (const Step& step : steps) {
      if (step.kind == Step::Kind::output) ++users_[gate_of(ply.outputs[step.index].wire)];
      if (step.kind != Step::Kind::gate) continue;
      for (const std::uint32_t input : ply.circuit.gates[step.index].inputs) ++users_[input];
    }
    for (const Step& step : steps) body += "  " + statement(step) + ";\n";
    return fmt::format(
        "(Vec* const* __restrict s, Vec active, Vec* generators, Vec* report, Vec* gain) {{\n"
        "  Vec number[{}];\n{}}}\n",
        ply.total_bits, body);
  }

 private:
  std::string statement(const Step& step) {
    if (step.kind == Step::Kind::draw) return "draw(number, generators)";
    if (step.kind == Step::Kind::output) {
      const Output& output = ply_->outputs[step.index];
      --users_[gate_of(output.wire)];
      if (output.port.kind == Port::Kind::state) words_written.insert(output.port.word);
      return fmt::format("{} = {}{}", place(output.port), is_complement(output.wire) ? "~" : "",
                         name(gate_of(output.wire)));
    }
    const Gate gate = in_best_order(ply_->circuit.gates[step.index]);
    tables.insert(gate.table);
    std::vector<std::string> inputs;
    for (const std::uint32_t input : gate.inputs) {
      inputs.push_back(name(input));
      --users_[input];
    }
    names_[step.index] = gates;
    return fmt::format("const Vec v{} = G{:02x}({})", gates++, gate.table, fmt::join(inputs, ", "));
  }

  // The instruction overwrites its third input, and only its first can be read from memory.
  Gate in_best_order(const Gate& gate) const {
    auto inputs = gate.inputs;
    std::ranges::stable_sort(inputs, {}, [this](std::uint32_t input) {
      const bool in_memory = ply_->circuit.gates[input].port.kind != Port::Kind::none;
      return input == 0 ? 4 : in_memory ? 0 : users_[input] > 1 ? 1 : 2;
    });
    // One that comes from memory may as well be loaded into the result.
    if (inputs[2] != 0 && users_[inputs[2]] > 1) std::swap(inputs[1], inputs[2]);
    return reordered(gate, inputs);
  }

  std::string name(std::uint32_t gate) {
    const Port& port = ply_->circuit.gates[gate].port;
    if (port.kind == Port::Kind::state) words_read.insert(port.word);
    if (port.kind != Port::Kind::none) return place(port);
    return gate == 0 ? "Vec{}" : fmt::format("v{}", names_.at(gate));
  }

  static std::string place(const Port& port) {
    switch (port.kind) {
      case Port::Kind::state: return fmt::format("s[{}][{}]", port.word, port.bit);
      case Port::Kind::total:
      case Port::Kind::rank: return fmt::format("number[{}]", port.bit);
      case Port::Kind::report: return fmt::format("report[{}]", port.bit);
      case Port::Kind::gain: return fmt::format("gain[{}]", port.bit);
      case Port::Kind::active:
      case Port::Kind::none: break;
    }
    return "active";
  }

  const SlicedPly* ply_ = nullptr;
  std::map<std::uint32_t, std::size_t> names_;
  std::vector<int> users_;  // by gate, those still to come
};

std::string gate_macros(const std::set<unsigned>& tables) {
  static const std::vector<std::string> formula = formulas();
  std::string text;
  for (const unsigned table : tables) {
    const bool has_two_inputs = table >> 4 == table % 16;
    text +=
        fmt::format("#define G{:02x}(a, b, c) {}\n", table,
                    has_two_inputs ? formula[table]
                                   : fmt::format("GATE({}, a, b, c, {})", table, formula[table]));
  }
  return text;
}

SlicesSource printed(Program& program) {
  const StateLayout& layout = program.layout;
  const std::size_t phase = program.rules.main_phase();
  PlyPrinter printer;
  std::vector<std::string> plies;
  std::size_t gain_bits = 0;
  for (const Player mover : {Player::first, Player::second}) {
    const SlicedPly ply = sliced_ply(program, phase, mover);
    plies.push_back(printer.text(ply));
    gain_bits = std::max(gain_bits, ply.gain_bits);
    if (printer.gates > most_gates_in_a_ply) throw Unsliceable{"its circuit would be too large"};
  }
  if (plies[0] == plies[1]) plies.pop_back();

  std::vector<std::size_t> partners(layout.words());
  std::vector<int> used(layout.words());
  std::vector<std::uint64_t> unread(layout.words());
  for (std::size_t i = 0; i < layout.slots().size(); ++i) {
    for (std::size_t k = 0; k < layout.words_of(layout.slots()[i]); ++k) {
      const std::size_t word = layout.slots()[i].first_word + k;
      partners[word] = layout.slots()[layout.partner(i)].first_word + k;
      const std::size_t bits =
          bits_read(layout.slots()[i], program.algebra[program.algebra.slot(i)]);
      if (bits < 64) unread[word] = ~std::uint64_t{0} << bits;
      if (printer.words_read.contains(word) || printer.words_written.contains(word))
        used[word] = used[partners[word]] = 1;
    }
  }
  std::string text = fmt::format("{}\n{}\nnamespace {{\n\n", runtime, gate_macros(printer.tables));
  for (std::size_t i = 0; i < plies.size(); ++i)
    text += fmt::format("[[gnu::noinline]] void ply_{}{}\n", i, plies[i]);
  text += fmt::format(R"(struct Game {{
  static constexpr int words = {}, gain_bits = {};
  static constexpr int partner[] = {{{}}}, is_used[] = {{{}}};
  static constexpr u64 unread_bits[] = {{{:#x}}};
  static constexpr decltype(&ply_0) plies[] = {{ply_0, ply_{}}};
}};

}}  // namespace

extern "C" const Kernel abax_kernel{{.slices = slices<Game>}};
)",
                      layout.words(), gain_bits, fmt::join(partners, ", "), fmt::join(used, ", "),
                      fmt::join(unread, ", "), plies.size() - 1);
  return {.text = text, .gates = printer.gates, .functions = plies.size()};
}

}  // namespace

SlicesSource slices_source(Program& program) {
  try {
    return printed(program);
  } catch (const Unsliceable& obstacle) {
    return {.obstacle = obstacle.cause};
  }
}

}  // namespace abax::compiler::sliced
