#include "abax/base/text_input.hpp"

#include <utility>

namespace abax {

TextInput::TextInput(std::istream& input, const std::string& name)
    : source_(Decoder(*input.rdbuf(), name)) {}

TextInput::TextInput(std::string text) : buffer_(std::move(text)) {
  setg(buffer_.data(), buffer_.data(), buffer_.data() + buffer_.size());
}

void TextInput::fill(std::size_t count) {
  if (!source_) return;
  buffer_.erase(0, gptr() - eback());
  while (source_ && buffer_.size() < count) {
    if (!source_->read(buffer_)) source_.reset();
  }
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
