// A page for visitors: the site, with some games and what an agent has learnt about them.
#pragma once

#include "abax/api/fields.hpp"

namespace abax::web {

// The terminal writes the page. A server answers with its `head`, since the page has the rest.
api::Command publish_command();

}  // namespace abax::web
