#include "abax/explain/prose/english.hpp"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <set>
#include <string_view>

namespace abax::inflection {
namespace {

using Forms = std::map<std::string, std::string>;

const Forms& plural_verbs() {
  static const Forms verbs = [] {
    Forms all{{"has", "have"}, {"is", "are"},      {"does", "do"},       {"was", "were"},
              {"goes", "go"},  {"passes", "pass"}, {"touches", "touch"}, {"reaches", "reach"}};
    for (const std::string verb :
         {"win",   "lose", "move", "begin", "open", "start", "capture", "place",  "hold", "lie",
          "stand", "form", "make", "take",  "play", "sit",   "see",     "become", "join", "get"}) {
      all[verb + "s"] = verb;
    }
    return all;
  }();
  return verbs;
}

// Changes a word, less any punctuation after it, if `change` knows it.
template <class Change>
bool inflect(std::string& word, const Change& change) {
  const std::size_t end = std::min(word.find_first_of(",.;:"), word.size());
  const std::string changed = change(word.substr(0, end));
  if (!changed.empty()) word.replace(0, end, changed);
  return !changed.empty();
}

void agree(std::vector<std::string>& words, std::size_t at, const Forms& singulars) {
  static const std::set<std::string> nouns{"pieces", "moves", "cells", "squares", "points", "times",
                                           "ranks",  "files", "turns", "rows",    "pits"};
  const auto plural_verb = [](const std::string& word) {
    return plural_verbs().contains(word) ? plural_verbs().at(word) : "";
  };
  const auto singular_verb = [](const std::string& word) {
    const auto verb = std::ranges::find(plural_verbs(), word, &Forms::value_type::second);
    return verb != plural_verbs().end() ? verb->first : "";
  };
  const auto singular_noun = [&](const std::string& word) {
    if (singulars.contains(word)) return singulars.at(word);
    return nouns.contains(word) ? word.substr(0, word.size() - 1) : "";
  };
  std::string& next = words[at + 1];
  std::string& after_next = words[std::min(at + 2, words.size() - 1)];
  switch (words[at].back()) {
    case plural_mark: inflect(next, plural_verb); break;
    case single_mark: inflect(next == "that" ? after_next : next, singular_verb); break;
    case one_mark:
      if (!inflect(next, singular_noun) && next.size() > 3) inflect(after_next, singular_noun);
      break;
    default: break;
  }
}

}  // namespace

std::string spaced(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return boost::trim_copy(name);
}

std::string in_quotes(const std::string& name) { return "“" + spaced(name) + "”"; }

std::string capitalised(std::string text) {
  // A cell's name keeps its case.
  const bool cell = text.size() > 1 && text[1] >= '0' && text[1] <= '9';
  if (!text.empty() && !cell && text[0] >= 'a' && text[0] <= 'z')
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string plural_of(const std::string& noun) {
  if (noun == "man" || noun.ends_with(" man")) return noun.substr(0, noun.size() - 2) + "en";
  const bool hisses =
      noun.ends_with('s') || noun.ends_with('x') || noun.ends_with("ch") || noun.ends_with("sh");
  return noun + (hisses ? "es" : "s");
}

std::string with_article(const std::string& noun) {
  const std::size_t first = noun.starts_with("“") ? std::string_view("“").size() : 0;
  return (noun.find_first_of("aeiouAEFHILMNORSX", first) == first ? "an " : "a ") + noun;
}

std::string sentence(const std::string& clause) {
  std::string text = capitalised(boost::trim_copy(clause));
  if (!text.empty() && std::string_view(".!?").find(text.back()) == std::string_view::npos &&
      !text.ends_with(".”")) {
    text += '.';
  }
  return text;
}

std::string finished(const std::string& text, const Forms& singulars) {
  std::vector<std::string> words;
  std::string pasted = boost::replace_all_copy(text, std::string{plural_mark} + "'s", "'");
  boost::replace_all(pasted, " among any of ", " among ");
  boost::split(words, pasted, boost::is_any_of(" \t"));
  std::erase(words, "");
  for (std::size_t i = 0; i + 1 < words.size(); ++i) agree(words, i, singulars);
  std::string whole;
  for (const char letter : boost::join(words, " ")) {
    if (letter >= plural_mark && letter <= single_mark) continue;
    const bool stop = std::string_view(",.;:").find(letter) != std::string_view::npos;
    while (stop && (whole.ends_with(' ') || whole.ends_with(','))) whole.pop_back();
    whole += letter;
  }
  return whole;
}

}  // namespace abax::inflection
