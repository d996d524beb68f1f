#include "abax/api/fields.hpp"

#include <fmt/ranges.h>

#include <cctype>
#include <charconv>
#include <iostream>
#include <set>
#include <sstream>

#include "abax/agents/kinds.hpp"
#include "abax/base/text.hpp"
#include "abax/grammar/notation.hpp"

namespace abax::api {
namespace {

using Takes = Field::Takes;

constexpr std::size_t most_served_moves = 10'000, most_served_games = 64;

UsageError unexpected(const std::string& wanted, const Json& given) {
  const std::string text = given.is_string() ? given.get<std::string>() : line_of(given);
  return UsageError(fmt::format("expected {}, not `{}`", wanted, printable(text)));
}

std::string text_in(const Json& given) {
  if (!given.is_string()) throw unexpected("a text", given);
  return given.get<std::string>();
}

bool is_empty_text(const Json& given) { return given.is_string() && text_in(given).empty(); }

// One value stands for a list of one.
Json list_of(const Json& given) { return given.is_array() ? given : Json::array({given}); }

std::vector<std::string> texts_in(const Json& given) {
  std::vector<std::string> texts;
  for (const Json& item : list_of(given)) texts.push_back(text_in(item));
  return texts;
}

std::string key_for(const std::string& name) {
  std::string key = lowercase(name.substr(name.find_first_not_of('-')));
  std::ranges::replace(key, '-', '_');
  return key;
}

// A game's own options overrule those of `--set`.
GameSpec game_in(const Json& given, Front& front) {
  GameSpec game = front.game_from(given);
  game.options.insert(front.options.begin(), front.options.end());
  return game;
}

std::string agent_help() {
  return "An agent is NAME or NAME:KEY=VALUE,...\n" + agents_help() +
         "docs/agents.md has every setting.";
}

}  // namespace

std::unique_ptr<std::istream> Input::open() const {
  if (path.empty()) return std::make_unique<std::istringstream>(content);
  if (is_piped()) return std::make_unique<std::istream>(std::cin.rdbuf());
  return std::make_unique<std::ifstream>(open_input(path));
}

void Fields::read(const Json& request) const {
  if (!request.is_object()) throw Error("a request is one JSON object");
  std::vector<std::string> keys;
  std::set<std::string> in_use;
  keys.reserve(all.size());
  for (const Field& field : all) keys.push_back(field.key);
  for (const auto& [key, value] : request.items()) {
    if (value.is_null() || std::ranges::count(keys, key) > 0) continue;
    throw Error(
        fmt::format("there is no field `{}` here{}", printable(key), suggestion(key, keys)));
  }
  for (const Field& field : all) {
    const auto value = request.find(field.key);
    if (value == request.end() || value->is_null() || is_empty_text(*value)) {
      if (field.required) throw Error(fmt::format("`{}` is required", field.key));
      continue;
    }
    try {
      field.set(*value);
    } catch (const UsageError& fault) {
      throw Error(fmt::format("`{}`: {}", field.key, fault.cause()));
    }
    if (*value == false || value->empty()) continue;
    in_use.insert(field.name);
    for (const std::string& other : field.excludes) {
      if (in_use.contains(other))
        throw Error(fmt::format("give either `{}` or `{}`", field.key, key_for(other)));
    }
  }
}

Fields& Fields::add(const char* name, Takes takes, const std::string& type, const char* help,
                    std::function<void(const Json&)> set) {
  all.push_back({name, key_for(name), type, help, takes, std::move(set), std::isupper(*name) != 0});
  return *this;
}

Fields& Fields::flag(const char* name, bool& value, const char* help) {
  return add(name, Takes::nothing, "", help, [&value](const Json& given) {
    if (!given.is_boolean()) throw unexpected("true or false", given);
    value = given.get<bool>();
  });
}

Fields& Fields::text(const char* name, std::string& value, const char* type, const char* help) {
  add(name, Takes::one, type, help, [&value](const Json& given) { value = text_in(given); });
  all.back().fallback = value;
  return *this;
}

Fields& Fields::texts(const char* name, std::vector<std::string>& values, const char* type,
                      const char* help) {
  return add(name, Takes::many, type, help,
             [&values](const Json& given) { values = texts_in(given); });
}

Fields& Fields::word(const char* name, std::string& value, const std::vector<std::string>& choices,
                     const char* help) {
  const std::string type = fmt::format("{{{}}}", fmt::join(choices, ","));
  return text(name, value, type.c_str(), help).first([choices, type](const Json& given) {
    if (std::ranges::count(choices, text_in(given)) == 0) throw unexpected("one of " + type, given);
  });
}

Fields& Fields::real(const char* name, double& value, double least, double most, const char* help) {
  add(name, Takes::one, "N", help, [&value, least, most](const Json& given) {
    std::istringstream text(given.is_string() ? given.get<std::string>() : line_of(given));
    if (!(text >> value) || !text.eof() || value < least || value > most)
      throw unexpected(fmt::format("a number from {} to {}", least, most), given);
  });
  all.back().fallback = fmt::to_string(value);
  return *this;
}

std::uint64_t Fields::whole_number_in(const Json& given, std::uint64_t least, std::uint64_t most) {
  const std::string text = given.is_string() ? given.get<std::string>() : line_of(given);
  std::uint64_t value = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault != std::errc{} || end != text.data() + text.size() || value < least || value > most)
    throw unexpected(fmt::format("a whole number from {} to {}", least, most), given);
  return value;
}

