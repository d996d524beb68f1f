// The one place where a file's bytes become text.
#pragma once

#include <streambuf>
#include <string>
#include <string_view>

#include "abax/base/encoding.hpp"

namespace abax {

// It goes a line at a time, so that a pipe is answered as it arrives, and so that a collection may
// be joined from files that were saved differently.
class Decoder {
 public:
  Decoder(std::streambuf& source, std::string name) : source_(&source), name_(std::move(name)) {}

  // Appends the next line as UTF-8, or 64 KiB of it. False at the end. Throws an `Error` if the
  // line needs an encoding that the file states and nobody knows.
  bool read(std::string& text);

 private:
  void take_line();
  void note_stated();

  std::streambuf* source_;  // null after its end
  std::string name_, line_, stated_;
  Encoding encoding_;
  bool begun_ = false;
};

// Valid, and without a null.
bool is_utf8(std::string_view bytes);

// Whether it has a control character that no editor writes.
bool is_binary(std::string_view text);
inline constexpr const char* binary_refusal =
    "this is not a text file; save it as plain text in UTF-8, UTF-16 or Latin-1";

}  // namespace abax
