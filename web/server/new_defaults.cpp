#include "abax/web/server/new_defaults.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "abax/grammar/load/declarations.hpp"
#include "abax/lab/game.hpp"

namespace abax::web {
namespace {

// A phrase's own length takes in the space and comment after it.
std::size_t end_of(const Syntax& phrase) {
  const std::string& text = phrase.at.file->text;
  if (phrase.tag == Tag::text) {
    const std::size_t inside = phrase.at.offset + phrase.text.size();
    return inside + (text[inside] == '"' ? 1 : std::string_view("”").size());
  }
  if (phrase.parts.empty()) return phrase.at.offset + phrase.text.size();
  const std::size_t end = end_of(phrase.parts.back());
  return phrase.tag == Tag::evidence ? text.find(']', end) + 1 : end;
}

std::string as_written(const Syntax& phrase) {
  return phrase.at.file->text.substr(phrase.at.offset, end_of(phrase) - phrase.at.offset);
}

class Edits {
 public:
  void replace(const Syntax& first, const Syntax& last, const std::string& text) {
    edits_[first.at.offset] = {end_of(last) - first.at.offset, text};
  }
  void replace(const Syntax& phrase, const std::string& text) { replace(phrase, phrase, text); }
  void insert(std::size_t offset, const std::string& text) { edits_[offset].second += text; }
  bool has(std::size_t offset) const { return edits_.contains(offset); }

  std::string applied_to(std::string text) const {
    for (const auto& [offset, edit] : edits_) text.replace(offset, edit.first, edit.second);
    return text;
  }

 private:
  std::map<std::size_t, std::pair<std::size_t, std::string>, std::greater<>> edits_;
};

bool is_inherited(const Description& game, const std::string& name) {
  const std::size_t count = game.generations.size();
  return count > 1 && std::ranges::count(game.generations[count - 2].options, name, &Option::name);
}

void restate(Edits& edits, const Syntax& statement, const Option& option, bool inherited) {
  const std::vector<const Syntax*> values = statement.all(Tag::value);
  const Syntax& first = *values[0];
  if (const Syntax* range = first.find(Tag::range); option.any_in_range) {
    edits.replace(first, fmt::format("{}{} [design]", option.chosen,
                                     range ? " from " + as_written(*range) : ""));
  } else if (values.size() > 1) {
    const Syntax& chosen = *values[option.find(option.chosen) - option.values.data()];
    edits.replace(first, as_written(chosen));
    edits.replace(chosen, as_written(first));
  } else {
    edits.replace(first, inherited
                             ? option.chosen
                             : fmt::format("{} [design] | {}", option.chosen, as_written(first)));
  }
}

void keep_old_default(Edits& edits, const Syntax& example, const Option& option) {
  const std::vector<const Syntax*> settings = example.all(Tag::setting);
  const auto sets_it = [&](const Syntax* setting) { return (*setting)[0].text == option.name; };
  if (std::ranges::any_of(settings, sets_it)) return;
  const std::size_t end = end_of(settings.empty() ? example[0] : *settings.back());
  edits.insert(end, fmt::format("{} {} = {}", settings.empty() && !edits.has(end) ? " with" : ",",
                                option.name, option.values[0].text));
}

// What vouched for an option's old default says nothing of the new one.
void withdraw(Edits& edits, const Syntax& vouch, const Settings& changed) {
  const std::vector<const Syntax*> names = vouch.all(Tag::name);
  std::vector<std::string> kept;
  for (const Syntax* name : names) {
    if (!changed.contains(name->text)) kept.push_back(name->text);
  }
  if (kept.empty()) {
    edits.replace(vouch, "");
  } else if (kept.size() < names.size()) {
    edits.replace(*names.front(), *names.back(), fmt::format("{}", fmt::join(kept, ", ")));
  }
}

}  // namespace

std::string with_new_defaults(const Rules& rules) {
  const Syntax& file = rules.description->files.front();
  const std::vector<const Syntax*> statements = file.all(Tag::option);
  Edits edits;
  std::string added;
  for (const Option& option : rules.options) {
    if (option.chosen == option.values[0].text) continue;
    const auto own = std::ranges::find(statements, option.name,
                                       [](const Syntax* line) { return (*line)[0].text; });
    if (own != statements.end()) {
      restate(edits, **own, option, is_inherited(*rules.description, option.name));
    } else {
      added += fmt::format("option {} = {}{}\n", option.name, option.chosen,
                           option.any_in_range ? " [design]" : "");
    }
    for (const Syntax* example : file.all(Tag::example)) keep_old_default(edits, *example, option);
  }
  for (const Syntax* vouch : file.all(Tag::vouch)) withdraw(edits, *vouch, changed_options(rules));
  const std::string text = edits.applied_to(file.at.file->text);
  return added.empty() || text.ends_with('\n') ? text + added : fmt::format("{}\n{}", text, added);
}

}  // namespace abax::web
