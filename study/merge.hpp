#pragma once

#include <filesystem>
#include <vector>

#include "abax/study/plan/study.hpp"

namespace abax::study {

// The study that these folders are the shards of. Throws an `Error` that names every shard that is
// missing, repeated, unfinished or of another study.
Study study_of_shards(const std::vector<std::filesystem::path>& folders, OutsideCommands commands);

}  // namespace abax::study
