#include "abax/records/formats/transcript.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/trim.hpp>

#include "abax/base/text.hpp"

namespace abax {

void Transcript::add(Word word) {
  bytes += word.text.size();
  if (words.size() == most_words || bytes > most_bytes)
    return refuse(word.at, "this game passes the limit of 100,000 moves or 4 MiB of them");
  words.push_back(std::move(word));
}

void Transcript::add_tag(const std::string& name, const std::string& value) {
  if (tags.size() < most_tags && !value.empty())
    tags.emplace_back(printable(name, longest_tag), printable(value, longest_tag));
}

std::string Transcript::tag(const std::string& name) const {
  for (const auto& [key, value] : tags) {
    if (lowercase(key) == name) return value;
  }
  return "";
}

void Transcript::refuse(const TextPlace& place, std::string cause) {
  if (!fault) fault = {std::move(cause), place};
}

void Transcript::state(Statement::Of of, const std::string& tag, const std::string& value) {
  const std::string lower = lowercase(value);
  if (statements.size() < most_tags)
    statements.push_back({of, tag, value, lower == "standard" || lower == "normal"});
}

void Transcript::warn(std::string warning) {
  if (warnings.size() < 4) warnings.push_back(std::move(warning));
}

void Transcript::warn_of_result(const std::string& written) {
  warn(
      fmt::format("the result `{}` is not understood, and counts as none", printable(written, 40)));
}

void Transcript::note_reason(const std::string& account) {
  const std::string lower = lowercase(account);
  const auto has = [&](const char* words) { return lower.find(words) != std::string::npos; };
  // The word `time` alone also counts repetitions.
  constexpr std::array clock{"timeout",      "time out",     "time-out",  "timed out",
                             "on time",      "of time",      "by time",   "time limit",
                             "time forfeit", "time expired", "time loss", "time is up",
                             "flag fell"};
  if (has("forfeit")) reason = "forfeit";
  if (has("resign")) reason = "resignation";
  if (std::ranges::any_of(clock, has) || boost::trim_copy(lower) == "time") reason = "timeout";
}

}  // namespace abax
