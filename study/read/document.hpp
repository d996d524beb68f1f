// A TOML file as a tree whose every key and value knows its place, for messages with a caret.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "abax/base/diagnostic.hpp"

namespace abax::study {

// The accessors throw an `Error` at the value if it is of another kind.
struct Entry {
  enum class Kind : std::uint8_t { text, whole, real, truth, list, table };

  Kind kind = Kind::table;
  std::string key;  // in lower case; the items of a list have the list's
  Location key_at, at;
  std::string spelling;      // of anything but a list or a table
  std::vector<Entry> items;  // in the order written

  const Entry* find(std::string_view name) const;
  const Entry& get(std::string_view name) const;
  // Requires a table with no keys but these.
  void allow(const std::vector<std::string>& keys) const;
  const std::vector<Entry>& table() const;
  // The items of a list, or else the entry itself.
  std::vector<const Entry*> each() const;
  // The same for a key that may be absent.
  std::vector<const Entry*> each(std::string_view name) const;

  const std::string& text() const;
  std::string text_or(std::string_view name, const std::string& fallback) const;
  // The index of the word among `choices`.
  std::size_t one_of(const std::vector<std::string>& choices) const;
  // A number, a truth or a text, as `--set` would take it.
  const std::string& scalar() const;
  std::uint64_t whole(std::uint64_t least, std::uint64_t most) const;
  std::uint64_t whole_or(std::string_view name, std::uint64_t fallback, std::uint64_t least,
                         std::uint64_t most) const;
  double number() const;
  bool truth_or(std::string_view name, bool fallback) const;

  [[noreturn]] void refuse(const std::string& cause) const;
};

// Forgives the curly quotes and no-break spaces of a word processor.
Entry parse_document(const SourceFile& file);

}  // namespace abax::study
