// A game file's names, as a reader sees them.
#pragma once

#include <algorithm>
#include <cctype>
#include <string>

namespace abax {

inline std::string spaced(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return name;
}

inline std::string capitalised(std::string text) {
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

}  // namespace abax
