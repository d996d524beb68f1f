// A kernel whose runtime is in this program, and whose functions are made while it runs.
#pragma once

#include "abax/compiler/backends/kernel_engine.hpp"
#include "abax/compiler/compilation.hpp"
#include "abax/compiler/runtime/playout.hpp"

namespace abax::compiler {

// The `Game` that the runtime plays. Its state is always at the front of its registers.
template <class Machine>
struct Running {
  using Registers = u64*;
  struct MoveList {
    u64* codes;
  };

  MoveList move_list() const { return {scratch<u64, MoveList>(shape.most_moves + 1)}; }
  u64 moves(u64* s, u64* list, const Past* past) const {
    return machine.call(entries.moves, s, list, past);
  }
  MoveList set_list() const { return {scratch<u64, MoveSet>(shape.set_words)}; }
  u64 move_sets(u64* s, u64* list, const Past* past, u64 tier) const {
    return machine.call(entries.move_sets, s, list, past, {tier});
  }
  u64 illegal(u64* s, const Past* past, u64 move) const {
    return machine.call(entries.illegal, s, nullptr, past, {move});
  }
  u64 may_be_over(u64* s, const Past* past) const {
    return machine.call(entries.may_be_over, s, nullptr, past);
  }
  u64 cell_at(u64 place) const { return cells[place]; }
  u64 play(u64* s, u64* /*next*/, const Past* past, u64 move) const {
    return machine.call(entries.play, s, nullptr, past, {move});
  }
  void settle(u64* s, const Past* past) const { machine.call(entries.settle, s, nullptr, past); }
  u64 outcome(u64* s, const Past* past) const {
    return machine.call(entries.outcome, s, nullptr, past);
  }
  u64 repetition_key(u64* s, const Past* past) const {
    return machine.call(entries.repetition_key, s, nullptr, past);
  }
  u64 play_on(u64* s, u64* list, const Past* past) const {
    return machine.call(entries.play_on, s, list, past);
  }
  u64 roll(u64* s, u64* list, const Past* past) const {
    return machine.call(entries.roll, s, list, past);
  }
  u64 score(u64* s, const Past* past, u64 move) const {
    return machine.call(entries.score, s, nullptr, past, {move});
  }
  u64 ceiling(u64* s, const Past* past) const {
    return machine.call(entries.ceiling, s, nullptr, past);
  }

  const Machine& machine;
  const ir::Shape& shape;
  const ir::Entries& entries;
  const ir::Table& cells;  // by place
  int words = static_cast<int>(shape.words), piece_words = static_cast<int>(shape.piece_words),
      tiers = static_cast<int>(shape.tiers);
  bool keeps_history = shape.keeps_history, captures_are_final = shape.captures_are_final,
       has_dice = shape.has_dice, scores = shape.scores;
};

// What `kernel::Kernel` offers. A `Machine` is made from a module, can `call` its entries, and has
// `registers` for a game in flight.
template <class Machine>
class HostedKernel {
 public:
  explicit HostedKernel(const ir::Module& module)
      : most_moves(module.shape.most_moves),
        counts_moves(module.shape.tiers > 0 && !module.shape.scores),
        machine_(module),
        shape_(module.shape),
        entries_(module.entries),
        cells_(module.tables[ir::Module::cell_at_place]) {}
  HostedKernel(const HostedKernel&) = delete;
  HostedKernel& operator=(const HostedKernel&) = delete;

  const std::size_t most_moves;
  const bool counts_moves;

  u64 moves(const u64* state, u64* list, const Past* past) const {
    if (game_.scores)
      return BestTurnSearch<Running<Machine>>{game_, seated(state), list, past}.legal_moves();
    return offered_moves(game_, seated(state), list, past);
  }
  u64 apply(const u64* state, u64* next, const Past* past, u64 move) const {
    u64* s = seated(state);
    const u64 captures = game_.play(s, s, past, move);
    game_.settle(s, past);
    std::copy_n(s, game_.words, next);
    return captures;
  }
  void open(u64* state, const Past* past) const { update(entries_.open, state, past); }
  void resume(u64* state, const Past* past) const { update(entries_.resume, state, past); }
  u64 outcome(const u64* state, const Past* past) const {
    return game_.outcome(seated(state), past);
  }
  u64 evaluate(const u64* state, const Past* past, u64 move, u64 which) const {
    return machine_.call(entries_.evaluate, seated(state), nullptr, past, {move, which});
  }
  u64 repetition_key(const u64* state, const Past* past) const {
    return game_.repetition_key(seated(state), past);
  }
  void playout(u64* state, u64 seed, u32 max_plies, u64* log, Past* past,
               kernel::Playout* result) const {
    Flight<Running<Machine>>{game_, machine_.registers()}.play_out(state, seed, max_plies, log,
                                                                   past, *result);
  }

 private:
  u64* seated(const u64* state) const {
    u64* s = machine_.registers();
    std::copy_n(state, game_.words, s);
    return s;
  }

  void update(ir::FunctionId id, u64* state, const Past* past) const {
    u64* s = seated(state);
    machine_.call(id, s, nullptr, past);
    std::copy_n(s, game_.words, state);
  }

  Machine machine_;
  ir::Shape shape_;
  ir::Entries entries_;
  ir::Table cells_;
  Running<Machine> game_{machine_, shape_, entries_, cells_};
};

template <class Machine>
std::unique_ptr<Engine> hosted_engine(Compilation& compilation) {
  return std::make_unique<KernelEngine<HostedKernel<Machine>>>(
      compilation.rules(), std::make_shared<HostedKernel<Machine>>(compilation.module()));
}

}  // namespace abax::compiler
