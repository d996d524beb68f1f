// libc++ reads floating point with `from_chars` only from its release 20.
#pragma once

#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <string>

#if _LIBCPP_VERSION < 200000
namespace std {

inline from_chars_result from_chars(const char* first, const char* last, double& value) {
  // `strtod` alone would take a space, a plus sign or hexadecimal.
  string text(first, last);
  text.resize(min(text.size(), text.find_first_not_of("0123456789.eE+-")));
  char* end = nullptr;
  errno = 0;
  const double read = strtod(text.c_str(), &end);
  if (end == text.c_str() || text[0] == '+') return {first, errc::invalid_argument};
  if (errno == 0) value = read;
  return {first + (end - text.c_str()), errno == 0 ? errc{} : errc::result_out_of_range};
}

}  // namespace std
#endif
