#include "abax/cli/experiment/study.hpp"

#include <fmt/format.h>

#include <set>

#include "abax/api/text.hpp"
#include "abax/base/signals.hpp"
#include "abax/base/text.hpp"
#include "abax/cli/terminal.hpp"
#include "abax/lab/json.hpp"
#include "abax/study/analyse/verdicts_json.hpp"
#include "abax/study/records.hpp"
#include "abax/study/runner.hpp"
#include "abax/study/workflow.hpp"

namespace abax::cli {
namespace {

using namespace abax::study;

OutsideCommands commands_of(const StudyArguments& arguments) {
  return arguments.allow_commands ? OutsideCommands::allowed : OutsideCommands::refused;
}

Study study_of(const StudyArguments& arguments) {
  return plan_run({arguments.file, arguments.out, engine_named(arguments.engine), arguments.quick,
                   commands_of(arguments), print_notice});
}

std::string size_text(const Study& study) {
  return fmt::format("{}: {}{}, {}{}", printable(study.title),
                     counted(study.played().size(), "cell"), study.search ? " to begin with" : "",
                     study.until_decided ? "up to " : "",
                     counted(games_in(units_of(study)), "game"));
}

Json size_json(const Study& study) {
  return {{"title", study.title},
          {"cells", study.played().size()},
          {"games", games_in(units_of(study))}};
}

// `played` is the number of games that this command played.
void report(Run& run, std::uint64_t played, const StudyArguments& arguments) {
  const Study& study = run.study();
  const Findings findings = run.write_report();
  const std::string page = run.store().folder() / "report.html";
  Json json = size_json(study);
  if (study.until_decided) json["games"] = findings.games;
  json.update({{"played", played}, {"report", page}});
  json.update(verdicts_json(study, findings));
  for (const std::string& warning : findings.warnings)
    fmt::print(stderr, "abax: warning: {}\n", printable(warning, 2000));
  if (!arguments.json) {
    for (const Json& claim : json["claims"]) {
      const auto text = [&](const char* key) { return claim[key].get<std::string>(); };
      fmt::print("{}: {}\n  {}\n", text("verdict"), printable(text("text"), 400),
                 printable(text("why"), 2000));
    }
    for (const Json& text : json["conclusions"])
      fmt::print("{}\n", printable(text.get<std::string>(), 4000));
  }
  fmt::print("{}\n", arguments.json ? line_of(json) : "The report is " + page);
}

void play_round(Run& run, const std::vector<Unit>& units, int threads) {
  const Study& study = run.study();
  Progress line(study.title, Progress::InLogs::now_and_then);
  const auto estimate = [&](double seconds) {
    std::set<std::size_t> cells;
    for (const Unit& unit : units) cells.insert(unit.cell);
    const std::string round =
        fmt::format(" for a round of {} in {}", counted(games_in(units), "game"),
                    counted(cells.size(), "cell"));
    fmt::print(stderr, "Estimated time{}: about {} on {}\n", study.until_decided ? round : "",
               api::duration_text(seconds), counted(thread_count(threads), "thread"));
  };
  play_units(study, units, run.store(), threads,
             {estimate,
              [&](std::uint64_t games, double part) { line.show(games, part); },
              {{}, StopOnSignal::flag()},
              print_notice});
}

// Returns the number of games that it played.
std::uint64_t play(Run& run, std::vector<Unit> units, const StudyArguments& arguments) {
  const StopOnSignal signals;
  std::uint64_t played = 0;
  try {
    for (; !units.empty(); units = run.next_round()) {
      play_round(run, units, arguments.threads);
      played += games_in(units);
    }
  } catch (const Interrupted&) {
    fmt::print(stderr, "Stopped. Finished work is kept in {}, and the same command resumes.\n",
               arguments.out);
    if (std::error_code ignored;
        std::filesystem::exists(run.store().folder() / "report.html", ignored))
      fmt::print(stderr, "The report there is still that of an earlier run.\n");
    throw;
  }
  return played;
}

}  // namespace

int check_study(const StudyArguments& arguments) {
  const Study study = study_of(arguments);
  fmt::print("{}\n", arguments.json ? line_of(size_json(study)) : size_text(study));
  return 0;
}

int run_study(const StudyArguments& arguments) {
  const Shard& shard = arguments.shard;
  Run run(study_of(arguments), arguments.out, arguments.force, shard);
  const Study& study = run.study();
  fmt::print(stderr, "{}\n", size_text(study));
  const std::vector<Unit> pending = run.next_round();
  const std::uint64_t due = games_in(units_due(study, run.store(), shard)),
                      left = games_in(pending);
  if (shard.of > 1) {
    fmt::print(stderr, "Shard {}/{} has {}{}\n", shard.number, shard.of,
               study.until_decided ? "up to " : "",
               counted(games_in(units_of(study, shard)), "game"));
  }
  if (left < due)
    fmt::print(stderr, "Reusing {} from {}, with {} to play\n", counted(due - left, "game"),
               arguments.out, counted(left, "game"));
  const std::uint64_t played = play(run, pending, arguments);
  if (shard.of == 1) {
    report(run, played, arguments);
  } else if (arguments.json) {
    Json json = size_json(study);
    json.update({{"played", played}, {"shard", shard.number}, {"shards", shard.of}});
    fmt::print("{}\n", line_of(json));
  } else {
    fmt::print(
        "Shard {}/{} is finished; `abax study merge` joins the shards and writes the report\n",
        shard.number, shard.of);
  }
  return 0;
}

int merge_study(const StudyArguments& arguments) {
  Run run({arguments.shards.begin(), arguments.shards.end()}, arguments.out, arguments.force,
          commands_of(arguments));
  report(run, play(run, run.next_round(), arguments), arguments);
  return 0;
}

int report_study(const StudyArguments& arguments) {
  Run run(arguments.out, arguments.force);
  report(run, 0, arguments);
  return 0;
}

int record_study(const StudyArguments& arguments) {
  std::vector<std::size_t> rows;
  rows.reserve(arguments.rows.size());
  for (const std::string& row : arguments.rows) rows.push_back(whole_number(row).value_or(0));
  const StopOnSignal signals;
  const std::vector<std::filesystem::path> files = write_records(
      {arguments.out, rows, arguments.force, commands_of(arguments), {{}, StopOnSignal::flag()}});
  for (const std::filesystem::path& file : files)
    fmt::print("{}\n",
               arguments.json ? line_of({{"records", file}}) : printable(file.string(), 1000));
  return 0;
}

}  // namespace abax::cli
