// Splits a path that reads `from` into a few that do not.
#pragma once

#include <vector>

#include "abax/compiler/analysis/algebra.hpp"

namespace abax::compiler {

struct OriginCase {
  Expr sources, path;
};

// The cases share out `sources`. Where there would be many, the path stays whole.
std::vector<OriginCase> cases_of_origin(Algebra& algebra, Expr from, const OriginCase& whole);

}  // namespace abax::compiler
