// The fields of a command's request, declared once. The terminal reads them as flags, and Python
// and the page as JSON, where `--max-plies` is `max_plies` and `GAME` is `game`.
#pragma once

#include <algorithm>
#include <istream>

#include "abax/api/front.hpp"

namespace abax::api {

// A value that its field does not take.
class UsageError : public Error {
 public:
  using Error::Error;
};

// A file to read. In JSON it may be `{"name": ..., "content": ...}`.
struct Input {
  std::string name;
  std::filesystem::path path = {};  // unless its content is given
  std::string content = {};

  bool is_piped() const { return name == "<stdin>"; }
  std::unique_ptr<std::istream> open() const;
};

struct Field {
  enum class Takes : std::uint8_t { nothing, one, many };

  // A name in capitals is that of a positional argument, which is required.
  std::string name, key, type, help;
  Takes takes;
  std::function<void(const Json&)> set;
  bool required;
  std::string fallback = {};
  std::vector<std::string> excludes = {};
};

class Fields {
 public:
  explicit Fields(Front& asking) : front(asking) {}

  // Throws an `Error` that names the field. Null and an empty text are no value.
  void read(const Json& request) const;

  Fields& add(const char* name, Field::Takes takes, const std::string& type, const char* help,
              std::function<void(const Json&)> set);
  Fields& flag(const char* name, bool& value, const char* help = "");
  Fields& text(const char* name, std::string& value, const char* type = "", const char* help = "");
  Fields& texts(const char* name, std::vector<std::string>& values, const char* type,
                const char* help);
  Fields& word(const char* name, std::string& value, const std::vector<std::string>& choices,
               const char* help);
  Fields& real(const char* name, double& value, double least, double most, const char* help);
  template <class Number>
  Fields& number(const char* name, Number& value, std::uint64_t least, std::uint64_t most,
                 const char* help = "") {
    value = static_cast<Number>(std::min<std::uint64_t>(value, most));
    add(name, Field::Takes::one, "N", help, [&value, least, most](const Json& given) {
      value = static_cast<Number>(whole_number_in(given, least, most));
    });
    if (static_cast<std::uint64_t>(value) >= least) all.back().fallback = std::to_string(value);
    return *this;
  }
  Fields& settings(const char* name, Settings& values, const char* help = "");
  Fields& input(const char* name, Input& file, const char* help);

  // These amend the field that was declared last.
  Fields& required(bool wanted = true);
  Fields& excludes(const char* other);
  // `fault_in` says what is wrong with each of its texts, or returns nothing.
  Fields& check(const std::function<std::string(const std::string&)>& fault_in);
  Fields& count(std::size_t least, std::size_t most, const char* wanted);
  // A server has no such field. It comes after any other amendment.
  Fields& local();

  // What many commands share. `common` is `--set`, `--engine` and `--json`, which come with a game.
  Fields& common();
  Fields& game(GameSpec& spec, const char* name = "GAME",
               const char* help = "A .game file, or a name from `abax list`");
  Fields& games(std::vector<GameSpec>& specs,
                const char* help = ".game files, or names from `abax list`");
  Fields& start(Opening& opening);
  Fields& force(bool& value);
  Fields& seed(std::uint64_t& value);
  Fields& threads(int& value);
  Fields& agent(const char* name, std::string& value, const char* help);
  Fields& agents(std::vector<std::string>& values);

  // Of a number: `most`, or on a server `served`.
  std::uint64_t limit(std::uint64_t most, std::uint64_t served) const {
    return front.local ? most : served;
  }

  Front& front;
  std::vector<Field> all;
  std::string footer;            // of the help
  std::function<void()> action;  // runs the command, once its fields are set

 private:
  static std::uint64_t whole_number_in(const Json& given, std::uint64_t least, std::uint64_t most);
  Fields& first(std::function<void(const Json&)> test);
};

// Declares a command's fields, and sets its `action`.
using Prepare = void(Fields&);

struct Command {
  // A server runs only a few jobs at once, and tells of their progress.
  enum class Pace : bool { quick, job };

  const char* name;
  Prepare* prepare;
  Pace pace;
  const char* summary = "";
};

// For a request with `declare(Fields&)` and `run(Asking&)`.
template <class Request, class Asking = Front>
void prepare(Fields& fields) {
  const auto request = std::make_shared<Request>();
  request->declare(fields);
  fields.action = [request, &front = dynamic_cast<Asking&>(fields.front)] { request->run(front); };
}

// Throws an `Error` that lists them, if none has the name.
const Command& command_named(const std::vector<Command>& commands, const std::string& name);

}  // namespace abax::api
