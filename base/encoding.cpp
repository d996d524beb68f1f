#include "abax/base/encoding.hpp"

#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <span>

namespace abax {

// The detector also ranks the single-byte encodings, but on a name or two it is often wrong.
std::string wide_encoding(std::string_view start) {
  constexpr int no_evidence = 10;
  UErrorCode fault = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&fault));
  ucsdet_setText(detector.getAlias(), start.data(), static_cast<int>(start.size()), &fault);
  int count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &fault);
  for (const UCharsetMatch* match : std::span(matches, count)) {
    std::string name = ucsdet_getName(match, &fault);
    if (name.starts_with("UTF-16") && ucsdet_getConfidence(match, &fault) > no_evidence)
      return name;
  }
  return "";
}

std::optional<std::string> as_utf8(std::string_view bytes, const std::string& encoding) {
  const icu::UnicodeString text(bytes.data(), static_cast<int>(bytes.size()), encoding.c_str());
  if (text.isBogus() != 0) return std::nullopt;
  std::string converted;
  return text.toUTF8String(converted);
}

}  // namespace abax
