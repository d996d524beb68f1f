#include "abax/web/server/routes.hpp"

#include "abax/web/server/answers.hpp"
#include "abax/web/server/authoring.hpp"
#include "abax/web/server/publication.hpp"
#include "abax/web/server/reading.hpp"

namespace abax::web {

const std::map<std::string, Answer>& answer_routes() {
  static const std::map<std::string, Answer> routes{
      {"source", answer_source}, {"view", answer_view},       {"why", answer_why},
      {"record", answer_record}, {"diagram", answer_diagram}, {"review", answer_review},
      {"words", answer_words},   {"file", answer_file},       {"variant", answer_variant},
      {"sheet", answer_sheet},   {"read", answer_read},       {"options", answer_options}};
  return routes;
}

const std::map<std::string, JobMaker>& job_routes() {
  static const std::map<std::string, JobMaker> routes{{"move", move_job},
                                                      {"learn", learn_job},
                                                      {"trial", trial_job},
                                                      {"speed", speed_job},
                                                      {"solve", solve_job},
                                                      {"diff", diff_job},
                                                      {"publication", publication_job}};
  return routes;
}

Json fault_json(const std::exception_ptr& fault) {
  try {
    std::rethrow_exception(fault);
  } catch (const Error& error) {
    return {{"error", error.cause()}, {"at", location_json(error.location())}};
  } catch (const std::exception& error) {
    return {{"error", error.what()}};
  }
}

}  // namespace abax::web
