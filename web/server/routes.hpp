// One request of the page, whether it came by HTTP or from the page's worker. It names a command of
// api/commands, or one of the page's own.
#pragma once

#include <exception>

#include "abax/api/fields.hpp"
#include "abax/web/server/game_cache.hpp"

namespace abax::web {

using api::Command;
using api::Fields;
using api::Front;
using api::GameSpec;
using api::Use;

class PageFront final : public Front {
 public:
  using Report = std::function<void(const Json&)>;

  // Throws an `Error` for a request that the route does not take.
  PageFront(const std::string& route, const std::string& body, GameCache& cache);

  bool is_job() const { return command_.pace == Command::Pace::job; }
  // A JSON list of the answers. A job tells `report` of its progress.
  std::string run(const Interruption& stop = {}, Report report = {});

  // A shipped game's name, or `{name, text, files, options, lenient}`. Never a path.
  GameSpec game_from(const Json& given) override;
  // Never one that starts a command, reads a file, or could take much memory.
  AgentSpec agent_from(const std::string& text) override;
  Game load(const GameSpec& game, Use use, const std::vector<AgentSpec>& agents) override;
  void progress(const std::string& label, std::uint64_t played, double part,
                const std::function<Json()>& so_far) override;

  GameCache& games;

 private:
  const Command& command_;
  Fields fields_{*this};
  Report report_;
  Interruption next_report_;
};

// A request's `files`, within the limits.
Texts texts_in(const Json& files);
// Throws an `Error` for an agent that could take much memory, or much time between its deadlines.
void check_bounds(const AgentSpec& agent);

// `error`, and `at` if a line is to blame.
Json fault_json(const std::exception_ptr& fault);

// The page's own routes, each in the file of its kind.
api::Prepare prepare_publish, prepare_games, prepare_source, prepare_words, prepare_file,
    prepare_options, prepare_view, prepare_record, prepare_read, prepare_move, prepare_train,
    prepare_arrange, prepare_study, prepare_work, prepare_shipped, prepare_site;

}  // namespace abax::web
