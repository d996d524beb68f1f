#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "abax/agents/evaluator.hpp"
#include "abax/agents/kinds.hpp"

namespace abax {

constexpr std::uint64_t largest_budget = 1'000'000'000'000;

// Reads an agent's settings, and so learns which keys it takes. What it cannot accept is thrown as
// `std::invalid_argument`.
class SettingsReader {
 public:
  using Settings = std::map<std::string, std::string>;

  SettingsReader(const AgentKind& kind, const Settings& settings, const Arena& arena)
      : kind_(kind), settings_(settings), arena_(arena) {}

  bool has(const std::string& key) const { return settings_.contains(key); }
  bool was_asked_for(const std::string& key) const;

  // `Number` is `int`, `std::uint32_t`, `std::uint64_t` or `double`.
  template <class Number>
  std::optional<Number> given(const std::string& key, Number least, Number most);
  // As given, or else the default in the table.
  template <class Number>
  Number number(const std::string& key, Number least, Number most);

  // The first of `choices` is the default.
  std::string word(const std::string& key, const std::vector<std::string>& choices);
  const std::string* text(const std::string& key);
  std::optional<Evaluation> expression(const std::string& key);
  // The settings whose keys have this prefix, without it.
  Settings group(std::string_view prefix);

  Evaluation evaluation() { return expression("eval").value_or(Evaluation::material); }
  // What `eval` names: an expression, or learnt weights.
  std::unique_ptr<StaticEvaluator> evaluator();
  // Whether `eval` is `learned`, in a game that has no evaluation of that name.
  bool has_learnt_evaluation() const;
  // `weights`, or else `training`, `seed` and `seek`.
  Training training();
  // Whether `repeats` is `avoid`.
  bool avoids_repeats();
  // Zero if there is no limit.
  double seconds() { return given("seconds", 0.001, 1e6).value_or(0); }
  std::size_t memory_in_bytes() { return number<std::uint64_t>("memory", 1, 16'384) << 20; }

  void refuse_the_rest() const;
  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  template <class Number>
  Number parsed(const std::string& key, std::string_view text, Number least, Number most) const;

  const AgentKind& kind_;
  const Settings& settings_;
  const Arena& arena_;
  std::vector<std::string> asked_;
};

}  // namespace abax
