// The encodings other than UTF-8, which ICU tells apart and converts.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace abax {

struct Encoding {
  bool wide = false;  // UTF-16
  // Appends the bytes as UTF-8. A character that is cut short waits for the next call. Empty for an
  // unknown encoding.
  std::function<void(std::string_view, std::string&)> convert = {};
};

// Of bytes that are not UTF-8: UTF-16, or else the `stated` encoding, or else Windows-1252.
Encoding encoding_of(std::string_view bytes, const std::string& stated);

}  // namespace abax
