// The routes that answer at once.
#pragma once

#include "abax/web/server/game_cache.hpp"
#include "abax/web/server/scene.hpp"

namespace abax::web {

// `name`, `title`, `about`, and the `board` and `pieces` to picture the game by.
Json gallery_entry(const Game& game);
Json gallery_json();
Json answer_source(const Request& request, GameCache& games);
Json answer_view(const Request& request, GameCache& games);
Json answer_options(const Request& request, GameCache& games);
Json answer_why(const Request& request, GameCache& games);
Json answer_record(const Request& request, GameCache& games);
Json answer_diagram(const Request& request, GameCache& games);

}  // namespace abax::web
