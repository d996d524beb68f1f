// Which function answers which request, whether that came by HTTP or from the page's worker.
#pragma once

#include <exception>
#include <map>

#include "abax/web/server/jobs.hpp"

namespace abax::web {

using Answer = Json (*)(const Request&, GameCache&);
using JobMaker = Job (*)(const Request&, GameCache&);

// By name. docs/routes.md lists their fields.
const std::map<std::string, Answer>& answer_routes();
const std::map<std::string, JobMaker>& job_routes();

// `error`, and `at` if a line is to blame.
Json fault_json(const std::exception_ptr& fault);

}  // namespace abax::web
