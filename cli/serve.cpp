// `abax serve`
#include "abax/cli/commands.hpp"
#include "abax/web/server/http/server.hpp"

namespace abax::cli {
namespace {

struct ServeCommand {
  int port = 8077;

  void declare(Fields& fields) {
    fields.number("--port", port, 0, 65'535, "On this computer only; 0 takes any free port")
        .flag("--json", fields.front.json, "Print the address as JSON")
        .word("--engine", fields.front.engine, engine_names(), "What agents and tests run on");
  }

  void run(Front& front) const {
    web::serve(port, front.engine_request(), [&](int bound) {
      const std::string url = fmt::format("http://127.0.0.1:{}/", bound);
      if (front.json) return front.answer({{"url", url}, {"port", bound}});
      front.say("The workbench is at {}\nOpen it in a browser. Ctrl+C stops it.\n", url);
    });
  }
};

}  // namespace

void prepare_serve(Fields& fields) { api::prepare<ServeCommand>(fields); }

}  // namespace abax::cli
