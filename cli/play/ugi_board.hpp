// The game and the position that a UGI engine has been given.
#pragma once

#include <map>
#include <memory>

#include "abax/records/replay/ruleset.hpp"

namespace abax::cli {

// The rules are read at once. No kernel is built until `game` or a position needs one.
class UgiBoard {
 public:
  UgiBoard(std::string name, Settings settings, std::vector<std::string> evaluations,
           EngineRequest engine);

  const Rules& rules() const { return rules_; }
  const Game& game();
  const State& state();
  std::shared_ptr<const Line> line() const { return line_; }
  // Why there is no position to play from, if there is none.
  const std::string& refusal() const { return refusal_; }

  // Options take effect together, at `apply_options`, since one may be valid only with another.
  void set_option(const std::string& name, const std::string& value);
  void apply_options();
  void set_evaluations(std::vector<std::string> evaluations);

  void restart();
  // From the words of a `position` command. If that throws, `refusal` lasts until the next.
  void set_position(const std::vector<std::string>& words);

 private:
  void adopt(const Settings& settings, const std::vector<std::string>& evaluations);
  std::shared_ptr<Ruleset> built(const Settings& more);
  void follow(const std::vector<std::string>& words);

  std::string name_;
  Settings settings_, wanted_;
  std::vector<std::string> evaluations_;
  EngineRequest engine_;
  Rules rules_;
  std::map<Settings, std::shared_ptr<Ruleset>> built_;  // by the options that a position needed

  std::shared_ptr<Ruleset> current_;  // null until the start is first needed
  State state_;
  std::shared_ptr<Line> line_ = std::make_shared<Line>();
  std::string written_start_;
  std::vector<std::string> written_;  // the moves of `line_` as they were sent
  std::string refusal_;
};

}  // namespace abax::cli
