// One random ply as a single graph: count the candidates, draw one, test it, play it.
#include <fmt/format.h>

#include <algorithm>

#include "abax/compiler/candidates.hpp"
#include "abax/compiler/functions.hpp"
#include "abax/compiler/runtime/abi.hpp"

namespace abax::compiler {
namespace {

struct RandomPly {
  Word random{};    // the generator's next state
  Word stalled{};   // there is no candidate but a pass
  Word rejected{};  // the draw does not count, and the state stays
  Word code{}, review{};
  Words after;  // the state and its counters, if the move is made
};

// Passes that are only a last resort are rare, and left to the runtime's review.
std::vector<const Group*> drawn_groups(const MovePlan& plan) {
  int last_tier = -1;
  for (const Group& group : plan.groups) {
    if (group.kind != MoveKind::pass) last_tier = group.tier;
  }
  std::vector<const Group*> groups;
  for (const Group& group : plan.groups) {
    if (group.tier <= last_tier) groups.push_back(&group);
  }
  return groups;
}

std::size_t counter(const Program& program, kernel::Counter which) {
  return program.layout.words() + which;
}

RandomPly random_ply(Program& program, std::size_t phase, const Case& played, Workbench& bench,
                     Width width) {
  Graph& graph = bench.graph;
  Lowering& lowering = bench.lowering;
  const auto read = [&](kernel::Counter which) {
    return lowering.state_word(counter(program, which));
  };
  const Word zero = graph.constant(0);
  RandomPly ply{graph.call("advanced", {read(kernel::generator)}), graph.constant(all_ones), zero,
                zero, zero};
  Candidates candidates(lowering, width, drawn_groups(played.plan));
  if (candidates.entries().empty()) return ply;

  const Word total = candidates.count();
  const Word scaled = graph.call("times_low", {ply.random, total});
  ply.stalled = graph.is_zero(candidates.count_of_moves());
  const auto move = candidates.draw(graph.shift(scaled, -32));
  ply.rejected = graph.bit_or(graph.call("biased", {scaled, total}), move.illegal);
  ply.code = move.code;
  ply.after = next_state(program, lowering, played);
  ply.after.resize(counter(program, kernel::captures) + 1);
  const Word plies_left = graph.subtract(read(kernel::plies_left), graph.constant(1));
  ply.after[counter(program, kernel::plies_left)] = plies_left;
  ply.after[counter(program, kernel::captures)] =
      graph.add(read(kernel::captures), lowering.word(played.change.captures));
  ply.review =
      graph.bit_or(lowering.word(program.needs_review(phase, played)), graph.is_zero(plies_left));
  return ply;
}

void store_changed(Workbench& bench, const std::map<std::size_t, Word>& words) {
  for (const auto& [index, word] : words) {
    if (word == bench.lowering.state_word(index)) continue;
    bench.out.line(fmt::format("s[{}] = {};", index, bench.out.name(word)));
  }
}

Words with_values(Words words, const std::map<std::size_t, Word>& more) {
  for (const auto& entry : more) words.push_back(entry.second);
  return words;
}

}  // namespace

std::string ply_body(Program& program, std::size_t phase, const Case& played) {
  Workbench bench(program, Width::one_game);
  Printer& out = bench.out;
  const RandomPly ply = random_ply(program, phase, played, bench, Width::one_game);
  const std::size_t delay = counter(program, kernel::delay);
  store_changed(bench, {{counter(program, kernel::generator), ply.random}});
  out.line(fmt::format("if (rare({})) return s[{}] = patience;", out.name(ply.stalled), delay));
  const std::string rejected = out.name(ply.rejected);
  out.line(played.plan.exact
               ? fmt::format("if (rare({})) return 0;", rejected)
               : fmt::format("if (rare({})) return ++s[{}] >= patience;", rejected, delay));
  out.open("if (rare(log != nullptr))");
  out.line(fmt::format("*log++ = u32({});", out.name(ply.code)));
  out.close();
  std::map<std::size_t, Word> after;
  for (std::size_t i = 0; i < ply.after.size(); ++i) after[i] = ply.after[i];
  const std::string review = out.names(with_values({ply.review}, after))[0];
  store_changed(bench, after);
  out.line(fmt::format("return {};", review));
  return out.text();
}

// Three passes over the pool. The vectors in a pass are independent, which hides their latency,
// and finding the n-th bit, which has no vector instruction, gets a scalar pass to itself.
std::string sweep_body(Program& program, std::size_t phase, const Case& played,
                       const std::string& turn_test) {
  Workbench bench(program, Width::lanes);
  Graph& graph = bench.graph;
  Printer& out = bench.out;
  const RandomPly ply = random_ply(program, phase, played, bench, Width::lanes);
  const auto old = [&](std::size_t index) { return bench.lowering.state_word(index); };
  const Word active = turn_test.empty() ? graph.constant(all_ones) : graph.input(turn_test);
  const Word failed = graph.bit_or(ply.stalled, ply.rejected);
  const Word moved = graph.and_not(active, failed);

  const std::size_t generator = counter(program, kernel::generator);
  const std::size_t delay = counter(program, kernel::delay);
  const Word patience = graph.constant(kernel::patience);
  const Word waited = played.plan.exact ? old(delay) : graph.subtract(old(delay), ply.rejected);
  std::map<std::size_t, Word> after{
      {delay, graph.select(active, graph.select(ply.stalled, patience, waited), old(delay))}};
  for (std::size_t i = 0; i < ply.after.size(); ++i)
    after[i] = graph.select(moved, ply.after[i], old(i));
  const Word waiting = graph.less(graph.constant(kernel::patience - 1), after[delay]);
  const Word flagged = graph.bit_or(graph.bit_and(moved, ply.review), waiting);
  const Word random = graph.select(active, ply.random, old(generator));

  const Words results = with_values({flagged}, after);
  const Words searches = out.find(WordOp::nth, results);
  Words early{random, ply.random, ply.stalled};
  for (const Word search : searches) {
    early.insert(early.end(), graph[search].operands.begin(), graph[search].operands.end());
  }
  out.open("for (int v = 0; v < vectors; ++v)");
  out.line("Vec* const s = pool[v];");
  out.names(early);
  for (std::size_t i = 0; i < searches.size(); ++i) {
    const auto operands = out.names(graph[searches[i]].operands);
    out.line(fmt::format("sets[{0}].vec[v] = {1}, ranks[{0}].vec[v] = {2};", i, operands[0],
                         operands[1]));
    out.adopt(searches[i], "{}");
  }
  Words kept = out.borrowed_by(results);
  std::erase_if(kept, [&](Word word) { return graph[word].op == WordOp::nth; });
  for (std::size_t i = 0; i < kept.size(); ++i) {
    out.line(fmt::format("kept[v][{}] = {};", i, out.name(kept[i])));
  }
  store_changed(bench, {{generator, random}});
  out.close();

  out.line(
      fmt::format("for (int i = 0; i < {}; ++i) find_bits(sets[i], ranks[i]);", searches.size()));
  out.line("u64 flagged = 0;");
  out.open("for (int v = 0; v < vectors; ++v)");
  out.line("Vec* const s = pool[v];");
  for (std::size_t i = 0; i < kept.size(); ++i) out.adopt(kept[i], fmt::format("kept[v][{}]", i));
  for (std::size_t i = 0; i < searches.size(); ++i) {
    out.adopt(searches[i], fmt::format("ranks[{}].vec[v]", i));
  }
  out.line(fmt::format("flagged |= lanes_of({}) << v * lanes;", out.names(results)[0]));
  store_changed(bench, after);
  out.close();
  out.line("return flagged;");
  return fmt::format("  Batch sets[{0}], ranks[{0}];\n  Vec kept[vectors][{1}];\n{2}",
                     std::max<std::size_t>(1, searches.size()), kept.size() + 1, out.text());
}

}  // namespace abax::compiler
