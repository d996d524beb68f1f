#include "abax/study/read/document.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "abax/base/text.hpp"
#include "abax/grammar/load/options.hpp"

namespace abax::study {
namespace {

using File = std::shared_ptr<const SourceFile>;

constexpr std::size_t deepest_key = 32;

// toml++ recurses once for each part of a dotted key, and a key has one line.
void check_dots(const File& file) {
  constexpr std::size_t most_on_dotted_lines = 10'000;
  std::size_t on_line = 0, excess = 0;
  for (std::size_t at = 0; at < file->text.size(); ++at) {
    if (file->text[at] == '\n') on_line = 0;
    if (file->text[at] == '.' && ++on_line > deepest_key && ++excess > most_on_dotted_lines)
      throw Error({file, at}, "this key has too many parts");
  }
}

// Of the comment or the string in straight quotes that starts the text. Else 0.
std::size_t verbatim_length(std::string_view text) {
  if (text[0] == '#') return std::min(text.find('\n'), text.size());
  if (text[0] != '"' && text[0] != '\'') return 0;
  const std::string_view quote = text.substr(0, text.starts_with(std::string(3, text[0])) ? 3 : 1);
  std::size_t at = quote.size();
  while (at < text.size() && !text.substr(at).starts_with(quote))
    at += text[at] == '\\' && text[0] == '"' ? 2 : 1;
  return std::min(text.find_first_not_of(text[0], at), text.size());
}

// Makes plain the quotes and spaces of a word processor, where they stand for TOML's own. Each
// character is swapped for one, so that lines and columns stay as they were.
std::string straightened(std::string_view text) {
  std::string plain;
  std::string_view closers;  // within curly quotes
  bool has_odd_spaces = false;
  for (std::size_t at = 0, verbatim_end = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    std::string_view character = first_character(rest);
    const auto is_among = [&](std::string_view marks) {
      return marks.find(character) != marks.npos;
    };
    const bool outside = at >= verbatim_end && closers.empty();
    const bool apostrophe = character == "’" && rest.size() > 3 &&
                            std::isalpha(static_cast<unsigned char>(rest[3])) != 0;
    if (outside) verbatim_end = at + verbatim_length(rest);
    at += character.size();
    if (is_among("\u00a0\u2002\u2003\u2007\u2009\u200b\u202f") && (outside || has_odd_spaces)) {
      has_odd_spaces = true;
      character = " ";
    } else if (outside ? is_among("“”„‘’") : is_among(closers) && !apostrophe) {
      closers = !outside ? "" : is_among("‘’") ? "‘’" : "“”\"";
      character = "\"";
    } else if (character == "\n") {
      closers = "";
    }
    plain += character;
  }
  return plain;
}

class Converter {
 public:
  explicit Converter(File file) : file_(std::move(file)) {
    const std::string_view text = file_->text;
    for (std::size_t at = 0; at < text.size(); at += first_character(text.substr(at)).size()) {
      offsets_.push_back(at);
      if (text[at] == '\n') line_starts_.push_back(offsets_.size());
    }
    offsets_.push_back(text.size());
  }

  // toml++ counts lines and characters from 1.
  Location place(const toml::source_region& region) const {
    const auto line = std::clamp<std::size_t>(region.begin.line, 1, line_starts_.size());
    const auto column = std::max<std::size_t>(region.begin.column, 1);
    return {file_, offsets_[std::min(line_starts_[line - 1] + column, offsets_.size()) - 1]};
  }

  Entry entry(const toml::node& node, const std::string& key, const Location& key_at,
              std::size_t depth = 0) const {
    if (depth > deepest_key)
      throw Error({file_, key_at.offset + key.size()}, "this key has too many parts");
    Entry made{Entry::Kind::table, key, key_at, place(node.source()), {}, {}};
    if (const auto* table = node.as_table()) {
      for (const auto& [name, value] : *table) {
        Entry item = entry(value, lowercase(name.str()), place(name.source()), depth + 1);
        if (made.find(item.key) != nullptr) {
          throw Error(item.key_at, fmt::format("`{}` is given twice", printable(item.key)));
        }
        made.items.push_back(std::move(item));
      }
      std::ranges::sort(made.items, {}, [](const Entry& item) { return item.key_at.offset; });
    } else if (const auto* list = node.as_array()) {
      made.kind = Entry::Kind::list;
      for (const toml::node& item : *list) made.items.push_back(entry(item, key, key_at, depth));
    } else {
      std::tie(made.kind, made.spelling) = scalar(node, made);
    }
    return made;
  }

