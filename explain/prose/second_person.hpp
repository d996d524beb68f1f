// Rules are written about "the player". Someone at the board would rather read "you".
#pragma once

#include <string>
#include <vector>

namespace abax {

std::vector<std::string> sentences_in(const std::string& text);

// A sentence stays as it is wherever its subject or its verb is not plain to see.
std::string addressed(const std::string& text);

}  // namespace abax
