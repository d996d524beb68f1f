// The board, the pieces and the options in words, where no author has said it better.
#pragma once

#include <string>

#include "abax/explain/prose/vocabulary.hpp"

namespace abax {

std::string board_sentence(const Board& board, const Vocabulary& vocabulary);
std::string piece_sentence(const Rules& rules, const Syntax& declaration,
                           const Vocabulary& vocabulary);
// Where it lies, for each side if they see it differently.
std::string region_sentence(const Region& region, const Vocabulary& vocabulary);
// For `play may be endless`, which an option or a variant may have made less than true.
std::string endless_sentence(const Rules& rules);
std::string option_sentence(const Option& option);

}  // namespace abax