 private:
  static std::pair<Entry::Kind, std::string> scalar(const toml::node& node, const Entry& entry) {
    using enum Entry::Kind;
    if (const auto* value = node.as_string()) return {text, value->get()};
    if (const auto* value = node.as_integer()) return {whole, fmt::to_string(value->get())};
    if (const auto* value = node.as_floating_point()) return {real, fmt::to_string(value->get())};
    if (const auto* value = node.as_boolean()) return {truth, fmt::to_string(value->get())};
    entry.refuse("a study takes no dates or times; put this in quotes");
  }

  File file_;
  std::vector<std::size_t> offsets_;         // of each character, and of the end
  std::vector<std::size_t> line_starts_{0};  // in characters
};

}  // namespace

Entry parse_document(const SourceFile& source) {
  const auto file = std::make_shared<const SourceFile>(source);
  const Converter converter(file);
  check_dots(file);
  try {
    return converter.entry(toml::parse(straightened(file->text)), "study", {file, 0});
  } catch (const toml::parse_error& fault) {
    std::string cause = "this is not valid TOML: " + printable(fault.description());
    if (cause.find("parsing value") != cause.npos || cause.find("parsing boolean") != cause.npos)
      cause += "; words go in quotes, and `true` and `false` in lower case";
    throw Error(converter.place(fault.source()), cause);
  }
}

void Entry::refuse(const std::string& cause) const { throw Error(at, cause); }

const Entry* Entry::find(std::string_view name) const {
  const auto found = std::ranges::find(items, name, &Entry::key);
  return kind != Kind::table || found == items.end() ? nullptr : &*found;
}

const Entry& Entry::get(std::string_view name) const {
  if (const Entry* found = find(name)) return *found;
  refuse(fmt::format("`{}` is missing here", name));
}

const std::vector<Entry>& Entry::table() const {
  if (kind != Kind::table)
    refuse(fmt::format("`{}` takes a table: {{ name = value }}", printable(key)));
  return items;
}

void Entry::allow(const std::vector<std::string>& keys) const {
  for (const Entry& item : table()) {
    if (std::ranges::count(keys, item.key) != 0) continue;
    std::string hint = suggestion(item.key, keys);
    if (hint.empty()) hint = "; there are " + listed(keys, "and");
    throw Error(item.key_at, fmt::format("there is no key `{}` here{}", printable(item.key), hint));
  }
}

std::vector<const Entry*> Entry::each() const {
  if (kind != Kind::list) return {this};
  std::vector<const Entry*> all;
  all.reserve(items.size());
  for (const Entry& item : items) all.push_back(&item);
  return all;
}

std::vector<const Entry*> Entry::each(std::string_view name) const {
  const Entry* found = find(name);
  return found != nullptr ? found->each() : std::vector<const Entry*>{};
}

const std::string& Entry::text() const {
  if (kind != Kind::text) refuse(fmt::format("`{}` takes text in quotes", printable(key)));
  return spelling;
}

std::string Entry::text_or(std::string_view name, const std::string& fallback) const {
  const Entry* found = find(name);
  return found != nullptr ? found->text() : fallback;
}

std::size_t Entry::one_of(const std::vector<std::string>& choices) const {
  const auto found = std::ranges::find(choices, lowercase(text()));
  if (found != choices.end()) return found - choices.begin();
  refuse(fmt::format("`{}` is {}, not `{}`", key, listed(choices), printable(spelling)));
}

const std::string& Entry::scalar() const {
  if (kind >= Kind::list) refuse("expected a number, `true`, `false` or a word in quotes");
  return spelling;
}

std::uint64_t Entry::whole(std::uint64_t least, std::uint64_t most) const {
  const auto value = kind == Kind::whole ? whole_number(spelling) : std::nullopt;
  if (!value || *value < 0 || static_cast<std::uint64_t>(*value) < least ||
      static_cast<std::uint64_t>(*value) > most) {
    refuse(fmt::format("`{}` takes a whole number from {} to {}{}", key, least, most,
                       kind == Kind::text ? ", without quotes" : ""));
  }
  return *value;
}

std::uint64_t Entry::whole_or(std::string_view name, std::uint64_t fallback, std::uint64_t least,
                              std::uint64_t most) const {
  return find(name) != nullptr ? get(name).whole(least, most) : fallback;
}

double Entry::number() const {
  double value = NAN;
  if (kind == Kind::whole || kind == Kind::real) {
    std::from_chars(spelling.data(), spelling.data() + spelling.size(), value);
  }
  if (!std::isfinite(value)) refuse(fmt::format("`{}` takes a number", key));
  return value;
}

bool Entry::truth_or(std::string_view name, bool fallback) const {
  const Entry* found = find(name);
  if (found == nullptr) return fallback;
  if (found->kind != Kind::truth) found->refuse(fmt::format("`{}` takes `true` or `false`", name));
  return found->spelling == "true";
}

}  // namespace abax::study
