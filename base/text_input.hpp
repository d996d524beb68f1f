// The one place where a file's bytes become text: a stream of UTF-8 that can be looked into.
#pragma once

#include <istream>
#include <optional>
#include <string>
#include <string_view>

namespace abax {

struct TextPlace {
  std::size_t line = 1, column = 1;
  std::size_t offset = 0;  // in bytes of UTF-8
};

// It decodes a line at a time, so that a pipe is answered as it arrives, and so that a collection
// may be joined from files that were saved differently. A line that is neither UTF-8 nor UTF-16 is
// in the encoding that the file last stated, or else Windows-1252. Reading throws an `Error` if
// that is unknown.
class TextInput : public std::streambuf {
 public:
  // The encoding that a line states, if it states one. An empty name stands for the usual ones.
  using StatedEncoding = std::optional<std::string> (*)(std::string_view line);

  TextInput(std::istream& input, std::string name, StatedEncoding stated_in = nullptr)
      : source_(input.rdbuf()), name_(std::move(name)), stated_in_(stated_in) {}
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
  bool is_whole(std::string_view line) const;
  void complete(std::string& line);
  std::string decoded_line();

  std::streambuf* source_ = nullptr;  // none once it is all in the buffer
  std::string name_, wide_, stated_;  // the last two are encodings
  StatedEncoding stated_in_ = nullptr;
  bool begun_ = false;
  std::string buffer_;
  TextPlace place_;
};

}  // namespace abax
