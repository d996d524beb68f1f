// Records of a cell's typical and extreme games, which are played again from their seeds.
#pragma once

#include <filesystem>
#include <vector>

#include "abax/study/plan/study.hpp"

namespace abax::study {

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
