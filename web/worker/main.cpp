// The routes as one function, for the page's worker to call in place of HTTP.
#include <emscripten.h>

#include <cstdlib>

#include "abax/web/server/routes.hpp"

namespace abax::web {
namespace {

// clang-format off
EM_JS(void, report_progress, (const char* line), { Module["onProgress"](UTF8ToString(line)); });
// clang-format on

std::string answer(const std::string& route, const std::string& body) {
  static GameCache games({}, [](const auto& cached) { cached->compile(); });
  // Nothing can reach a worker that is busy, so the page stops a job by ending the worker.
  return PageFront(route, body, games).run({}, [](const Json& progress) {
    report_progress(line_of(progress).c_str());
  });
}

}  // namespace
}  // namespace abax::web

// The answer is good until the next call.
extern "C" EMSCRIPTEN_KEEPALIVE const char* abax_answer(const char* route, const char* body) {
  static std::string line;
  try {
    line = abax::web::answer(route, body);
  } catch (const std::exception&) {
    line = abax::line_of(abax::web::fault_json(std::current_exception()));
  }
  return line.c_str();
}

// The worker's files are all in memory. page/workers/worker.ts knows where the cache is.
int main() { return setenv("ABAX_DATA", "/abax", 1) | setenv("ABAX_CACHE", "/cache", 1); }
