#include "abax/base/decoder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <cctype>
#include <utility>

#include "abax/base/text.hpp"

namespace abax {

bool is_utf8(std::string_view bytes) {
  using Utf8 = boost::locale::utf::utf_traits<char>;
  const auto is_ascii = [](unsigned char byte) { return byte > 0 && byte < 0x80; };
  for (auto at = std::ranges::find_if_not(bytes, is_ascii); at != bytes.end();) {
    const auto point = Utf8::decode(at, bytes.end());
    if (point == 0 || !boost::locale::utf::is_valid_codepoint(point)) return false;
  }
  return true;
}

bool is_binary(std::string_view text) {
  return std::ranges::any_of(
      text, [](unsigned char byte) { return byte < '\t' || (byte > '\r' && byte < '\x1a'); });
}

void Decoder::take_line() {
  constexpr std::size_t longest = 65'536, enough_to_detect = 4;
  const std::size_t shortest = begun_ ? 1 : enough_to_detect;
  line_.clear();
  for (bool ended = false; !ended;) {
    const int byte = source_->sbumpc();
    if (byte == EOF) {
      source_ = nullptr;
      return;
    }
    line_ += static_cast<char>(byte);
    // A long line is cut between characters.
    ended = ((byte == '\n' || byte == '\r') && line_.size() >= shortest) ||
            (line_.size() >= longest &&
             (line_.size() > longest + 2 || (source_->sgetc() & 0xc0) != 0x80));
  }
}

// SGF states its encoding as `CA[...]`, which must be known before its text can be parsed.
void Decoder::note_stated() {
  constexpr std::size_t longest_name = 40;
  const std::size_t at = line_.find("CA["), end = line_.find(']', at);
  if (end == std::string::npos || end - at > longest_name ||
      (at > 0 && std::isalpha(static_cast<unsigned char>(line_[at - 1])) != 0)) {
    return;
  }
  std::string name = lowercase(line_.substr(at + 3, end - at - 3));
  // Those are told from the bytes, since an editor may have saved the file again.
  if (name.starts_with("utf") || name.ends_with("ascii") || name == "iso-8859-1") name.clear();
  if (std::exchange(stated_, name) != name) encoding_ = {};
}

bool Decoder::read(std::string& text) {
  if (source_ == nullptr) return false;
  take_line();
  const std::size_t start = text.size();
  if (!encoding_.wide) note_stated();
  if (!encoding_.wide && is_utf8(line_)) {
    text += line_;
  } else {
    // Only a file's start can show that it is UTF-16.
    if (!encoding_.convert) encoding_ = encoding_of(begun_ ? "" : std::string_view(line_), stated_);
    if (!encoding_.convert) {
      throw Error(fmt::format("{} states the encoding `{}`, which is unknown; save it as UTF-8",
                              printable(name_, 1000), printable(stated_)));
    }
    // The line end may have a second byte.
    if (encoding_.wide && line_.size() % 2 != 0 && source_ != nullptr && source_->sgetc() != EOF)
      line_ += static_cast<char>(source_->sbumpc());
    encoding_.convert(line_, text);
  }
  if (text.compare(start, 3, "\ufeff") == 0) text.erase(start, 3);
  begun_ = true;
  return !line_.empty();
}

}  // namespace abax