Fields& Fields::settings(const char* name, Settings& values, const char* help) {
  return add(name, Takes::many, "NAME=VALUE", help, [&values](const Json& given) {
    if (!given.is_array()) {
      values = settings_from(given);
      return;
    }
    for (const std::string& setting : texts_in(given)) {
      const std::size_t sign = setting.find('=');
      if (sign == std::string::npos) throw unexpected("NAME=VALUE", setting);
      values[setting.substr(0, sign)] = setting.substr(sign + 1);
    }
  });
}

Fields& Fields::input(const char* name, Input& file, const char* help) {
  const char* type = *name == '-' ? "FILE" : "";
  return add(name, Takes::one, type, help, [&file, &asking = front](const Json& given) {
    if (given.is_object())
      return Fields(asking).text("NAME", file.name).text("content", file.content).read(given);
    if (!asking.local) throw unexpected("a `name` and its `content`", given);
    const std::string path = text_in(given);
    file = path == "-" ? Input{"<stdin>", "/dev/stdin"} : Input{path, path};
  });
}

Fields& Fields::required(bool wanted) {
  all.back().required = wanted;
  return *this;
}

Fields& Fields::excludes(const char* other) {
  all.back().excludes.emplace_back(other);
  return *this;
}

Fields& Fields::first(std::function<void(const Json&)> test) {
  all.back().set = [test = std::move(test), set = all.back().set](const Json& given) {
    test(given);
    set(given);
  };
  return *this;
}

Fields& Fields::check(const std::function<std::string(const std::string&)>& fault_in) {
  return first([fault_in](const Json& given) {
    for (const std::string& text : texts_in(given)) {
      if (const std::string fault = fault_in(text); !fault.empty()) throw UsageError(fault);
    }
  });
}

Fields& Fields::count(std::size_t least, std::size_t most, const char* wanted) {
  return first([=](const Json& given) {
    const std::size_t size = given.is_array() ? given.size() : 1;
    if (size < least || size > most)
      throw UsageError(fmt::format("expected {}, not {}", wanted, with_commas(size)));
  });
}

Fields& Fields::local() {
  if (!front.local) all.pop_back();
  return *this;
}

Fields& Fields::common() {
  settings("--set", front.options, "Set an option of the game; repeatable").all.back().key =
      "options";
  return word("--engine", front.engine, engine_names(),
              "An engine that is asked for by name never falls back")
      .local()
      .flag("--json", front.json, "Print only JSON on stdout");
}

Fields& Fields::game(GameSpec& spec, const char* name, const char* help) {
  common().add(name, Takes::one, *name == '-' ? "GAME" : "", help,
               [&spec, &asking = front](const Json& given) { spec = game_in(given, asking); });
  all.back().key = "game";
  return *this;
}

Fields& Fields::games(std::vector<GameSpec>& specs, const char* help) {
  common().add("GAME", Takes::many, "", help, [&specs, &asking = front](const Json& given) {
    for (const Json& item : list_of(given)) specs.push_back(game_in(item, asking));
  });
  return front.local ? count(1, ~0U, "a game") : count(1, most_served_games, "1 to 64 games");
}

Fields& Fields::start(Opening& opening) {
  text("--position", opening.position, "POSITION", "Start here, as in \"7/7/7/2xo3/7/7/7 x\"");
  first([](const Json& given) {
    if (is_empty_text(given)) throw Error("--position is empty: give a board and the side to move");
  });
  add("--moves", Takes::one, "MOVES", "Play these first, as in \"c3 d4\"",
      [&opening](const Json& given) {
        // A line of moves stays one text, since a comment among them may have spaces.
        if (given.is_array() || !words_in(text_in(given)).empty()) opening.moves = texts_in(given);
      });
  return front.local ? *this : count(0, most_served_moves, "at most 10,000 moves");
}

Fields& Fields::force(bool& value) {
  return flag("--force", value, "Also replace a file that is not as Abax wrote it").local();
}

Fields& Fields::seed(std::uint64_t& value) {
  return number("--seed", value, 0, ~0ULL, "The same seed gives the same games");
}

Fields& Fields::threads(int& value) {
  // A server leaves one core for the page.
  if (!front.local) value = std::max(1, thread_count(0) - 1);
  return number("--threads", value, 0, most_threads, "0 uses every core").local();
}

Fields& Fields::agent(const char* name, std::string& value, const char* help) {
  footer = agent_help();
  return text(name, value, "AGENT", help);
}

Fields& Fields::agents(std::vector<std::string>& values) {
  footer = agent_help();
  return texts("--agent", values, "AGENT", "Who plays (see below); repeatable").required();
}

const Command& command_named(const std::vector<Command>& commands, const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    names.emplace_back(command.name);
  }
  throw Error(fmt::format("there is no command `{}`; there are {}", printable(name),
                          fmt::join(names, ", ")));
}

}  // namespace abax::api
