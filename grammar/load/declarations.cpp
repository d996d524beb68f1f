#include "abax/grammar/load/declarations.hpp"

#include <algorithm>

namespace abax {

// Nearest first.
std::vector<const Scope*> Scope::reachable() const {
  std::vector<const Scope*> found{this};
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Scope* import : found[i]->imports) {
      if (std::ranges::count(found, import) == 0) found.push_back(import);
    }
  }
  return found;
}

const Syntax* Scope::find(const std::string& name) const {
  if (const auto own = names.find(name); own != names.end()) return own->second;
  for (const Scope* scope : reachable()) {
    if (const auto found = scope->names.find(name); found != scope->names.end()) {
      return found->second;
    }
  }
  return nullptr;
}

std::vector<std::string> Scope::visible_names() const {
  std::vector<std::string> visible;
  for (const Scope* scope : reachable()) {
    for (const auto& entry : scope->names) visible.push_back(entry.first);
  }
  return visible;
}

std::vector<const Syntax*> declared_names(const Syntax& statement) {
  switch (statement.tag) {
    case Tag::piece:
    case Tag::sides: return statement.all(Tag::name);
    case Tag::option:
    case Tag::state:
    case Tag::define:
    case Tag::action:
    case Tag::region: return {&statement[0]};
    default: return {};
  }
}

const Syntax& default_declarations() {
  constexpr const char* text =
#include "defaults_text.inc"
      ;
  static const Syntax file =
      parse(std::make_shared<SourceFile>(SourceFile{"defaults.rules", text, true}));
  return file;
}

Description::Lines Description::all(Tag statements) const {
  Lines found;
  for (const Syntax& file : files)
    std::ranges::copy(file.all(statements), std::back_inserter(found));
  std::ranges::copy(default_declarations().all(statements), std::back_inserter(found));
  return found;
}

std::size_t Description::generation_of(const Syntax& phrase) const {
  std::size_t i = 0;
  while (i + 1 < generations.size() && generations[i].file->at.file != phrase.at.file) ++i;
  return i;
}

const Syntax* Description::opener_of(const Syntax& heading) const {
  const auto first =
      std::ranges::find(stages, Tag::phase, [](const Stage& stage) { return stage.heading->tag; });
  const Syntax* found = heading.find(Tag::opener) != nullptr ? &heading : nullptr;
  for (const Syntax* statement : openers) {
    const Syntax* phase = statement->find(Tag::name);
    const bool applies = phase != nullptr ? phase->text == heading[0].text
                                          : first != stages.end() && first->heading == &heading;
    if (applies && (found == nullptr || generation_of(*found) <= generation_of(*statement))) {
      found = statement;
    }
  }
  return found;
}

}  // namespace abax
