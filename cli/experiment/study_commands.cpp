// The arguments of `abax study`.
#include <fmt/format.h>

#include "abax/base/text.hpp"
#include "abax/cli/commands.hpp"
#include "abax/cli/experiment/study.hpp"

namespace abax::cli {
namespace {

// Returns what is wrong with the text, or sets the shard.
std::string read_shard(const std::string& text, study::Shard& shard) {
  const std::size_t slash = text.find('/');
  const std::int64_t number = whole_number(text.substr(0, slash)).value_or(0);
  const std::int64_t of =
      slash == std::string::npos ? 0 : whole_number(text.substr(slash + 1)).value_or(0);
  if (number < 1 || number > of || static_cast<std::uint64_t>(of) > study::most_shards) {
    return fmt::format("expected I/N, with I from 1 to N and N up to {}, not `{}`",
                       study::most_shards, text);
  }
  shard = {static_cast<std::uint64_t>(number), static_cast<std::uint64_t>(of)};
  return "";
}

StudyArguments& arguments_for(Fields& command, int (*action)(const StudyArguments&)) {
  const auto own = std::make_shared<StudyArguments>();
  command.action = [own, action] { action(*own); };
  command.flag("--json", own->json, "Print only JSON on stdout")
      .flag("--allow-commands", own->allow_commands, "Let the study's agents start other programs");
  return *own;
}

void add_source(Fields& command, StudyArguments& own) {
  command
      .text("FILE", own.file, "",
            "A study file, a shipped study's name, or an earlier run's folder")
      .flag("--quick", own.quick, "Play a small part of the games, for a first look")
      .word("--engine", own.engine, engine_names(),
            "From one seed, the interpreter gives other games than the rest");
}

void add_out(Fields& command, StudyArguments& own) {
  command.text("--out", own.out, "DIR", "The folder for the store and the report")
      .required()
      .check([](const std::string& text) { return text.empty() ? "name a folder" : ""; })
      .force(own.force);
}

void add_run(Fields& command) {
  StudyArguments& own = arguments_for(command, run_study);
  add_source(command, own);
  add_out(command, own);
  command.threads(own.threads)
      .text("--shard", own.shard_text, "I/N", "Play only part I of N, into a folder of its own")
      .check([&shard = own.shard](const std::string& text) { return read_shard(text, shard); });
}

void add_merge(Fields& command) {
  StudyArguments& own = arguments_for(command, merge_study);
  command.texts("DIR", own.shards, "", "The folder of each shard");
  add_out(command, own);
  command.threads(own.threads);
}

void add_report(Fields& command) {
  StudyArguments& own = arguments_for(command, report_study);
  command.text("DIR", own.out, "", "The folder of a finished run").force(own.force);
}

void add_records(Fields& command) {
  StudyArguments& own = arguments_for(command, record_study);
  command.text("DIR", own.out, "", "The folder of a finished run")
      .texts("ROW", own.rows, "", "Rows of results.csv, from 1 below the heading; all by default")
      .required(false)
      .check([](const std::string& text) {
        return whole_number(text).value_or(0) > 0 ? "" : "a row is a whole number from 1";
      })
      .force(own.force);
}

void add_study_check(Fields& command) {
  StudyArguments& own = arguments_for(command, check_study);
  add_source(command, own);
}

}  // namespace

std::vector<Command> study_commands() {
  return {
      {"run", add_run, Command::Pace::job, "Play a study, or resume it, and write its report"},
      {"merge", add_merge, Command::Pace::job, "Join the shards of a study, and write its report"},
      {"report", add_report, Command::Pace::job,
       "Write the report from the store alone, without playing"},
      {"records", add_records, Command::Pace::job,
       "Write a cell's typical and extreme games to DIR/records"},
      {"check", add_study_check, Command::Pace::job,
       "Check a study and count its cells, without playing"}};
}

}  // namespace abax::cli
