// Checks that some folders are the shards of one study.
#include <fmt/format.h>

#include <algorithm>

#include "abax/study/workflow.hpp"

namespace abax::study {
namespace {

struct Part {
  std::string folder, study;
  Shard shard;
};

// The first of those that agree with the most others.
const Part& most_usual(const std::vector<Part>& parts) {
  std::map<std::pair<std::string, std::uint64_t>, int> votes;
  for (const Part& part : parts) ++votes[{part.study, part.shard.of}];
  return *std::ranges::max_element(parts, {}, [&](const Part& part) {
    return votes[{part.study, part.shard.of}];
  });
}

}  // namespace

Study study_of_shards(const std::vector<std::filesystem::path>& folders, OutsideCommands commands) {
  if (folders.empty()) throw Error("there are no shards to merge");
  std::vector<Part> parts;
  for (const auto& folder : folders) {
    const Store store(folder, Store::Access::read);
    parts.push_back({folder.string(), store.fact("study"), store.shard()});
  }
  const Part& model = most_usual(parts);
  Study study = Store(model.folder, Store::Access::read).study(commands);
  std::vector<std::string> faults;
  std::map<std::uint64_t, std::string> found;
  for (const Part& part : parts) {
    const std::string name = fmt::format("shard {}/{}", part.shard.number, part.shard.of);
    if (part.study != model.study) {
      faults.push_back(
          fmt::format("{} is foreign: its study file, rules, engine, release or --quick differs "
                      "from that of {}",
                      part.folder, model.folder));
    } else if (part.shard.of != model.shard.of) {
      faults.push_back(fmt::format("{} is foreign: it is {}, but {} is one of {}", part.folder,
                                   name, model.folder, model.shard.of));
    } else if (!found.emplace(part.shard.number, part.folder).second) {
      faults.push_back(fmt::format("{} is repeated: in {} and in {}", name,
                                   found[part.shard.number], part.folder));
    } else if (!Store(part.folder, Store::Access::read).pending(study, part.shard).empty()) {
      faults.push_back(
          fmt::format("{} in {} is unfinished: run it again to resume", name, part.folder));
    }
  }
  for (std::uint64_t number = 1; number <= model.shard.of; ++number) {
    if (!found.contains(number))
      faults.push_back(fmt::format("shard {}/{} is missing", number, model.shard.of));
  }
  if (!faults.empty()) throw Error(fmt::format("cannot merge:\n  {}", fmt::join(faults, "\n  ")));
  return study;
}

}  // namespace abax::study
