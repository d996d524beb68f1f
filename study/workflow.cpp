#include "abax/study/workflow.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "abax/base/text.hpp"
#include "abax/study/analyse/search.hpp"
#include "abax/study/read/agent_inputs.hpp"

namespace abax::study {
namespace {

namespace fs = std::filesystem;

// Whether the store holds games of this study that the interpreter played.
bool was_begun_on_interpreter(const Study& study, const Store& store) {
  if (store.fact("engine") != "interpreter") return false;
  // A cell's seed stands for its game, options and agents.
  const std::set<std::string> seeds = store.seeds();
  return std::ranges::any_of(study.cells, [&](const Condition& cell) {
    return seeds.contains(std::to_string(cell.spec.seed));
  });
}

fs::path with_room(const fs::path& folder, const Study& study, bool force, const Shard& shard) {
  if (shard.of == 1) check_room_for_report(study, folder, force);
  return folder;
}

std::vector<fs::path> apart_from(const std::vector<fs::path>& shards, const fs::path& out) {
  for (const fs::path& folder : shards) {
    if (std::error_code ignored; fs::equivalent(folder, out, ignored)) {
      throw Error(
          fmt::format("{} is one of the shards; give --out another folder", folder.string()));
    }
  }
  return shards;
}

Study finished_study(const fs::path& folder) {
  const Store store(folder, Store::Access::read);
  Study study = store.study();
  const std::uint64_t left = games_in(store.pending(study));
  if (left == 0 && !study.has_next_stage()) return study;
  const std::uint64_t all = games_in(store.due(study));
  const std::string name = folder.string();
  if (const Shard shard = store.shard(); shard.of > 1) {
    throw Error(
        fmt::format("{} holds only shard {}/{}; `abax study merge` joins the shards and "
                    "writes the report",
                    name, shard.number, shard.of));
  }
  throw Error(fmt::format(
      "the study in {0} is not finished: it has {1} of {2}{3}. Unless it is still "
      "running, `abax study run {0} --out {0}` resumes it",
      name, with_commas(all - left), counted(all, "game"), study.until_decided ? " or more" : ""));
}

}  // namespace

Study plan_run(const RunRequest& request) {
  StudySource source = find_study_source(request.file);
  forget_programs(source);
  source.quick = source.quick || request.quick;
  if (request.engine != EngineChoice::fastest) {
    source.interpreted = request.engine == EngineChoice::interpreter;
    source.kernels = request.engine;
  }
  Study study = plan_study(std::move(source), request.commands);
  if (!Store::has_study(request.out)) return study;
  const Store store(request.out, Store::Access::read);
  const std::string folder = request.out;
  if (!store.is_current()) {
    request.notice(
        fmt::format("the games in {} are from an earlier release, whose seeds gave other games, so "
                    "they are played again; `abax study report {}` reports the earlier ones",
                    folder, store.earlier_folder().string()));
  }
  if (request.engine != EngineChoice::fastest || study.source.interpreted ||
      !was_begun_on_interpreter(study, store))
    return study;
  request.notice(
      fmt::format("the study in {} was begun on the interpreter, and goes on there; "
                  "another engine would be faster, but would play every game anew",
                  folder));
  study.source.interpreted = true;
  return plan_study(std::move(study.source), request.commands);
}

Run::Run(Study planned, const fs::path& out, bool force, const Shard& shard)
    : study_(std::move(planned)),
      force_(force),
      shard_(shard),
      store_(with_room(out, study_, force, shard), Store::Access::write) {
  begin_study(study_, shard, store_);
}

Run::Run(const std::vector<fs::path>& shards, const fs::path& out, bool force,
         OutsideCommands commands)
    : Run(study_of_shards(apart_from(shards, out), commands), out, force) {
  for (const fs::path& folder : shards)
    store_.copy_from(Store(folder, Store::Access::read), study_);
}

Run::Run(const fs::path& folder, bool force)
    : study_(finished_study(folder)), force_(force), store_(folder, Store::Access::write) {}

std::vector<Unit> Run::next_round() {
  for (;;) {
    std::vector<Unit> units = store_.pending(study_, shard_);
    if (!units.empty() || shard_.of > 1 || !study_.has_next_stage()) return units;
    // Its agents were allowed when it was first planned.
    study_ = plan_study(next_stage(study_, store_.rounds(study_)), OutsideCommands::allowed);
    begin_study(study_, shard_, store_);
  }
}

Findings Run::write_report() {
  Findings findings = findings_of(study_, store_);
  study::write_report(study_, findings, store_, force_);
  return findings;
}

}  // namespace abax::study
