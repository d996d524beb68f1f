// `abax serve`
#include <fmt/format.h>

#include "abax/cli/commands.hpp"
#include "abax/web/server/http/server.hpp"

namespace abax::cli {
namespace {

struct ServeArguments : CommonArguments {
  int port = 8077;
};

int serve(const ServeArguments& arguments) {
  web::serve(arguments.port, arguments.engine_request(), [&](int port) {
    const std::string url = fmt::format("http://127.0.0.1:{}/", port);
    if (arguments.json) {
      fmt::print("{{\"url\":\"{}\",\"port\":{}}}\n", url, port);
    } else {
      fmt::print("The workbench is at {}\nOpen it in a browser. Ctrl+C stops it.\n", url);
    }
    std::fflush(stdout);
  });
  return 0;
}

}  // namespace

void add_serve(Command& abax) {
  auto [command, own] =
      abax.add("serve", serve, "Open the workbench, to play and edit games in a browser");
  command.number("--port", own.port, 0, 65'535, "On this computer only; 0 takes any free port")
      .flag("--json", own.json, "Print the address as JSON")
      .engine(own.engine, "What agents and tests run on");
}

}  // namespace abax::cli
