// A stream of any length that can be looked into, in UTF-8 however it was saved.
#pragma once

#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "abax/base/decoder.hpp"

namespace abax {

struct TextPlace {
  std::size_t line = 1, column = 1;
  std::size_t offset = 0;  // in bytes of UTF-8
};

// It waits for no more than a line unless asked, so a pipe is answered as it arrives.
class TextInput : public std::streambuf {
 public:
  TextInput(std::istream& input, const std::string& name);
  explicit TextInput(std::string text);

  // The next bytes: fewer only at the end. Any further reading spoils the view.
  std::string_view ahead(std::size_t count);
  // Every kind of line end is one '\n' to these. Only `get` counts toward `place`.
  int peek();
  int get();
  bool skip(std::string_view text);
  // Takes the line with its end, and returns at most `longest` bytes of it.
  std::string rest_of_line(std::size_t longest);

  const TextPlace& place() const { return place_; }

 private:
  int_type underflow() override;
  void fill(std::size_t count);

  std::optional<Decoder> source_;  // none once it is all in the buffer
  std::string buffer_;
  TextPlace place_;
};

}  // namespace abax
