// A ply as x86 vector instructions. C++ compilers allocate registers badly for thousands of gates
// in a row: they more than double the code, which then misses the instruction cache.
#pragma once

#include <string>

#include "abax/compiler/backends/sliced/schedule.hpp"

namespace abax::compiler::sliced {

// The body of a ply's function: for AVX-512 if its gates have three inputs, and else for AVX2.
std::string assembly_text(const SlicedPly& ply, const std::vector<Step>& steps);

}  // namespace abax::compiler::sliced
