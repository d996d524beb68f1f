#include "abax/web/server/routes.hpp"

#include "abax/api/commands/commands.hpp"
#include "abax/base/text.hpp"
#include "abax/grammar/load/catalogue.hpp"
#include "abax/grammar/load/evaluation_name.hpp"

namespace abax::web {
namespace {

constexpr std::size_t longest_name = 100, most_files = 64;
constexpr double longest_answer = 10, longest_job = 120, between_reports = 0.2;  // seconds

// Agents heed their deadline only between playouts, so these settings need bounds of their own.
constexpr std::array agent_bounds{std::pair("memory", 64), std::pair("playouts", 200),
                                  std::pair("cutoff", 2500)};

const std::vector<Command>& routes() {
  static const std::vector<Command> all = [] {
    std::vector<Command> table = api::commands();
    using enum Command::Pace;
    table.insert(
        table.end(),
        {{"publish", prepare_publish, job, "The head of a page for visitors"},
         {"games", prepare_games, quick, "The gallery"},
         {"source", prepare_source, quick, "The text of a shipped game or library"},
         {"words", prepare_words, quick, "The words that a game can use"},
         {"file", prepare_file, quick, "A game's text, with its options as new defaults"},
         {"options", prepare_options, quick, "The options that give a `rules_digest`"},
         {"view", prepare_view, quick, "The board after some `moves`, with what each did"},
         {"record", prepare_record, quick, "A game's record"},
         {"read", prepare_read, quick, "A player's file as records"},
         {"move", prepare_move, job, "An `agent`'s move, or its resignation"},
         {"train", prepare_train, job, "An `agent`'s training, and whether that left it weak"},
         {"arrange", prepare_arrange, quick, "A board's text, from the side on each cell"},
         {"study", prepare_study, quick, "A study's work that is left, or its report"},
         {"work", prepare_work, job, "One piece of that work"},
         {"shipped", prepare_shipped, quick, "A shipped study's files"},
         {"site", prepare_site, quick, "The page that needs no server"}});
    return table;
  }();
  return all;
}

std::string within_limit(const std::string& name, const std::string& text) {
  if (text.size() <= largest_source) return decoded(name, text).text;
  throw Error(
      fmt::format("{} is larger than the limit of {} KiB", printable(name), largest_source / 1024));
}

}  // namespace

Texts texts_in(const Json& files) {
  if (!files.is_object() || files.size() > most_files ||
      !std::all_of(files.begin(), files.end(), [](const Json& text) { return text.is_string(); })) {
    throw Error(fmt::format("`files` must be an object of at most {} texts", most_files));
  }
  Texts texts;
  for (const auto& [name, text] : files.items())
    texts[stored_name(name, {})] = within_limit(name, text.get<std::string>());
  return texts;
}

void check_bounds(const AgentSpec& agent) {
  for (const Training& training : agent.trainings()) {
    if (!training.file.empty()) throw Error("the workbench reads no weights from a file");
    if (training.work > Training::full)
      throw Error("in the workbench `training` is at most `full`");
  }
  for (const auto& [key, value] : agent.settings()) {
    for (const auto& [setting, most] : agent_bounds) {
      if (key.ends_with(setting) && whole_number(value).value_or(0) > most) {
        throw Error(fmt::format("in the workbench `{}` is at most {}", setting, most));
      }
    }
  }
}

PageFront::PageFront(const std::string& route, const std::string& body, GameCache& cache)
    : games(cache), command_(command_named(routes(), route)) {
  local = false;
  time_limit = is_job() ? longest_job : longest_answer;
  command_.prepare(fields_);
  fields_.read(shallow_json(body));
}

std::string PageFront::run(const Interruption& stop, Report report) {
  interruption = stop;
  report_ = std::move(report);
  next_report_ = Interruption{}.within(between_reports / 10);
  try {
    fields_.action();
  } catch (const Interrupted&) {
    throw Error(fmt::format("this takes more than the page's limit of {} seconds", time_limit));
  }
  return collected();
}

GameSpec PageFront::game_from(const Json& given) {
  GameSpec game;
  auto& [texts, file, source, reads_evaluations] = game.in_memory.emplace();
  Fields(*this)
      .text("NAME", game.name)
      .text("text", source.text)
      .add("files", api::Field::Takes::one, "", "",
           [&](const Json& files) { game.in_memory->texts = texts_in(files); })
      .settings("options", game.options)
      .flag("lenient", game.lenient)
      .read(given.is_object() ? given : Json{{"name", given}});
  const std::string& name = game.name;
  if (name.size() > longest_name || name != printable(name) ||
      name.find_first_of("/\\") != std::string::npos) {
    throw Error("`game` is a name, not a path");
  }
  if (given.contains("text") && !given["text"].is_null()) {
    // A record of it has its text, under the name of the file that the page saves.
    source.name = file = name + ".game";
    texts[file] = within_limit(file, source.text);
    return game;
  }
  source.name = shipped_name(name);
  if (source.name.empty()) {
    throw Error(
        fmt::format("there is no shipped game `{}`{}", name, suggestion(name, shipped_games())));
  }
  file = source.name + ".game";
  texts = {{file, read_source(shipped_game(source.name)).text}};
  return game;
}

AgentSpec PageFront::agent_from(const std::string& text) {
  AgentSpec agent(text);
  if (agent.starts_commands()) {
    throw Error("the workbench never starts a command; use `abax play` or `abax match` for that");
  }
  check_bounds(agent);
  for (const auto& [key, value] : agent.settings()) {
    if (EvaluationName(value).file) {
      throw Error("the workbench reads no evaluation from a file; define it in the game's text");
    }
  }
  return agent;
}

Game PageFront::load(const GameSpec& game, Use use, const std::vector<AgentSpec>& agents) {
  const auto cached = games.of(game, evaluations_of(agents));
  if (use == Use::training || use == Use::matches) cached->compile();
  return cached->fastest();
}

void PageFront::progress(const std::string& /*label*/, std::uint64_t /*played*/, double /*part*/,
                         const std::function<Json()>& so_far) {
  if (!report_ || !next_report_.due()) return;
  report_(so_far());
  next_report_ = Interruption{}.within(between_reports);
}

Json fault_json(const std::exception_ptr& fault) {
  try {
    std::rethrow_exception(fault);
  } catch (const Error& error) {
    const Location& at = error.location();
    if (!at.file) return {{"error", error.cause()}};
    return {{"error", error.cause()},
            {"at", {{"file", at.file->path}, {"line", at.line()}, {"column", at.column()}}}};
  } catch (const std::exception& error) {
    return {{"error", error.what()}};
  }
}

}  // namespace abax::web
