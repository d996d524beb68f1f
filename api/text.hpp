// Tables and figures as text for people.
#pragma once

#include <string>
#include <vector>

#include "abax/grammar/rules/rules.hpp"

namespace abax::api {

using Row = std::vector<std::string>;

// `alignment` has an `l` or an `r` for each column. The first row is ruled off as a heading.
std::string table_text(std::vector<Row> rows, std::string_view alignment);

// "1,234,567"
std::string grouped(double number);
// "pessoi (cap=0, movement=step)"
std::string variant_name(const std::string& game, const Settings& settings);
// "40 s", "12 min" or "2.5 h"
std::string duration_text(double seconds);

}  // namespace abax::api
