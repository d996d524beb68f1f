// HTTP: who may ask, how much, and which function answers. cpp-httplib stays inside this file.
#include "abax/web/server/http/server.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <future>
#include <semaphore>

#include "abax/grammar/load/catalogue.hpp"
#include "abax/web/server/http/background_compiler.hpp"
#include "abax/web/server/routes.hpp"

namespace abax::web {
namespace {

namespace fs = std::filesystem;
using httplib::Response;
using HttpRequest = httplib::Request;

constexpr std::size_t largest_request = 1 << 20, connections = 16;
constexpr std::ptrdiff_t most_jobs = 4;
constexpr auto heartbeat = std::chrono::milliseconds(100);

void send(Response& response, const Json& json, int status = 200) {
  response.status = status;
  response.set_content(line_of(json), "application/json");
}

void refuse(Response& response, int status, const std::string& cause) {
  send(response, {{"error", cause}}, status);
}

// The name in `Host` defeats DNS rebinding; `Origin` and the content type defeat other pages'
// forms and scripts.
bool admit(const HttpRequest& request, Response& response, int port) {
  const std::string host = request.get_header_value("Host");
  const auto is_host = [&](const char* name) {
    return host == fmt::format("{}:{}", name, port) || (port == 80 && host == name);
  };
  const std::string site = request.get_header_value("Sec-Fetch-Site");
  const bool posts = request.method == "POST";
  if (!is_host("127.0.0.1") && !is_host("localhost")) {
    refuse(response, 403, fmt::format("the workbench answers only at 127.0.0.1:{}", port));
  } else if ((request.has_header("Origin") &&
              request.get_header_value("Origin") != "http://" + host) ||
             (request.path != "/" && site.ends_with("-site"))) {
    refuse(response, 403, "other pages may not use the workbench");
  } else if (!posts && request.method != "GET" && request.method != "HEAD") {
    refuse(response, 405, "a request is GET or POST");
  } else if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
             (posts && !request.has_header("Content-Length"))) {
    refuse(response, 411, "send a plain body with its Content-Length");
  } else if (posts && !request.get_header_value("Content-Type").starts_with("application/json")) {
    refuse(response, 415, "send application/json");
  } else {
    return true;
  }
  return false;
}

void guard(httplib::Server& server, const int& port) {
  server.new_task_queue = [] { return new httplib::ThreadPool(connections); };
  // The unread body of a refused request must never be taken for the next request.
  server.set_keep_alive_max_count(1);
  server.set_keep_alive_timeout(2).set_read_timeout(5).set_write_timeout(5).set_tcp_nodelay(true);
  server.set_payload_max_length(largest_request);
  // The library's default would let a second server share the port.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Cache-Control", "no-store"}});
  server.set_pre_routing_handler([&port](const HttpRequest& request, Response& response) {
    // The library has no switch for either: compression only slows a local page, and no answer
    // here comes in parts.
    auto& own = const_cast<HttpRequest&>(request);
    own.headers.erase("Accept-Encoding");
    own.ranges.clear();
    return admit(request, response, port) ? httplib::Server::HandlerResponse::Unhandled
                                          : httplib::Server::HandlerResponse::Handled;
  });
  server.set_exception_handler(
      [](const HttpRequest&, Response& response, const std::exception_ptr& fault) {
        send(response, fault_json(fault), 400);
      });
  server.set_error_handler([](const HttpRequest&, Response& response) {
    if (!response.body.empty()) return;
    refuse(response, response.status,
           response.status == 413   ? "a request is at most 1 MiB"
           : response.status == 404 ? "there is no such page"
                                    : "the request cannot be read");
  });
}

// Read once, by name, so that no request ever chooses a path.
void add_assets(httplib::Server& server) {
  fs::path folder = data_folder() / "web";
  if (fs::is_directory(folder / "dist")) folder /= "dist";
  for (const auto& [name, type] : {std::pair("index.html", "text/html"),
                                   {"workbench.js", "text/javascript"},
                                   {"workbench.css", "text/css"},
                                   {"icon.svg", "image/svg+xml"},
                                   {"licences.txt", "text/plain"}}) {
    std::ifstream file(folder / name, std::ios::binary);
    if (!file) throw Error(fmt::format("the workbench needs {}", (folder / name).string()));
    server.Get(std::string_view(name) == "index.html" ? "/" : fmt::format("/{}", name),
               [text = std::string(std::istreambuf_iterator<char>(file), {}),
                media = fmt::format("{}; charset=utf-8", type)](
                   const HttpRequest&, Response& response) { response.set_content(text, media); });
  }
}

// Writes a line for the job's latest report, or a blank one, at each heartbeat. A failed write
// means that the page has cancelled or closed, and stops the job.
void stream(PageFront& job, httplib::DataSink& sink) {
  std::atomic<bool> stop = false;
  std::mutex mutex;
  std::string latest;
  const auto report = [&](const Json& progress) {
    const std::scoped_lock lock(mutex);
    latest = line_of(progress);
  };
  auto result = std::async(std::launch::async, [&] {
    try {
      return job.run({{}, &stop}, report);
    } catch (const std::exception&) {
      return line_of(fault_json(std::current_exception()));
    }
  });
  const auto write = [&](const std::string& line) {
    if (!stop && !sink.write((line + "\n").c_str(), line.size() + 1)) stop = true;
  };
  while (result.wait_for(heartbeat) != std::future_status::ready) {
    std::unique_lock lock(mutex);
    const std::string line = std::exchange(latest, "");
    lock.unlock();
    write(line);
  }
  write(result.get());
  sink.done();
}

void add_routes(httplib::Server& server, GameCache& games, std::counting_semaphore<>& free_jobs) {
  server.Post("/api/([a-z]+)", [&](const HttpRequest& request, Response& response) {
    const auto asked = std::make_shared<PageFront>(request.matches[1], request.body, games);
    if (!asked->is_job()) return response.set_content(asked->run(), "application/json");
    // A job that was just cancelled takes a heartbeat or two to notice.
    if (!free_jobs.try_acquire_for(10 * heartbeat))
      return refuse(response, 503, "too many agents are thinking; try again shortly");
    response.set_chunked_content_provider(
        "application/x-ndjson",
        [asked](std::size_t, httplib::DataSink& sink) {
          stream(*asked, sink);
          return true;
        },
        [&free_jobs](bool) { free_jobs.release(); });
  });
}

}  // namespace

void serve(int port, const EngineRequest& engine, const std::function<void(int port)>& on_ready) {
  constexpr const char* loopback = "127.0.0.1";
  BackgroundCompiler compiler;
  GameCache games(engine, [&](auto cached) { compiler.add(std::move(cached)); });
  std::counting_semaphore<> free_jobs(most_jobs);
  httplib::Server server;
  int bound = -1;
  guard(server, bound);
  add_assets(server);
  add_routes(server, games, free_jobs);
  if (port == 0) bound = server.bind_to_any_port(loopback);
  if (port != 0 && server.bind_to_port(loopback, port)) bound = port;
  if (bound < 0) {
    throw Error(fmt::format("cannot listen on port {}; choose another with --port", port));
  }
  on_ready(bound);
  if (!server.listen_after_bind()) throw Error("the workbench cannot accept connections");
}

}  // namespace abax::web
