// The encodings other than UTF-8, which ICU tells apart and converts.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace abax {

// "UTF-16LE" or "UTF-16BE" if a file that starts so is in one of those, or else empty.
std::string wide_encoding(std::string_view start);

// A damaged character becomes U+FFFD. Nothing if the encoding is unknown.
std::optional<std::string> as_utf8(std::string_view bytes, const std::string& encoding);

}  // namespace abax
