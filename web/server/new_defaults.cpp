// `file`: the text of a game's own file, with a `default` line for each option that is changed, so
// that its evidence stays as it is. Each example is told the old defaults, so it still passes.
#include <algorithm>
#include <map>

#include "abax/grammar/load/declarations.hpp"
#include "abax/web/server/routes.hpp"

namespace abax::web {
namespace {

// A phrase's own length takes in the space and comment after it.
std::size_t end_of(const Syntax& phrase) {
  const std::string& text = phrase.at.file->text;
  if (phrase.tag == Tag::text) {
    const std::size_t inside = phrase.at.offset + phrase.text.size();
    return inside + (text[inside] == '"' ? 1 : std::string_view("”").size());
  }
  return phrase.parts.empty() ? phrase.at.offset + phrase.text.size() : end_of(phrase.parts.back());
}

class Edits {
 public:
  void replace(const Syntax& word, const std::string& text) {
    edits_[word.at.offset] = {word.text.size(), text};
  }
  void insert(std::size_t offset, const std::string& text) { edits_[offset].second += text; }
  bool has(std::size_t offset) const { return edits_.contains(offset); }

  std::string applied_to(std::string text) const {
    for (const auto& [offset, edit] : edits_) text.replace(offset, edit.first, edit.second);
    return text;
  }

 private:
  std::map<std::size_t, std::pair<std::size_t, std::string>, std::greater<>> edits_;
};

// Just below the option's own lines, or else at the end of the file.
void set_default(Edits& edits, const Syntax& file, const Option& option) {
  std::size_t end = file.length;
  bool restated = false;
  for (const Syntax& line : file.parts) {
    if (line.tag == Tag::option && line[0].text == option.name) end = line.at.offset + line.length;
    if (line.tag != Tag::new_default || line[0][0].text != option.name) continue;
    edits.replace(line[0][1], option.chosen);
    restated = true;
  }
  if (restated) return;
  const std::string line = fmt::format("default {} = {}", option.name, option.chosen);
  edits.insert(end, file.at.file->text[end - 1] == '\n' ? line + "\n" : "\n" + line);
}

void keep_old_default(Edits& edits, const Syntax& example, const Option& option) {
  const std::vector<const Syntax*> settings = example.all(Tag::setting);
  const auto sets_it = [&](const Syntax* setting) { return (*setting)[0].text == option.name; };
  if (std::ranges::any_of(settings, sets_it)) return;
  const std::size_t end = end_of(settings.empty() ? example[0] : *settings.back());
  edits.insert(end, fmt::format("{} {} = {}", settings.empty() && !edits.has(end) ? " with" : ",",
                                option.name, option.values[0].text));
}

std::string with_new_defaults(const Rules& rules) {
  const Syntax& file = rules.description->files.front();
  Edits edits;
  for (const Option& option : rules.options) {
    if (option.chosen == option.values[0].text) continue;
    for (const Syntax* example : file.all(Tag::example)) keep_old_default(edits, *example, option);
    set_default(edits, file, option);
  }
  return edits.applied_to(file.at.file->text);
}

struct FileRoute {
  GameSpec spec;

  void declare(Fields& fields) { fields.game(spec); }
  void run(Front& front) const { front.answer({{"text", with_new_defaults(spec.rules())}}); }
};

}  // namespace

void prepare_file(Fields& fields) { api::prepare<FileRoute>(fields); }

}  // namespace abax::web
