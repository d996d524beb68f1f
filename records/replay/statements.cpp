#include "abax/records/replay/statements.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "abax/base/text.hpp"
#include "abax/grammar/load/catalogue.hpp"
#include "abax/grammar/load/declarations.hpp"

namespace abax {
namespace {

// "Nine Men's Morris" is nine-mens-morris.
std::string letters_in(const std::string& name) {
  std::string letters = lowercase(name);
  std::erase_if(letters, [](char letter) {
    return std::string_view(" -_',").find(letter) != std::string_view::npos;
  });
  return letters;
}

std::string text_of(const Statement& statement) {
  return fmt::format("{} \"{}\"{}", printable(statement.tag, 40), printable(statement.value, 60),
                     statement.written ? "" : " by default");
}

}  // namespace

bool is_called(const Description& game, const std::string& name) {
  static const std::vector<std::string> shipped = shipped_games();
  const std::string wanted = letters_in(name);
  for (std::size_t i = game.generations.size(); i-- > 0;) {
    const Description::Generation& generation = game.generations[i];
    if (letters_in(generation.name) == wanted) return true;
    for (const Syntax& statement : generation.file->parts) {
      if (statement.tag != Tag::game && statement.tag != Tag::alias) continue;
      for (const Syntax* word : statement.all(statement.tag == Tag::game ? Tag::text : Tag::name)) {
        if (letters_in(word->text) == wanted) return true;
      }
    }
    if (std::ranges::binary_search(shipped, generation.name)) break;
  }
  return false;
}

Understanding understood(const std::vector<Statement>& statements, const Rules& rules,
                         const FileTags& tags, const Settings& fixed) {
  Understanding found;
  std::vector<std::string> foreign, overruled;
  for (const Statement& statement : statements) {
    const auto tag = tags.find(lowercase(statement.tag));
    const std::string value = lowercase(statement.value);
    if (tag != tags.end() && tag->second.values.contains(value)) {
      for (const auto& [option, wanted] : tag->second.values.at(value)) {
        const auto set = fixed.find(option);
        if (set == fixed.end()) {
          found.options[option] = wanted;
        } else if (lowercase(set->second) != wanted) {
          overruled.push_back(fmt::format("the file states {}, which is {}={}, but {}={} is set",
                                          text_of(statement), option, wanted, option,
                                          printable(set->second, 40)));
        }
      }
      continue;
    }
    if (statement.of == Statement::Of::game && tag != tags.end() && tag->second.own) {
      throw Error(fmt::format("the file states {}, which is another game than {}",
                              text_of(statement), printable(rules.name)));
    }
    const bool fits = statement.of == Statement::Of::name
                          ? statement.usual || is_called(*rules.description, statement.value)
                          : statement.usual && tag == tags.end();
    if (!fits) foreign.push_back(text_of(statement));
  }
  if (!foreign.empty()) {
    found.mismatch =
        fmt::format("the file states {}, which {} does not declare: its rules may differ",
                    listed(foreign, "and"), printable(rules.name));
  }
  for (const std::string& text : overruled)
    found.mismatch += (found.mismatch.empty() ? "" : "; ") + text;
  return found;
}

}  // namespace abax
