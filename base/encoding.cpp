#include "abax/base/encoding.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include <memory>
#include <span>

namespace abax {
namespace {

// The detector also ranks the single-byte encodings, but on a name or two it is often wrong.
std::string wide_encoding(std::string_view bytes) {
  constexpr int no_evidence = 10;
  UErrorCode fault = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&fault));
  ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<int>(bytes.size()), &fault);
  int count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &fault);
  for (const UCharsetMatch* match : std::span(matches, count)) {
    std::string name = ucsdet_getName(match, &fault);
    if (name.starts_with("UTF-16") && ucsdet_getConfidence(match, &fault) > no_evidence)
      return name;
  }
  return "";
}

}  // namespace

Encoding encoding_of(std::string_view bytes, const std::string& stated) {
  const std::string wide = wide_encoding(bytes);
  const std::string name = !wide.empty() ? wide : !stated.empty() ? stated : "windows-1252";
  UErrorCode fault = U_ZERO_ERROR;
  const std::shared_ptr<UConverter> from(ucnv_open(name.c_str(), &fault), ucnv_close),
      to(ucnv_open("UTF-8", &fault), ucnv_close);
  if (U_FAILURE(fault) != 0) return {};
  return {!wide.empty(), [from, to](std::string_view piece, std::string& text) {
            std::u16string pivot(2 * piece.size() + 4, u'\0');
            UChar *unread = pivot.data(), *unwritten = pivot.data();
            const std::size_t start = text.size();
            text.resize(start + 3 * pivot.size());
            const char* source = piece.data();
            char* target = text.data() + start;
            UErrorCode ignored = U_ZERO_ERROR;  // a damaged character becomes U+FFFD
            ucnv_convertEx(to.get(), from.get(), &target, text.data() + text.size(), &source,
                           source + piece.size(), pivot.data(), &unread, &unwritten,
                           pivot.data() + pivot.size(), 0, 0, &ignored);
            text.resize(target - text.data());
          }};
}

}  // namespace abax
