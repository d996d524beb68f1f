#include "abax/base/text_input.hpp"

#include <fmt/format.h>

#include <utility>

#include "abax/base/encoding.hpp"
#include "abax/base/text.hpp"

namespace abax {

TextInput::TextInput(std::string text) : buffer_(std::move(text)) {
  setg(buffer_.data(), buffer_.data(), buffer_.data() + buffer_.size());
}

// A long line is cut between characters.
bool TextInput::is_whole(std::string_view line) const {
  constexpr std::size_t longest = 65'536, enough_to_detect = 4;
  if (line.size() < (begun_ ? 1 : enough_to_detect)) return false;
  const auto from_end = [&](std::size_t i) { return std::uint8_t(line[line.size() - i]); };
  int unit = from_end(1);
  if (!wide_.empty()) {
    if (line.size() % 2 != 0) return false;
    unit = wide_ == "UTF-16LE" ? unit << 8 | from_end(2) : from_end(2) << 8 | unit;
  }
  // Below '0', no encoding has a part of a longer character.
  return unit == '\n' || unit == '\r' || (line.size() >= longest && unit < '0') ||
         line.size() >= 16 * longest;
}

void TextInput::complete(std::string& line) {
  while (source_ != nullptr && !is_whole(line)) {
    const int byte = source_->sbumpc();
    if (byte == EOF) source_ = nullptr;
    if (byte != EOF) line += static_cast<char>(byte);
  }
}

std::string TextInput::decoded_line() {
  std::string line;
  complete(line);
  if (!begun_ && !is_utf8(line)) {
    wide_ = wide_encoding(line);
    complete(line);
  }
  begun_ = true;
  if (stated_in_ != nullptr && wide_.empty()) stated_ = stated_in_(line).value_or(stated_);
  if (!wide_.empty() || !is_utf8(line)) {
    auto text = as_utf8(line, !wide_.empty() ? wide_ : !stated_.empty() ? stated_ : "windows-1252");
    if (!text) {
      throw Error(fmt::format("{} states the encoding `{}`, which is unknown; save it as UTF-8",
                              printable(name_, 1000), printable(stated_)));
    }
    line = std::move(*text);
  }
  if (line.starts_with("\ufeff")) line.erase(0, 3);
  return line;
}

void TextInput::fill(std::size_t count) {
  if (source_ == nullptr) return;
  buffer_.erase(0, gptr() - eback());
  while (source_ != nullptr && buffer_.size() < count) buffer_ += decoded_line();
  setg(buffer_.data(), buffer_.data(), buffer_.data() + buffer_.size());
}

TextInput::int_type TextInput::underflow() {
  fill(1);
  return gptr() == egptr() ? EOF : traits_type::to_int_type(*gptr());
}

std::string_view TextInput::ahead(std::size_t count) {
  if (std::cmp_less(egptr() - gptr(), count)) fill(count);
  return std::string_view(gptr(), egptr()).substr(0, count);
}

int TextInput::peek() {
  const int byte = sgetc();
  return byte == '\r' ? '\n' : byte;
}

int TextInput::get() {
  const int byte = sbumpc();
  if (byte == EOF) return byte;
  ++place_.offset;
  if (byte != '\n' && byte != '\r') {
    if ((byte & 0xc0) != 0x80) ++place_.column;
    return byte;
  }
  if (byte == '\r' && sgetc() == '\n') {
    sbumpc();
    ++place_.offset;
  }
  ++place_.line;
  place_.column = 1;
  return '\n';
}

bool TextInput::skip(std::string_view text) {
  if (sgetc() != traits_type::to_int_type(text[0]) || ahead(text.size()) != text) return false;
  for (std::size_t i = 0; i < text.size(); ++i) get();
  return true;
}

std::string TextInput::rest_of_line(std::size_t longest) {
  std::string line;
  for (int byte = get(); byte != '\n' && byte != EOF; byte = get()) {
    if (line.size() < longest) line += static_cast<char>(byte);
  }
  return line;
}

}  // namespace abax
