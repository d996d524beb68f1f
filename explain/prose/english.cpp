#include "abax/explain/prose/english.hpp"

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <string_view>

namespace abax {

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

std::string typeset(const std::string& text) {
  std::string whole;
  for (const char letter : text) {
    const bool blank = letter == ' ' || letter == '\t';
    const bool stop = std::string_view(",.;:").find(letter) != std::string_view::npos;
    while (stop && (whole.ends_with(' ') || whole.ends_with(','))) whole.pop_back();
    if (!blank || !whole.ends_with(' ')) whole += blank ? ' ' : letter;
  }
  return boost::trim_copy(whole);
}

std::string in_words(std::int64_t number) {
  return (number < 0 ? "minus " : "") + std::to_string(std::abs(number));
}

}  // namespace abax
