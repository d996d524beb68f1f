// A request's fields, each checked and bounded. Faults are `Error`s.
#pragma once

#include "abax/base/diagnostic.hpp"
#include "abax/lab/json.hpp"
#include "abax/web/server/game_files.hpp"

namespace abax::web {

class Request {
 public:
  explicit Request(const std::string& body);

  bool has(const char* key) const { return fields_.contains(key); }
  bool truth(const char* key) const;
  // A request within this one.
  Request part(const char* key) const { return Request(line_of(fields_.value(key, Json()))); }
  std::string text(const char* key) const;
  std::string text(const char* key, const std::string& fallback) const;
  std::uint64_t number(const char* key, std::uint64_t fallback, std::uint64_t least,
                       std::uint64_t most) const;

  // The shipped game called `game`, or `text` under that name, with any `files`.
  GameFiles files() const;
  Settings options() const;
  std::vector<std::string> moves() const;
  // Never one that starts a command, reads a file, or could take much memory.
  AgentSpec agent() const;

 private:
  Json fields_;
};

}  // namespace abax::web
