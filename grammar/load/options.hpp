#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "abax/grammar/load/evidence.hpp"
#include "abax/grammar/syntax/syntax.hpp"

namespace abax {

// Option names to values, as typed: a number, `true`, `false` or a word.
using Settings = std::map<std::string, std::string>;

struct Option {
  enum class Kind : std::uint8_t { number, truth, word };
  struct Value {
    std::string text;
    Evidence evidence;
  };

  std::string name;
  Kind kind = Kind::number;
  std::vector<Value> values;  // the first is the default
  bool any_in_range = false;  // a number that is not limited to `values`
  std::int64_t low = 0, high = 1'000'000;
  Location at;
  std::string chosen;
  const Syntax* says = nullptr;
  std::string earlier;  // of a correction: the value that gives the rules as they were before it

  // `inherited` is the parent's option of this name: one value then only changes the default.
  static Option declared(const Syntax& statement, const Option* inherited);

  // Every value keeps its evidence. Throws an `Error` at `at` for one that it does not take.
  void make_default(const std::string& text, const Location& at);
  const Value* find(const std::string& text) const;
  Evidence evidence() const;
  // "slide or step", "a whole number from 2 to 26"
  std::string allowed() const;
};

// Applies settings to options, and refuses unknown names and values.
void choose(std::vector<Option>& options, const Settings& settings, const Location& game);

// The settings, with the earlier value for each correction that they leave out.
Settings uncorrected(const std::vector<Option>& options, Settings settings);

// What `text_of` gives for each item.
template <class Items, class Text>
std::vector<std::string> texts_from(const Items& items, const Text& text_of) {
  std::vector<std::string> texts;
  texts.reserve(std::size(items));
  for (const auto& item : items) texts.emplace_back(std::invoke(text_of, item));
  return texts;
}

// "a, b or c"
std::string listed(const std::vector<std::string>& words, std::string_view last = "or");

}  // namespace abax
