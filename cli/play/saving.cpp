#include "abax/cli/play/saving.hpp"

#include <string_view>
#include <utility>

#include "abax/base/system.hpp"
#include "abax/records/file_kinds.hpp"
#include "abax/records/reader.hpp"

namespace abax::cli {
namespace {

std::string_view trimmed(std::string_view text) {
  const std::size_t start = text.find_first_not_of(" \t");
  if (start == std::string_view::npos) return {};
  return text.substr(start, text.find_last_not_of(" \t") + 1 - start);
}

std::string_view unquoted(std::string_view text) {
  using Marks = std::pair<std::string_view, std::string_view>;
  for (const auto& [open, close] : {Marks("\"", "\""), {"'", "'"}, {"“", "”"}, {"‘", "’"}}) {
    if (text.size() >= open.size() + close.size() && text.starts_with(open) &&
        text.ends_with(close)) {
      return text.substr(open.size(), text.size() - open.size() - close.size());
    }
  }
  return text;
}

}  // namespace

SaveRequest save_request(const std::string& typed) {
  constexpr std::string_view flag = "--force";
  std::string_view name = trimmed(typed);
  const bool flag_first = name == flag || name.starts_with("--force ");
  const bool flag_last = !flag_first && name.ends_with(" --force");
  if (flag_first) name.remove_prefix(flag.size());
  if (flag_last) name.remove_suffix(flag.size());
  name = unquoted(trimmed(name));
  if (name.empty()) throw Error("name a file, as in `save game.jsonl`");
  if (name.ends_with(".game") || name.ends_with(".rules")) {
    throw Error("that name is for rules; try `save game.jsonl` or `save board.svg`");
  }
  const std::string home = environment("HOME");
  return {name.starts_with("~/") && !home.empty() ? home + std::string(name.substr(1))
                                                  : std::string(name),
          flag_first || flag_last};
}

FileKind saved_game_file() {
  return {"a single saved game",
          [](std::istream& file) {
            try {
              RecordReader reader(file, "");
              return !reader.next_line() ||
                     (!reader.record().has_other_fields && !reader.next_line());
            } catch (const Error&) {
              return false;
            }
          },
          are_records_as_written};
}

}  // namespace abax::cli
