// The routes that help to write a game.
#pragma once

#include "abax/web/server/game_cache.hpp"

namespace abax::web {

Json answer_review(const Request& request, GameCache& games);
Json answer_words(const Request& request, GameCache& games);
Json answer_file(const Request& request, GameCache& games);
Json answer_variant(const Request& request, GameCache& games);
Json answer_sheet(const Request& request, GameCache& games);

}  // namespace abax::web
