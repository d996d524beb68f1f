#include "abax/lab/formats/transcript.hpp"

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

void Transcript::note_reason(const std::string& account) {
  const std::string lower = lowercase(account);
  if (lower.find("resign") != std::string::npos) reason = "resignation";
  if (lower.find("time") != std::string::npos) reason = "timeout";
}

}  // namespace abax
