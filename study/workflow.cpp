#include "abax/study/workflow.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "abax/base/text.hpp"
#include "abax/study/analyse/search.hpp"
#include "abax/study/folder.hpp"
#include "abax/study/merge.hpp"
#include "abax/study/plan/programs.hpp"
#include "abax/study/report.hpp"

namespace abax::study {
namespace {

namespace fs = std::filesystem;

// Whether the folder holds games of this study that the interpreter played.
bool was_begun_on_interpreter(const Study& study, const fs::path& folder) {
  if (folder.empty() || !Store::has_study(folder)) return false;
  const Store store(folder, Store::Access::read);
  if (store.fact("engine") != "interpreter") return false;
  // A cell's seed stands for its game, options and agents.
  const std::set<std::uint64_t> seeds = store.seeds();
  return std::ranges::any_of(study.cells,
                             [&](const Condition& cell) { return seeds.contains(cell.spec.seed); });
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
  if (left == 0 && !has_next_stage(study)) return study;
  const std::uint64_t all = games_in(units_due(study, store));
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
    return plan_study(std::move(source), request.commands);
  }
  Study study = plan_study(std::move(source), request.commands);
  if (study.source.interpreted || !was_begun_on_interpreter(study, request.out)) return study;
  if (request.notice) {
    request.notice(
        fmt::format("the study in {} was begun on the interpreter, and goes on there; "
                    "another engine would be faster, but would play every game anew",
                    request.out.string()));
  }
  study.source.interpreted = true;
  return plan_study(std::move(study.source), request.commands);
}

Run::Run(Study planned, const fs::path& out, bool force, const Shard& shard)
    : study_(std::move(planned)),
      force_(force),
      shard_(shard),
      store_(with_room(out, study_, force, shard), Store::Access::write) {
  take_stock(study_, store_);
  begin_study(study_, shard, store_);
}

Run::Run(const std::vector<fs::path>& shards, const fs::path& out, bool force,
         OutsideCommands commands)
    : Run(study_of_shards(apart_from(shards, out), commands), out, force) {
  for (const fs::path& folder : shards)
    store_.copy_from(Store(folder, Store::Access::read), study_);
}

Run::Run(const fs::path& folder, bool force)
    : study_(finished_study(folder)), force_(force), store_(folder, Store::Access::write) {
  take_stock(study_, store_);
}

std::vector<Unit> Run::next_round() {
  for (;;) {
    std::vector<Unit> units = store_.pending(study_, shard_);
    if (!units.empty() || shard_.of > 1 || !has_next_stage(study_)) return units;
    // Its agents were allowed when it was first planned.
    study_ = plan_study(next_stage(study_, store_), OutsideCommands::allowed);
    begin_study(study_, shard_, store_);
  }
}

Findings Run::write_report() {
  Findings findings = findings_of(study_, store_);
  study::write_report(study_, findings, store_, force_);
  return findings;
}

}  // namespace abax::study
