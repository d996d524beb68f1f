// Works out a graph's words for one game, as a kernel would, and counts the operations.
#pragma once

#include <vector>

#include "abax/compiler/words/graph.hpp"

namespace abax::compiler {

class GraphWalker {
 public:
  // A call is taken to give zero. Each word that is worked out adds one to its place in `counts`.
  GraphWalker(const Graph& graph, const std::vector<ir::Table>& tables,
              const std::vector<std::uint64_t>& flight, std::vector<std::uint64_t>& counts)
      : graph_(graph), tables_(tables), flight_(flight), counts_(counts), values_(graph.size()) {}

  std::uint64_t value(Word word) { return results(word)[0]; }

 private:
  using Values = std::vector<std::uint64_t>;

  const Values& results(Word word);
  Values values_of(const Words& operands, std::size_t first, std::size_t count);
  Values looped(const Words& operands);
  std::uint64_t operation(const WordNode& node);

  const Graph& graph_;
  const std::vector<ir::Table>& tables_;
  const std::vector<std::uint64_t>& flight_;
  std::vector<std::uint64_t>& counts_;
  std::vector<Values> values_;  // by word; empty until it is worked out
  Words known_;                 // in that order
};

}  // namespace abax::compiler
