#include "abax/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/utf.hpp>
#include <charconv>
#include <fstream>
#include <sstream>

#include "abax/base/files.hpp"
#include "abax/base/text_input.hpp"

namespace abax {
namespace {

namespace utf = boost::locale::utf;

// The first character, and its length in bytes.
std::pair<char32_t, std::size_t> scanned(std::string_view text) {
  auto at = text.begin();
  const utf::code_point point = utf::utf_traits<char>::decode(at, text.end());
  if (point == utf::illegal || point == utf::incomplete) return {U'\ufffd', 1};
  return {point, at - text.begin()};
}

}  // namespace

std::string_view first_character(std::string_view text) {
  return text.substr(0, scanned(text).second);
}

std::size_t character_count(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(scanned(text).second);
  return count;
}

char32_t code_point(std::string_view text) { return scanned(text).first; }

bool is_utf8(std::string_view bytes) {
  const auto is_ascii = [](unsigned char byte) { return byte > 0 && byte < 0x80; };
  for (auto at = std::ranges::find_if_not(bytes, is_ascii); at != bytes.end();) {
    const auto point = utf::utf_traits<char>::decode(at, bytes.end());
    if (point == 0 || !utf::is_valid_codepoint(point)) return false;
  }
  return true;
}

bool is_binary(std::string_view text) {
  return std::ranges::any_of(
      text, [](unsigned char byte) { return byte < '\t' || (byte > '\r' && byte < '\x1a'); });
}

SourceFile decoded(std::string path, std::string_view bytes) {
  SourceFile file{std::move(path), std::string(bytes), false};
  if (!is_utf8(bytes)) {
    std::istringstream source(file.text);
    TextInput input(source, file.path);
    file.text = input.ahead(std::string::npos);
    if (is_binary(file.text))
      throw Error({std::make_shared<SourceFile>(SourceFile{file.path}), 0}, binary_refusal);
  }
  if (file.text.find("\ufeff") != std::string::npos) boost::erase_all(file.text, "\ufeff");
  if (file.text.find('\r') == std::string::npos) return file;
  boost::replace_all(file.text, "\r\n", "\n");
  std::ranges::replace(file.text, '\r', '\n');
  return file;
}

SourceFile read_source(const std::filesystem::path& path) {
  std::ifstream stream = open_input(path);
  std::string bytes(largest_source + 1, '\0');
  stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  bytes.resize(stream.gcount());
  if (bytes.size() > largest_source) {
    throw Error({std::make_shared<SourceFile>(SourceFile{path.string(), "", false}), 0},
                fmt::format("the file is larger than the limit of {} KiB", largest_source / 1024));
  }
  return decoded(path.string(), bytes);
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::optional<std::int64_t> whole_number(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (fault != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::string with_commas(std::uint64_t number) { return fmt::to_string(fmt::group_digits(number)); }

std::string counted(std::uint64_t count, const std::string& thing) {
  return fmt::format("{} {}{}", with_commas(count), thing, count == 1 ? "" : "s");
}

}  // namespace abax
