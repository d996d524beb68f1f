#include "abax/compiler/functions/function_builder.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "abax/base/diagnostic.hpp"

namespace abax::compiler {
namespace {

using ir::Type;
using ir::Value;
using ir::Values;

constexpr std::size_t most_instructions = 400'000;

Value nth_after(Value first, std::size_t n) {
  return static_cast<Value>(static_cast<std::size_t>(first) + n);
}

// A guard needs only its condition at once, an amendment also the old values, and a loop its
// starts.
std::size_t eager_operands(const WordNode& node) {
  if (node.form == Form::guard) return 1;
  if (node.form == Form::amend) return 1 + node.operands.size() / 2;
  return node.form == Form::loop ? node.operands.size() / 3 : node.operands.size();
}

}  // namespace

FunctionBuilder::FunctionBuilder(Algebra& algebra, ir::Module& module,
                                 const ir::Signature& signature)
    : lowering(algebra, graph, module.tables, signature.width),
      module_(module),
      function_{signature} {
  function_.values.resize(signature.parameters);
}

Word FunctionBuilder::parameter(std::size_t index, std::uint64_t possible) {
  const Word word = graph.parameters({possible})[0];
  bind(word, static_cast<Value>(index));
  return word;
}

void FunctionBuilder::add(ir::Op op, const Words& operands, std::int64_t immediate) {
  append(op, values_of(operands), immediate);
}

Word FunctionBuilder::result_of(ir::Op op, const Words& operands, std::int64_t immediate,
                                std::uint64_t possible) {
  const Value value = append(op, values_of(operands), immediate);
  const Word word = graph.parameters({possible})[0];
  bind(word, value);
  return word;
}

Word FunctionBuilder::call(ir::FunctionId callee, const Words& arguments) {
  return result_of(ir::Op::call, arguments, static_cast<std::int64_t>(callee));
}

void FunctionBuilder::recall(Word word, ir::Op op, std::int64_t immediate, Type type) {
  const Value value = append(op, {}, immediate);
  function_.values[static_cast<std::size_t>(value)].type = type;
  bind(word, value);
}

Type FunctionBuilder::result_type(ir::Op op, const Values& operands, std::int64_t immediate) const {
  switch (about(op).yields) {
    case ir::Yields::nothing: return Type::none;
    case ir::Yields::word: return Type::word;
    case ir::Yields::mask: return Type::mask;
    case ir::Yields::callee: return module_.functions[immediate].result;
    case ir::Yields::alike: break;
  }
  const auto is_mask = [this](Value value) { return function_[value].type == Type::mask; };
  const auto combined = operands.begin() + (op == ir::Op::pick ? 1 : 0);
  return std::all_of(combined, operands.end(), is_mask) ? Type::mask : Type::word;
}

Value FunctionBuilder::append(ir::Op op, Values operands, std::int64_t immediate) {
  if (function_.code.size() == most_instructions) {
    throw Error("these rules are too large to compile: one function passes 400,000 instructions");
  }
  if (about(op).role == ir::Role::block) scopes_.emplace_back();
  if (op == ir::Op::end) {
    for (const Word word : scopes_.back()) bound_[static_cast<std::size_t>(word)] = Value::none;
    scopes_.pop_back();
  }
  // A variable that starts as zero may turn out not to be a mask.
  if (op == ir::Op::assign && function_[operands[1]].type == Type::word) {
    function_.values[static_cast<std::size_t>(operands[0])].type = Type::word;
  }
  const Type type = result_type(op, operands, immediate);
  const Value result =
      type == Type::none ? Value::none : defined({type, {}, op == ir::Op::variable});
  function_.code.push_back({op, result, std::move(operands), immediate});
  return result;
}

Value FunctionBuilder::defined(const ir::Definition& definition) {
  function_.values.push_back(definition);
  return static_cast<Value>(function_.values.size() - 1);
}

Value FunctionBuilder::constant(std::uint64_t bits) {
  const auto [entry, fresh] = constants_.try_emplace(bits);
  if (fresh)
    entry->second = defined({bits == 0 || bits == all_ones ? Type::mask : Type::word, bits});
  return entry->second;
}

Value FunctionBuilder::value_of(Word word) {
  return graph.is_constant(word) ? constant(graph.possible(word))
                                 : bound_[static_cast<std::size_t>(word)];
}

Values FunctionBuilder::values_of(const Words& words) {
  schedule(words);
  Values values;
  values.reserve(words.size());
  for (const Word word : words) values.push_back(value_of(word));
  return values;
}

void FunctionBuilder::bind(Word word, Value value) {
  bound_.resize(graph.size(), Value::none);
  bound_[static_cast<std::size_t>(word)] = value;
  scopes_.back().push_back(word);
}

bool FunctionBuilder::in_scope(Word word) const {
  const auto index = static_cast<std::size_t>(word);
  return graph.is_constant(word) || (index < bound_.size() && bound_[index] != Value::none);
}

Words FunctionBuilder::missing_for(const Words& words) const {
  Words missing;
  std::unordered_set<Word> seen;
  const auto need = [&](Word word) {
    if (!in_scope(word) && seen.insert(word).second) missing.push_back(word);
  };
  std::ranges::for_each(words, need);
  for (std::size_t next = 0; next != missing.size();) {
    const WordNode& node = graph[missing[next++]];
    std::for_each_n(node.operands.begin(), eager_operands(node), need);
  }
  // In order of creation, operands come before their users.
  std::ranges::sort(missing);
  return missing;
}

void FunctionBuilder::schedule(const Words& words) {
  for (const Word word : missing_for(words)) emit(word);
}

void FunctionBuilder::emit(Word word) {
  const WordNode& node = graph[word];
  switch (node.form) {
    case Form::operation: return bind(word, append(node.op, values_of(node.operands), node.value));
    case Form::known: return bind(word, value_of(node.operands[0]));
    case Form::guard: return bind(word, emit_guard(node.operands));
    case Form::amend: return bind(word, emit_amendment(node.operands));
    case Form::loop: return bind(word, emit_loop(node.operands));
    case Form::part: return bind(word, nth_after(value_of(node.operands[0]), node.value));
    case Form::constant:
    case Form::parameter:
    case Form::nth_index: throw std::logic_error("a word is used outside its scope");
  }
}

// A lane that an outer guard would have skipped need not hold up the others.
Value FunctionBuilder::where_it_matters(Value condition) {
  if (function_.width != ir::Width::lanes || matters_ == Value::none) return condition;
  return append(ir::Op::bit_and, {condition, matters_});
}

Value FunctionBuilder::emit_guard(const Words& operands) {
  const Words guarded(operands.begin() + 1, operands.end());
  const Value zero = constant(0), first = static_cast<Value>(function_.values.size());
  for (std::size_t i = 0; i < guarded.size(); ++i) append(ir::Op::variable, {zero});
  const Value condition = where_it_matters(value_of(operands[0]));
  const Value outer = std::exchange(matters_, condition);
  append(ir::Op::when, {condition});
  const Values values = values_of(guarded);
  matters_ = outer;
  for (std::size_t i = 0; i < values.size(); ++i) {
    append(ir::Op::assign, {nth_after(first, i), values[i]});
  }
  end();
  return first;
}

Value FunctionBuilder::emit_amendment(const Words& operands) {
  const auto size = std::ssize(operands) / 2;
  const Value condition = value_of(operands[0]);
  const Values old = values_of({operands.begin() + 1, operands.end() - size});
  const auto first = static_cast<Value>(function_.values.size());
  for (const Value value : old) append(ir::Op::variable, {value});
  append(ir::Op::when, {condition});
  const Values fresh = values_of({operands.end() - size, operands.end()});
  for (std::size_t i = 0; i < fresh.size(); ++i) {
    const Value value = function_.width == ir::Width::lanes
                            ? append(ir::Op::select, {condition, fresh[i], old[i]})
                            : fresh[i];
    append(ir::Op::assign, {nth_after(first, i), value});
  }
  end();
  return first;
}

Value FunctionBuilder::emit_loop(const Words& operands) {
  const auto size = std::ssize(operands) / 3;
  const Values starts = values_of({operands.begin(), operands.begin() + size});
  const auto first = static_cast<Value>(function_.values.size());
  for (const Value start : starts) {
    append(ir::Op::variable, {start});
    function_.values.back().type = Type::word;
  }
  add(ir::Op::loop);
  for (std::ptrdiff_t i = 0; i < size; ++i) bind(operands[size + i], nth_after(first, i));
  const Values nexts = values_of({operands.end() - size, operands.end()});
  Value changes = Value::none;
  for (std::size_t i = 0; i < nexts.size(); ++i) {
    const Value change = append(ir::Op::bit_xor, {nexts[i], nth_after(first, i)});
    changes = i == 0 ? change : append(ir::Op::bit_or, {changes, change});
  }
  append(ir::Op::go_on_if, {where_it_matters(append(ir::Op::nonzero, {changes}))});
  for (std::size_t i = 0; i < nexts.size(); ++i) {
    append(ir::Op::assign, {nth_after(first, i), nexts[i]});
  }
  end();
  return first;
}

}  // namespace abax::compiler
