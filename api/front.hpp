// Whoever asked for a command: the terminal, Python or the page. Unless a front does otherwise,
// what the command says is collected.
#pragma once

#include <fmt/format.h>

#include "abax/api/game_spec.hpp"

namespace abax::api {

// What a game is wanted for, and so how long a kernel is worth waiting for.
enum class Use : std::uint8_t { rules, position, search, training, matches };

class Front {
 public:
  virtual ~Front() = default;

  // One answer: a line of JSON, or any text for people.
  virtual void print(const std::string& text) { answers_.push_back(text); }
  void answer(const Json& value) { print(line_of(value) + "\n"); }
  template <class... Values>
  void say(fmt::format_string<Values...> text, Values&&... values) {
    print(fmt::format(text, std::forward<Values>(values)...));
  }
  // These are no part of the answer. A diagnostic says for itself where it comes from.
  virtual void diagnose(const std::string& text) { messages.push_back(text); }
  virtual void notice(const std::string& text) { messages.push_back(text); }
  // `part` is the share of the work that is done.
  virtual void progress(const std::string& /*label*/, std::uint64_t /*games*/, double /*part*/,
                        const std::function<Json()>& /*so_far*/) {}

  virtual GameSpec game_from(const Json& given);
  virtual AgentSpec agent_from(const std::string& text) { return AgentSpec(text); }
  virtual Game load(const GameSpec& game, Use use, const std::vector<AgentSpec>& agents = {});
  EngineRequest engine_request(EngineChoice unless_named = EngineChoice::fastest);
  // Where an opening leads, whether or not play goes on there.
  Start after(const Game& game, const Opening& opening) const;

  // While the result lives, Ctrl-C only raises the flag of `interruption`.
  virtual std::shared_ptr<void> hold_signals() { return nullptr; }
  // For work that starts now.
  Interruption deadline() const { return interruption.within(time_limit); }

  // A JSON list of the answers, or of the one text that they make.
  std::string collected() const;

  // The flags that all commands share.
  Settings options;
  std::string engine;
  bool json = true;

  // False for a server, whose requests have tighter limits, and name no file or program.
  bool local = true;
  double time_limit = 0;  // in seconds, if there is one
  Interruption interruption;

  bool failed = false;  // some of the input was bad, and the rest was answered
  std::vector<std::string> messages;

 private:
  std::vector<std::string> answers_;
};

}  // namespace abax::api
