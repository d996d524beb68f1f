#include "abax/compiler/dump/dumps.hpp"

#include <algorithm>

#include "abax/compiler/backends/bytecode/assemble.hpp"
#include "abax/compiler/backends/sliced/slices_text.hpp"
#include "abax/compiler/dump/pass_texts.hpp"
#include "abax/compiler/ir/module_text.hpp"

namespace abax::compiler {
namespace {

struct Dump {
  const char* name;
  std::string (*text)(Compilation&);
};

constexpr Dump dumps[]{
    {"rules", [](Compilation& c) { return rules_text(*c.rules()); }},
    {"effects", [](Compilation& c) { return effects_text(c.program()); }},
    {"plan", [](Compilation& c) { return plan_text(c.program()); }},
    {"plies", [](Compilation& c) { return plies_text(c.program()); }},
    {"words", [](Compilation& c) { return words_text(c.program()); }},
    {"ir", [](Compilation& c) { return ir::module_text(c.module_with_sweeps()); }},
    {"cpp", [](Compilation& c) { return c.source().text; }},
    {"slices",
     [](Compilation& c) {
       const sliced::SlicesSource source = sliced::slices_source(c.program());
       if (source.text.empty()) throw Error("this game has no bit slices: " + source.obstacle);
       return source.text;
     }},
    {"bytecode",
     [](Compilation& c) {
       return bytecode::image_text(c.module(), bytecode::assemble(c.module()));
     }},
};

}  // namespace

std::vector<std::string> dump_names() {
  std::vector<std::string> names;
  for (const Dump& known : dumps) names.emplace_back(known.name);
  return names;
}

std::string dump(Compilation& compilation, const std::string& name) {
  const Dump* found = std::ranges::find(dumps, name, &Dump::name);
  if (found == std::end(dumps)) throw Error("there is no such dump");
  return found->text(compilation);
}

}  // namespace abax::compiler
