#include "abax/lab/notation/text_input.hpp"

#include <fmt/format.h>

#include <utility>

#include "abax/base/text.hpp"

namespace abax {

TextInput::TextInput(std::istream& input, const std::string& name) : source_(input.rdbuf()) {
  constexpr std::size_t most_converted = std::size_t{64} << 20;
  const std::string_view start = ahead(2);
  if (start != "\xff\xfe" && start != "\xfe\xff" && start.find('\0') == std::string_view::npos)
    return;
  if (ahead(most_converted + 1).size() > most_converted)
    throw Error(
        fmt::format("{}: a file in UTF-16 may have at most 64 MiB; save it as UTF-8", name));
  buffer_ = decoded(name, buffer_).text;
  setg(buffer_.data(), buffer_.data(), buffer_.data() + buffer_.size());
}

TextInput::TextInput(std::string text) : buffer_(std::move(text)) {
  setg(buffer_.data(), buffer_.data(), buffer_.data() + buffer_.size());
}

void TextInput::fill(std::size_t count, bool to_line_end) {
  if (source_ == nullptr) return;
  buffer_.erase(0, gptr() - eback());
  while (source_ != nullptr && buffer_.size() < count) {
    const int byte = source_->sbumpc();
    if (byte == EOF) source_ = nullptr;
    if (byte != EOF) buffer_ += static_cast<char>(byte);
    if (to_line_end && (byte == '\n' || byte == '\r')) break;
  }
  setg(buffer_.data(), buffer_.data(), buffer_.data() + buffer_.size());
}

TextInput::int_type TextInput::underflow() {
  constexpr std::size_t block = 65'536;
  fill(block, true);
  return gptr() == egptr() ? EOF : traits_type::to_int_type(*gptr());
}

std::string_view TextInput::ahead(std::size_t count) {
  if (std::cmp_less(egptr() - gptr(), count)) fill(count, false);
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
