// Names for phrases that cannot stand inside others, and the sentences that explain them.
#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "abax/explain/prose/english.hpp"
#include "abax/explain/prose/phraser.hpp"

namespace abax {

using namespace inflection;
using Shape = Words::Shape;

Words Phraser::tight(const Words& words) {
  const bool fits = words.shape != Shape::loose && words.text.size() <= Words::longest_inner;
  return fits ? words : term(words, words.name);
}

Words Phraser::term(const Words& words, const std::string& name, const std::string& remark) {
  const std::string meaning = fmt::format("{}{}{}", name, words.text, remark);
  const auto known = std::ranges::find(terms_, meaning, &Term::meaning);
  if (known != terms_.end()) return known->words;

  std::string label = spaced(name);
  const bool taken =
      std::ranges::any_of(terms_, [&](const Term& old) { return old.words.name == name; });
  if (label.empty() || taken) {
    label += fmt::format("{}{:c}{}", label.empty() ? "" : " ",
                         static_cast<char>('A' + unnamed_ % 26), std::string(unnamed_ / 26, '\''));
    ++unnamed_;
  }
  const bool is_region = words.core == "region";
  if (!is_region) label = in_quotes(label);
  Words brief;
  brief.value = words.value;
  brief.varies = words.varies;
  brief.name = name;
  std::string gloss;
  if (names_cells(words)) {
    brief.pieces = words.pieces && remark.empty();
    brief.single = words.single;
    const std::string noun = brief.pieces ? "piece" : vocabulary_.cell();
    const bool is_noun = is_region && (words.single || label.ends_with('s'));
    brief.text =
        is_noun ? "the " + label : fmt::format("the {} {}{}", label, noun, words.single ? "" : "s");
    brief.other = words.single ? brief.text
                  : is_noun    ? "one of " + brief.text
                               : with_article(fmt::format("{} {}", label, noun));
    gloss = fmt::format("{} {} {}{}", brief.text, words.single ? "is" : "are",
                        words.pieces && !brief.pieces ? "those of " : "", words.text);
  } else if (names_way(words)) {
    brief.route = words.route;
    brief.text = fmt::format("{} the {}{}", words.route ? "by" : "in", label,
                             name == "route" ? ""
                             : words.route   ? " route"
                                             : " direction");
    gloss = fmt::format("{} goes {}", brief.text.substr(3), words.text);
  } else if (words.value.type == Type::truth) {
    brief.text = fmt::format("the {} condition holds", label);
    brief.other = fmt::format("the {} condition does not hold", label);
    gloss = fmt::format("{} when {}", brief.text, words.text);
  } else {
    brief.text =
        fmt::format("the {} {}", label, words.value.type == Type::player ? "side" : "number");
    brief.other = "the opponent of " + brief.text;
    gloss = fmt::format("{} is {}", brief.text, words.text);
  }
  terms_.push_back({meaning, brief, sentence(gloss + remark)});
  terms_.back().words.core = label;
  return terms_.back().words;
}

void Phraser::explained(const Words& term) {
  for (Term& known : terms_) {
    if (known.words.text == term.text) known.gloss.clear();
  }
}

std::string Phraser::glosses(const std::string& passage) {
  std::string said = passage, text;
  // A term is coined after those that its own gloss uses.
  for (const auto& term : std::views::reverse(terms_)) {
    if (term.gloss.empty() || said.find(term.words.core) == std::string::npos) continue;
    said += term.gloss;
    text.append(" ").append(term.gloss);
  }
  return text;
}

}  // namespace abax
