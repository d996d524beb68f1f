#include "abax/agents/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

namespace abax {

bool SettingsReader::was_asked_for(const std::string& key) const {
  return std::ranges::count(asked_, key) != 0;
}

template <class Number>
Number SettingsReader::parsed(const std::string& key, std::string_view text, Number least,
                              Number most) const {
  Number value{};
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault == std::errc{} && end == text.data() + text.size() && value >= least && value <= most) {
    return value;
  }
  refuse(fmt::format("`{}` is a {}number from {} to {}, not `{}`", key,
                     std::is_integral_v<Number> ? "whole " : "", least, most, text));
}

template <class Number>
std::optional<Number> SettingsReader::given(const std::string& key, Number least, Number most) {
  const std::string* written = text(key);
  return written != nullptr ? std::optional(parsed(key, *written, least, most)) : std::nullopt;
}

template <class Number>
Number SettingsReader::number(const std::string& key, Number least, Number most) {
  const std::string* written = text(key);
  return parsed(key, written != nullptr ? *written : kind_.default_of(key), least, most);
}

template std::optional<int> SettingsReader::given(const std::string&, int, int);
template std::optional<double> SettingsReader::given(const std::string&, double, double);
template std::optional<std::uint32_t> SettingsReader::given(const std::string&, std::uint32_t,
                                                            std::uint32_t);
template std::optional<std::uint64_t> SettingsReader::given(const std::string&, std::uint64_t,
                                                            std::uint64_t);
template int SettingsReader::number(const std::string&, int, int);
template double SettingsReader::number(const std::string&, double, double);
template std::uint32_t SettingsReader::number(const std::string&, std::uint32_t, std::uint32_t);
template std::uint64_t SettingsReader::number(const std::string&, std::uint64_t, std::uint64_t);

std::string SettingsReader::word(const std::string& key, const std::vector<std::string>& choices) {
  const std::string* written = text(key);
  if (written == nullptr) return choices[0];
  if (std::ranges::count(choices, *written) != 0) return *written;
  refuse(fmt::format("`{}` is {}, not `{}`", key, fmt::join(choices, " or "), *written));
}

const std::string* SettingsReader::text(const std::string& key) {
  asked_.push_back(key);
  const auto found = settings_.find(key);
  return found != settings_.end() ? &found->second : nullptr;
}

std::optional<Evaluation> SettingsReader::expression(const std::string& key) {
  const std::string* name = text(key);
  return name != nullptr ? std::optional(arena_.evaluation_named(*name)) : std::nullopt;
}

bool SettingsReader::has_learnt_evaluation() const {
  return has("eval") && settings_.at("eval") == "learned" &&
         !(arena_.has_evaluation && arena_.has_evaluation("learned"));
}

std::unique_ptr<StaticEvaluator> SettingsReader::evaluator() {
  if (!has_learnt_evaluation()) return expression_evaluator(arena_.engine, evaluation());
  text("eval");
  return learnt_evaluator(arena_, training());
}

Training SettingsReader::training() {
  Training wanted;
  if (const std::string* file = text("weights")) {
    wanted.file = *file;
    for (const char* key : {"training", "seed", "seek"}) {
      if (has(key)) refuse(fmt::format("`weights` are trained already, so `{}` cannot apply", key));
    }
  } else {
    if (const std::string* level = text("training")) {
      const auto work = Training::work_named(*level);
      if (!work) refuse(fmt::format("`training` is {}, not `{}`", Training::levels, *level));
      wanted.work = *work;
    }
    wanted.seed = given<std::uint64_t>("seed", 0, ~0ULL).value_or(wanted.seed);
    if (const std::string* ending = text("seek")) wanted.seek = *ending;
  }
  if (arena_.on_training) arena_.on_training(wanted);
  return wanted;
}

bool SettingsReader::avoids_repeats() {
  if (kind_.default_of("repeats") == "avoid") return word("repeats", {"avoid", "allow"}) == "avoid";
  return word("repeats", {"allow", "avoid"}) == "avoid";
}

SettingsReader::Settings SettingsReader::group(std::string_view prefix) {
  Settings found;
  for (const auto& [key, value] : settings_) {
    if (key.starts_with(prefix)) found[key.substr(prefix.size())] = *text(key);
  }
  return found;
}

void SettingsReader::refuse_the_rest() const {
  for (const auto& [key, value] : settings_) {
    if (was_asked_for(key)) continue;
    refuse(
        fmt::format("there is no setting `{}` here; there are {}", key, fmt::join(asked_, ", ")));
  }
}

void SettingsReader::refuse(const std::string& cause) const {
  throw std::invalid_argument(fmt::format("agent `{}`: {}", kind_.name, cause));
}

}  // namespace abax
