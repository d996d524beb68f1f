#include "abax/compiler/backends/sliced/schedule.hpp"

#include <algorithm>

namespace abax::compiler::sliced {
namespace {

// Depth first from each output. On the way it finishes with any wire whose last users are ready.
class Scheduler {
 public:
  explicit Scheduler(const SlicedPly& ply)
      : ply_(ply), gates_(ply.circuit.gates), done_(gates_.size()), users_(gates_.size()) {
    std::vector<bool> live(gates_.size());
    for (const Output& output : ply.outputs) live[gate_of(output.wire)] = true;
    for (auto i = static_cast<std::uint32_t>(gates_.size()); i-- > 1;) {
      const Port& port = gates_[i].port;
      if (port.kind != Port::Kind::none) reader_[port] = i;
      done_[i] = port.kind != Port::Kind::none && port.kind != Port::Kind::rank;
      for (const std::uint32_t input : gates_[i].inputs) {
        if (!live[i] || input == 0) continue;
        live[input] = true;
        users_[input].push_back(i);
      }
    }
    done_[0] = true;
    written_.resize(ply.outputs.size());
    for (std::uint32_t i = 0; i < ply.outputs.size(); ++i) {
      if (ply.outputs[i].port.kind != Port::Kind::state) continue;
      awaiting_.emplace(gate_of(ply.outputs[i].wire), i);
      if (reader_.contains(ply.outputs[i].port)) awaiting_.emplace(reader_[ply.outputs[i].port], i);
    }
  }

  std::vector<Step> run() {
    for (std::uint32_t i = 0; i < ply_.outputs.size(); ++i) {
      if (i == ply_.total_bits) {
        steps_.push_back({Step::Kind::draw});
        for (const auto& [port, gate] : reader_) done_[gate] = true;
      }
      need(gate_of(ply_.outputs[i].wire));
      write(i);
    }
    for (std::uint32_t i = 0; i < ply_.outputs.size(); ++i) write(i);
    return steps_;
  }

 private:
  void write(std::uint32_t output) {
    const auto reader = reader_.find(ply_.outputs[output].port);
    const bool still_read = reader != reader_.end() && !users_[reader->second].empty();
    if (written_[output] || still_read || !done_[gate_of(ply_.outputs[output].wire)]) return;
    written_[output] = true;
    steps_.push_back({Step::Kind::output, output});
  }

  void write_those_awaiting(std::uint32_t gate) {
    for (auto [entry, end] = awaiting_.equal_range(gate); entry != end; ++entry)
      write(entry->second);
  }

  bool is_ready(std::uint32_t gate) const {
    return std::ranges::all_of(gates_[gate].inputs, [this](auto input) { return done_[input]; });
  }

  void need(std::uint32_t gate) {
    if (done_[gate]) return;
    // The deepest first, since a shallow input would have to wait for it in a register.
    auto inputs = gates_[gate].inputs;
    std::ranges::stable_sort(inputs, std::greater{}, [this](auto input) { return depth(input); });
    for (const std::uint32_t input : inputs) need(input);
    emit(gate);
  }

  int depth(std::uint32_t gate) {
    while (depths_.size() <= gate) {
      int deepest = 0;
      for (const std::uint32_t input : gates_[depths_.size()].inputs)
        deepest = std::max(deepest, input == 0 ? 0 : depths_[input]);
      depths_.push_back(deepest + 1);
    }
    return depths_[gate];
  }

  void emit(std::uint32_t gate) {
    if (done_[gate]) return;
    done_[gate] = true;
    steps_.push_back({Step::Kind::gate, gate});
    for (const std::uint32_t input : gates_[gate].inputs) std::erase(users_[input], gate);
    write_those_awaiting(gate);
    for (const std::uint32_t input : gates_[gate].inputs) write_those_awaiting(input);
    for (const std::uint32_t input : gates_[gate].inputs) finish_with(input);
    for (const std::uint32_t user : std::vector(users_[gate])) {
      for (const std::uint32_t input : gates_[user].inputs) finish_with(input);
    }
  }

  void finish_with(std::uint32_t wire) {
    if (wire == 0 || gates_[wire].port.kind != Port::Kind::none || users_[wire].size() > 2) return;
    const std::vector<std::uint32_t> users = users_[wire];
    if (!std::ranges::all_of(users, [this](auto user) { return is_ready(user); })) return;
    for (const std::uint32_t user : users) emit(user);
  }

  const SlicedPly& ply_;
  const std::vector<Gate>& gates_;
  std::vector<bool> done_;
  std::vector<std::vector<std::uint32_t>> users_;  // that are still to come
  std::vector<int> depths_;
  std::map<Port, std::uint32_t> reader_;
  std::vector<bool> written_;
  std::multimap<std::uint32_t, std::uint32_t> awaiting_;  // by gate, the outputs that wait for it
  std::vector<Step> steps_;
};

}  // namespace

std::vector<Step> schedule(const SlicedPly& ply) { return Scheduler(ply).run(); }

std::vector<std::uint32_t> inputs_of(const SlicedPly& ply, const Step& step) {
  std::vector<std::uint32_t> inputs;
  if (step.kind == Step::Kind::output) inputs.push_back(gate_of(ply.outputs[step.index].wire));
  if (step.kind == Step::Kind::gate)
    std::ranges::copy(ply.circuit.gates[step.index].inputs, std::back_inserter(inputs));
  std::erase(inputs, 0);
  return inputs;
}

}  // namespace abax::compiler::sliced
