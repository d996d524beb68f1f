// Whose evidence is whose: the sources, vouchers and new sentences of each file in a line of
// variants.
#pragma once

#include "abax/grammar/load/declarations.hpp"

namespace abax {

// Before a game file's statements are applied, its parent's having been.
void begin_generation(Description& game, const Syntax& file);
// After them. Refuses a tag, voucher or sentence that names what is not there.
void end_generation(Description& game);

// A variant may be older than its parent's correction, and have a use of its own for the name of
// that option. If `declaration` is such a use, the parent's option becomes `inherited_NAME`.
void yield_correction(Description& game, const Syntax& file, const std::string& name,
                      const Syntax& declaration);

}  // namespace abax
