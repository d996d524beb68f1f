// Builds one function of the IR. This is where a graph's words are put in order and into blocks.
#pragma once

#include <vector>

#include "abax/compiler/ir/module.hpp"
#include "abax/compiler/words/lower.hpp"

namespace abax::compiler {

class FunctionBuilder {
 public:
  // The module has the functions that this one calls, and gains the tables that it reads.
  FunctionBuilder(Algebra& algebra, ir::Module& module, const ir::Signature& signature);

  Graph graph;
  Lowering lowering;

  Word parameter(std::size_t index, std::uint64_t possible = all_ones);

  // Works out whatever the words need that is not in scope.
  void schedule(const Words& words);
  // Appends an instruction, after what its operands need. What is worked out in a block is out of
  // scope after its `end`.
  void add(ir::Op op, const Words& operands = {}, std::int64_t immediate = 0);
  // The same, for one with a result. A variable's word stands for whatever was last assigned.
  Word result_of(ir::Op op, const Words& operands = {}, std::int64_t immediate = 0,
                 std::uint64_t possible = all_ones);
  void end() { add(ir::Op::end); }
  void store(std::size_t index, Word word) {
    add(ir::Op::store, {word}, static_cast<std::int64_t>(index));
  }
  Word call(ir::FunctionId callee, const Words& arguments = {});
  // Lets an instruction without operands stand for a word that is worked out elsewhere.
  void recall(Word word, ir::Op op, std::int64_t immediate, ir::Type type);
  // Of a word that is in scope.
  ir::Type type_of(Word word) { return function_[value_of(word)].type; }

  // What `schedule` would work out, in order.
  Words missing_for(const Words& words) const;

  ir::Function finished() { return std::move(function_); }

 private:
  ir::Value append(ir::Op op, ir::Values operands, std::int64_t immediate = 0);
  ir::Type result_type(ir::Op op, const ir::Values& operands, std::int64_t immediate) const;
  ir::Value defined(const ir::Definition& definition);
  ir::Value constant(std::uint64_t bits);
  ir::Value value_of(Word word);
  ir::Values values_of(const Words& words);
  void bind(Word word, ir::Value value);
  bool in_scope(Word word) const;
  void emit(Word word);
  ir::Value where_it_matters(ir::Value condition);
  ir::Value emit_guard(const Words& operands);
  ir::Value emit_amendment(const Words& operands);
  ir::Value emit_loop(const Words& operands);

  const ir::Module& module_;
  ir::Function function_;
  std::map<std::uint64_t, ir::Value> constants_;
  ir::Values bound_;  // by word; for a guard or a loop, the first of its variables
  std::vector<Words> scopes_{{}};
  ir::Value matters_ = ir::Value::none;  // the condition of the innermost guard
};

}  // namespace abax::compiler
