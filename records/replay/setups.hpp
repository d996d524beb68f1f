// Starting positions that no play could have led to, which are most often slips of the pen.
#pragma once

#include <string>

#include "abax/grammar/rules/rules.hpp"

namespace abax {

// Why not, or nothing. It finds only surplus pieces, and pieces that would have been promoted.
std::string why_unreachable(const Rules& rules, const Position& position);

}  // namespace abax
