// Other programs' files, as our records.
#pragma once

#include "abax/web/server/game_cache.hpp"

namespace abax::web {

// A long file comes in parts. While there is `more`, the last game may be cut off, so it is sent
// back as the `rest`, with the `line` that it begins on, to head the next part.
Json answer_read(const Request& request, GameCache& games);

}  // namespace abax::web
