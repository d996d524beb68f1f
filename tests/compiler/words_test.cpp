// The graph of words, and how the function builder puts it in order.
#include <algorithm>

#include "../catch.hpp"
#include "../support.hpp"
#include "abax/compiler/functions/function_builder.hpp"
#include "abax/compiler/functions/module_builder.hpp"
#include "abax/compiler/ir/module_text.hpp"

namespace abax::compiler {
namespace {

std::size_t count_in(const ir::Module& module, const std::string& name) {
  return std::ranges::count(module.functions, name, &ir::Function::name);
}

}  // namespace

TEST_CASE("the graph folds constants, shares equal words and drops idle masks") {
  Graph graph;
  const Word low = graph.load(1, 0x0f), any = graph.load(2);
  CHECK(graph.is(graph.add(graph.constant(2), graph.constant(3)), 5));
  CHECK(graph.bit_or(low, any) == graph.bit_or(any, low));
  CHECK(graph.masked(low, 0xff) == low);
  CHECK(graph.is(graph.bit_and(low, graph.shift(low, 4)), 0));
  CHECK(graph.possible(graph.shift(low, -2)) == 0x03);
  CHECK(graph.bit_and(any, graph.bit_not(low)) == graph.and_not(any, low));
  CHECK(graph.masked(any, 0xff) != any);
}

TEST_CASE("a step is a masked shift, and a slide east is one addition") {
  const Rules rules = load_rules("reversi");
  const BoardLayout layout(rules.board);
  const Shifter east(layout, rules.board.cells, rules.board.offset(1, 0));
  Graph graph;
  const auto word = [&](std::uint64_t bits) { return Words{graph.constant(bits)}; };
  CHECK(graph.is(east.step(graph, word(0x81))[0], 0x02));  // h1 falls off the edge
  CHECK(graph.is(east.fill(graph, word(0x01), word(0xf6), true).value()[0], 0x06));
  const WordNode fill = graph[east.fill(graph, {graph.load(1)}, {graph.load(2)}, true).value()[0]];
  REQUIRE(fill.op == ir::Op::and_not);
  CHECK(graph[fill.operands[1]].op == ir::Op::add);
}

TEST_CASE("a word is worked out once in its scope, and a guarded one only inside its block") {
  const Rules rules = load_rules("tic-tac-toe");
  Program program(rules);
  ir::Module module;
  FunctionBuilder out(program.algebra, module, {"test"});
  Graph& graph = out.graph;
  const Word state = graph.load(1), bits = graph.count(state);
  const Word guarded = graph.guard(graph.nonzero(state), {bits})[0];
  out.schedule({guarded});
  out.add(ir::Op::give, {graph.add(guarded, bits)});
  module.functions.push_back(out.finished());
  CHECK(ir::function_text(module, 0) == R"(function test.0(): word
  v0: word = load #1
  v1: mask = nonzero v0
  v3: word = variable 0
  when v1
    v4: word = count v0
    assign v3, v4
  end
  v5: word = count v0
  v6: word = add v5, v3
  give v6
end
)");
}

TEST_CASE("a module keeps equal functions once, and has a sweep for each kind of ply") {
  const auto module_of = [](const char* game) {
    const Rules rules = load_rules(game);
    Program program(rules);
    ir::Module module = build_module(program);
    add_sweeps(program, module);
    return module;
  };
  CHECK(count_in(module_of("tic-tac-toe"), "moves") == 1);
  CHECK(count_in(module_of("tic-tac-toe"), "sweep") == 1);
  // One for each direction of play, and one that chooses.
  CHECK(count_in(module_of("breakthrough"), "moves") == 3);
  // One for each side, and one for the keys of the repetition rule.
  CHECK(count_in(module_of("brandubh"), "sweep") == 3);
}

}  // namespace abax::compiler
