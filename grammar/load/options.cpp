#include "abax/grammar/load/options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "abax/base/text.hpp"

namespace abax {
namespace {

Option::Kind kind_of(const Syntax& word) {
  if (word.tag == Tag::number) return Option::Kind::number;
  return word.text == "true" || word.text == "false" ? Option::Kind::truth : Option::Kind::word;
}

std::string spelling(const Syntax& word) {
  return word.tag == Tag::number ? std::to_string(word.integer()) : word.text;
}

// The value in its one spelling.
std::string accepted(const Option& option, const std::string& typed, const Location& at) {
  const auto number = whole_number(typed);
  std::string text = number ? std::to_string(*number) : lowercase(typed);
  const bool in_range = number && *number >= option.low && *number <= option.high;
  if (option.any_in_range ? in_range : option.find(text) != nullptr) return text;
  throw Error(
      at,
      fmt::format("option `{}` cannot be `{}`: it takes {}{}", option.name, printable(typed),
                  option.allowed(),
                  number ? "" : suggestion(text, texts_from(option.values, &Option::Value::text))));
}

Option with_new_default(Option option, const Syntax& value) {
  option.make_default(spelling(value[0]), value.at);
  if (value.find(Tag::evidence) != nullptr) option.values[0].evidence = evidence_of(value);
  if (option.any_in_range) option.values.resize(1);
  return option;
}

}  // namespace

Option Option::declared(const Syntax& statement, const Option* inherited) {
  const auto entries = statement.all(Tag::value);
  const Syntax& first = *entries[0];
  const Syntax* range = first.find(Tag::range);
  if (inherited != nullptr && entries.size() == 1 && range == nullptr) {
    Option option = with_new_default(*inherited, first);
    option.at = statement[0].at;
    if (const Syntax* says = statement.find(Tag::says)) option.says = says;
    return option;
  }

  Option option;
  option.name = statement[0].text;
  option.at = statement[0].at;
  option.says = statement.find(Tag::says);
  option.kind = kind_of(first[0]);
  option.any_in_range = option.kind == Kind::number && entries.size() == 1;
  for (const Syntax* entry : entries) {
    const Syntax& word = (*entry)[0];
    if (kind_of(word) != option.kind) {
      throw Error(word.at, "an option's values are all numbers, all words, or `true` and `false`");
    }
    if (option.find(spelling(word)) != nullptr) {
      throw Error(word.at, fmt::format("`{}` is listed twice", word.text));
    }
    if (entry->find(Tag::range) != nullptr && !option.any_in_range) {
      throw Error(entry->find(Tag::range)->at, "a range goes with a single number");
    }
    if (const Syntax* mark = entry->find(Tag::earlier)) {
      if (entry == &first || !option.earlier.empty())
        throw Error(mark->at, "`as before` marks one value, which is not the first");
      option.earlier = spelling(word);
    }
    option.values.push_back({spelling(word), evidence_of(*entry)});
  }
  if (option.kind == Kind::truth && entries.size() == 1) {
    option.values.push_back({first[0].text == "true" ? "false" : "true", {}});
  }
  if (range != nullptr) {
    option.low = (*range)[0].integer();
    option.high = (*range)[1].integer();
  }
  if (inherited != nullptr && option.find(inherited->earlier) != nullptr)
    option.earlier = inherited->earlier;
  option.chosen = accepted(option, option.values[0].text, first.at);
  return option;
}

void Option::make_default(const std::string& text, const Location& at) {
  chosen = accepted(*this, text, at);
  const Value value{chosen, evidence()};
  std::erase_if(values, [&](const Value& old) { return old.text == chosen; });
  values.insert(values.begin(), value);
}

const Option::Value* Option::find(const std::string& text) const {
  const auto found = std::ranges::find(values, text, &Value::text);
  return found == values.end() ? nullptr : &*found;
}

Evidence Option::evidence() const {
  const Value* value = find(chosen);
  return value != nullptr ? value->evidence : Evidence{};
}

std::string Option::allowed() const {
  return any_in_range ? fmt::format("a whole number from {} to {}", low, high)
                      : listed(texts_from(values, &Value::text));
}

void choose(std::vector<Option>& options, const Settings& settings, const Location& game) {
  for (const auto& [typed_name, typed_value] : settings) {
    const std::string name = lowercase(typed_name);
    const auto option = std::ranges::find(options, name, &Option::name);
    if (option != options.end()) {
      option->chosen = accepted(*option, typed_value, option->at);
      continue;
    }
    const std::vector<std::string> names = texts_from(options, &Option::name);
    std::string hint = suggestion(name, names);
    if (hint.empty()) {
      hint = names.empty() ? "; it has no options" : "; its options are " + listed(names, "and");
    }
    throw Error(game, fmt::format("this game has no option `{}`{}", printable(typed_name), hint));
  }
}

Settings uncorrected(const std::vector<Option>& options, Settings settings) {
  for (const Option& option : options) {
    const auto sets_it = [&](const auto& given) { return lowercase(given.first) == option.name; };
    if (!option.earlier.empty() && std::ranges::none_of(settings, sets_it))
      settings[option.name] = option.earlier;
  }
  return settings;
}

std::string listed(const std::vector<std::string>& words, std::string_view last) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 < words.size() ? ", " : fmt::format(" {} ", last);
    text += words[i];
  }
  return text;
}

}  // namespace abax
