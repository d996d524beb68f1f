// The commands that the terminal, Python and the page all offer. Each is a file of this folder,
// with its request and what it answers, and a row of the table in commands.cpp.
#pragma once

#include "abax/api/fields.hpp"

namespace abax::api {

const std::vector<Command>& commands();

}  // namespace abax::api
