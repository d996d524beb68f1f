// Running, merging and reporting, as the command and Python both do them.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "abax/study/report.hpp"

namespace abax::study {

struct RunRequest {
  std::string file;           // or a shipped study's name, or the folder of an earlier run
  std::filesystem::path out;  // may be empty, to plan only
  // With `fastest`, a study that was begun on the interpreter goes on there.
  EngineChoice engine = EngineChoice::fastest;
  bool quick = false;
  OutsideCommands commands = OutsideCommands::refused;
  std::function<void(const std::string&)> notice = [](const std::string&) {};
};

Study plan_run(const RunRequest& request);

// The study that these folders are the shards of. Throws an `Error` that names every shard that is
// missing, repeated, unfinished or of another study.
Study study_of_shards(const std::vector<std::filesystem::path>& folders, OutsideCommands commands);

// A study with its store open for writing. A folder is refused at once if the report would
// replace an input or, without `force`, a file that is not as Abax wrote it.
class Run {
 public:
  Run(Study planned, const std::filesystem::path& out, bool force, const Shard& shard = {});
  // Joins finished shards. A search then has its later stages still to play.
  Run(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& out,
      bool force, OutsideCommands commands);
  // Opens a finished study from its store alone. Throws an `Error` that says what is left to do.
  Run(const std::filesystem::path& folder, bool force);

  const Study& study() const { return study_; }
  Store& store() { return store_; }
  // The units to play now, and none once the study is finished. Those of the last call must be in
  // the store. A search gains cells as it goes, except in a shard.
  std::vector<Unit> next_round();
  Findings write_report();

 private:
  Study study_;
  bool force_;
  Shard shard_;
  Store store_;
};

struct RecordsRequest {
  std::filesystem::path folder;   // of a finished study
  std::vector<std::size_t> rows;  // of results.csv, from 1. None asks for all
  bool force = false;
  OutsideCommands commands = OutsideCommands::refused;
  Interruption interruption = {};
};

// Writes `records/row-N.jsonl` for each row, with any game files that they need, and returns the
// paths. Each record says which `example` it is.
std::vector<std::filesystem::path> write_records(const RecordsRequest& request);

}  // namespace abax::study
