// The commands of `abax study`. Each returns the exit status.
#pragma once

#include <string>
#include <vector>

#include "abax/study/run/units.hpp"

namespace abax::cli {

struct StudyArguments {
  std::string file;  // or a shipped study's name, or the folder of an earlier run
  std::vector<std::string> shards;
  std::string out, engine;
  study::Shard shard;
  int threads = 0;
  bool quick = false, allow_commands = false, json = false, force = false;
  std::string shard_text;
  std::vector<std::string> rows;  // of results.csv
};

int check_study(const StudyArguments& arguments);
int run_study(const StudyArguments& arguments);
int merge_study(const StudyArguments& arguments);
int report_study(const StudyArguments& arguments);
int record_study(const StudyArguments& arguments);

}  // namespace abax::cli
