#include "abax/web/server/request.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "abax/base/text.hpp"
#include "abax/grammar/load/catalogue.hpp"
#include "abax/grammar/load/evaluation_name.hpp"

namespace abax::web {
namespace {

constexpr int deepest_nesting = 4;
constexpr std::size_t most_moves = 10'000, longest_name = 100, most_files = 64;

// Agents heed their deadline only between playouts, so these settings need bounds of their own.
constexpr std::array agent_bounds{std::pair("memory", 64), std::pair("playouts", 200),
                                  std::pair("cutoff", 2500)};

SourceFile within_limit(const std::string& name, const std::string& text) {
  if (text.size() <= largest_source) return decoded(name, text);
  throw Error(
      fmt::format("{} is larger than the limit of {} KiB", printable(name), largest_source / 1024));
}

Texts texts_in(const Json& files) {
  if (!files.is_object() || files.size() > most_files ||
      !std::all_of(files.begin(), files.end(), [](const Json& text) { return text.is_string(); })) {
    throw Error(fmt::format("`files` must be an object of at most {} texts", most_files));
  }
  Texts texts;
  for (const auto& [name, text] : files.items()) {
    texts[stored_name(name, {})] = within_limit(name, text.get<std::string>()).text;
  }
  return texts;
}

}  // namespace

Request::Request(const std::string& body) {
  const auto shallow = [](int depth, Json::parse_event_t, Json&) {
    if (depth > deepest_nesting) throw Error("the request is nested too deeply");
    return true;
  };
  fields_ = Json::parse(body, shallow, false);
  if (!fields_.is_object()) throw Error("a request is one JSON object");
}

bool Request::truth(const char* key) const {
  const Json value = fields_.value(key, Json(false));
  if (!value.is_boolean()) throw Error(fmt::format("`{}` must be true or false", key));
  return value.get<bool>();
}

std::string Request::text(const char* key) const {
  const auto found = fields_.find(key);
  if (found == fields_.end() || !found->is_string()) {
    throw Error(fmt::format("`{}` must be a string", key));
  }
  return found->get<std::string>();
}

std::string Request::text(const char* key, const std::string& fallback) const {
  return fields_.contains(key) ? text(key) : fallback;
}

std::uint64_t Request::number(const char* key, std::uint64_t fallback, std::uint64_t least,
                              std::uint64_t most) const {
  const auto found = fields_.find(key);
  if (found == fields_.end()) return fallback;
  if (!found->is_number_unsigned() || found->get<std::uint64_t>() < least ||
      found->get<std::uint64_t>() > most) {
    throw Error(fmt::format("`{}` must be a whole number from {} to {}", key, least, most));
  }
  return found->get<std::uint64_t>();
}

GameFiles Request::files() const {
  const std::string name = text("game");
  if (name.empty() || name.size() > longest_name || name != printable(name) ||
      name.find_first_of("/\\") != std::string::npos) {
    throw Error("`game` is a name, not a path");
  }
  if (has("text")) {
    return {within_limit(name + ".game", text("text")),
            has("files") ? std::optional(texts_in(fields_.at("files"))) : std::nullopt};
  }
  const std::string shipped = shipped_name(name);
  if (shipped.empty()) {
    throw Error(
        fmt::format("there is no shipped game `{}`{}", name, suggestion(name, shipped_games())));
  }
  return {{shipped + ".game", read_source(shipped_game(shipped)).text}};
}

Settings Request::options() const { return settings_from(fields_.value("options", Json())); }

std::vector<std::string> Request::moves() const {
  const Json moves = fields_.value("moves", Json::array());
  if (!moves.is_array() || moves.size() > most_moves ||
      !std::all_of(moves.begin(), moves.end(), [](const Json& move) { return move.is_string(); })) {
    throw Error(fmt::format("`moves` must be a list of at most {} strings", most_moves));
  }
  return moves.get<std::vector<std::string>>();
}

AgentSpec Request::agent() const {
  AgentSpec agent(text("agent"));
  if (agent.starts_commands()) {
    throw Error("the workbench never starts a command; use `abax play` or `abax match` for that");
  }
  for (const Training& training : agent.trainings()) {
    if (!training.file.empty()) throw Error("the workbench reads no weights from a file");
    if (training.work > Training::full)
      throw Error("in the workbench `training` is at most `full`");
  }
  for (const auto& [key, value] : agent.settings()) {
    if (EvaluationName(value).file) {
      throw Error("the workbench reads no evaluation from a file; define it in the game's text");
    }
    for (const auto& [setting, most] : agent_bounds) {
      if (key.ends_with(setting) && whole_number(value).value_or(0) > most) {
        throw Error(fmt::format("in the workbench `{}` is at most {}", setting, most));
      }
    }
  }
  return agent;
}

}  // namespace abax::web
