#include "abax/study/plan/programs.hpp"

#include "abax/agents/ugi.hpp"
#include "abax/base/key.hpp"
#include "abax/base/system.hpp"
#include "abax/base/written.hpp"

namespace abax::study {
namespace {

constexpr const char* program_prefix = "<program>/";

std::string key_of_command(const std::string& command) {
  std::vector<std::string> words = command_words(command);
  if (words.empty()) return "none";
  if (const auto found = programs_called(words[0]); !found.empty()) words[0] = found[0];
  Key key;
  for (const std::string& word : words) {
    if (std::error_code ignored; std::filesystem::is_regular_file(word, ignored))
      key.put(checksum_of(word));
  }
  return key.key();
}

}  // namespace

std::string programs_key(const PlaySpec& spec, StudySource& source) {
  std::vector<std::string> keys;
  for (const std::string& text : spec.agents) {
    const AgentSpec agent(text);
    for (const std::string& command : agent.commands()) {
      std::string& kept = source.texts[program_prefix + command];
      if (kept.empty()) kept = key_of_command(command);
      keys.push_back(kept);
    }
  }
  return keys.empty() ? "" : key_of(keys);
}

void forget_programs(StudySource& source) {
  std::erase_if(source.texts,
                [](const auto& text) { return text.first.starts_with(program_prefix); });
}

}  // namespace abax::study
