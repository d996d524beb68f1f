// A page for visitors: the site, with some games and what an agent has learnt about them.
#pragma once

#include "abax/web/server/jobs.hpp"

namespace abax::web {

class Publication {
 public:
  // One of `Training::levels`.
  explicit Publication(std::string training);

  // Trains the opponent, unless that has been done before.
  void add(const GameFiles& files, const Game& game, const Interruption& stop = {},
           const Report& report = {});
  // The markup that takes the place of the site's own title and empty publication.
  std::string head() const;
  std::string page(const std::string& site) const;

 private:
  Json json_;
};

// The page that `./dev site` built. Throws an `Error` that says so if there is none.
std::string read_site();

Job publication_job(const Request& request, GameCache& games);

}  // namespace abax::web
