#include "abax/study/merge.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "abax/study/store.hpp"

namespace abax::study {
namespace {

struct Part {
  std::string folder, study;
  Shard shard;
  const Study* planned;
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
  // Shards may word their rules differently, as those of two releases do.
  std::map<std::string, Study> studies;
  std::vector<Part> parts;
  for (const auto& folder : folders) {
    const Store store(folder, Store::Access::read);
    const std::string key = store.fact("study");
    if (!studies.contains(key)) studies[key] = plan_study(store.source(), commands);
    if (studies[key].key() != key) {
      throw Error(
          fmt::format("{} was played by Abax {}, whose seeds gave other games than those of {}",
                      folder.string(), printable(store.fact("version")), version()));
    }
    parts.push_back({folder.string(), studies[key].play_key(), store.shard(), &studies[key]});
  }
  const Part& model = most_usual(parts);
  std::vector<std::string> faults;
  std::map<std::uint64_t, std::string> found;
  for (const Part& part : parts) {
    const std::string name = fmt::format("shard {}/{}", part.shard.number, part.shard.of);
    if (part.study != model.study) {
      faults.push_back(
          fmt::format("{} is foreign: its study file, rules, engine or --quick differs "
                      "from that of {}",
                      part.folder, model.folder));
    } else if (part.shard.of != model.shard.of) {
      faults.push_back(fmt::format("{} is foreign: it is {}, but {} is one of {}", part.folder,
                                   name, model.folder, model.shard.of));
    } else if (!found.emplace(part.shard.number, part.folder).second) {
      faults.push_back(fmt::format("{} is repeated: in {} and in {}", name,
                                   found[part.shard.number], part.folder));
    } else if (!Store(part.folder, Store::Access::read)
                    .pending(*part.planned, part.shard)
                    .empty()) {
      faults.push_back(
          fmt::format("{} in {} is unfinished: run it again to resume", name, part.folder));
    }
  }
  for (std::uint64_t number = 1; number <= model.shard.of; ++number) {
    if (!found.contains(number))
      faults.push_back(fmt::format("shard {}/{} is missing", number, model.shard.of));
  }
  if (!faults.empty()) throw Error(fmt::format("cannot merge:\n  {}", fmt::join(faults, "\n  ")));
  return *model.planned;
}

}  // namespace abax::study
