#include <fmt/format.h>
#include <fmt/ranges.h>

#include "abax/compiler/dump/expression_writer.hpp"
#include "abax/compiler/dump/pass_texts.hpp"
#include "abax/compiler/functions/bodies.hpp"
#include "abax/compiler/ir/module_text.hpp"

namespace abax::compiler {
namespace {

// Writes each word of a graph once, before the first line that needs it.
class GraphWriter {
 public:
  GraphWriter(const Graph& graph, std::string& text) : graph_(graph), text_(text) {}

  void line(const std::string& label, const Words& words) {
    std::set<Word> fresh;
    for (Words pending = words; !pending.empty();) {
      const Word word = pending.back();
      pending.pop_back();
      if (graph_.is_constant(word) || names_.contains(word) || !fresh.insert(word).second) continue;
      pending.insert(pending.end(), graph_[word].operands.begin(), graph_[word].operands.end());
    }
    for (const Word word : fresh) define(word);
    text_ += fmt::format("  {}: {}\n", label, fmt::join(names_of(words), ", "));
  }

 private:
  std::vector<std::string> names_of(const Words& words) const {
    std::vector<std::string> names;
    for (const Word word : words) {
      names.push_back(graph_.is_constant(word) ? ir::constant_text(graph_.possible(word))
                                               : names_.at(word));
    }
    return names;
  }

  void define(Word word) {
    constexpr std::array forms{"",      "",      "parameter", "known", "nth_index",
                               "guard", "amend", "loop",      "part"};
    const WordNode& node = graph_[word];
    const bool is_operation = node.form == Form::operation;
    std::vector<std::string> parts = names_of(node.operands);
    if (node.form == Form::part || (is_operation && about(node.op).has_immediate())) {
      parts.insert(parts.begin(), fmt::format("#{}", node.value));
    }
    const std::string name = fmt::format("w{}", names_.size());
    names_[word] = name;
    const std::string meaning =
        fmt::format("{} = {} {}", name,
                    is_operation ? about(node.op).name : forms[static_cast<std::size_t>(node.form)],
                    fmt::join(parts, ", "));
    text_ += fmt::format("    {:<36} within {:#x}\n", meaning, node.possible);
  }

  const Graph& graph_;
  std::string& text_;
  std::map<Word, std::string> names_;
};

}  // namespace

std::string words_text(Program& program) {
  std::string text = "layout\n  word 0: the turn\n";
  if (program.rules.repetition) text += "  word 1: occurrences\n";
  for (const Slot& slot : program.layout.slots()) {
    text += fmt::format("  word {}: {}\n", slot.first_word, slot_name(program.rules, slot));
  }
  for (const Case& played : program.cases()) {
    text += fmt::format("\n{}\n", title_of(program, played));
    Graph graph;
    std::vector<ir::Table> tables(ir::Module::cell_at_place + 1);
    Lowering lowering(program.algebra, graph, tables);
    GraphWriter out(graph, text);
    for (const Group& group : played.plan.groups)
      out.line("targets", lowering.words(group.targets));
    lowering.set_move(graph.parameters({any_move})[0]);
    out.line("next state", next_state(program, lowering, played));
  }
  return text;
}

}  // namespace abax::compiler
