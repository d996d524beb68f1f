// Studies, of which the page is the scheduler and the store. `study` says what is left to do, and
// `work` does one piece of that. Whatever is remembered here can be sent again.
#include "abax/agents/learn/weights_file.hpp"
#include "abax/base/key.hpp"
#include "abax/grammar/load/catalogue.hpp"
#include "abax/study/analyse/search.hpp"
#include "abax/study/run/weights.hpp"
#include "abax/study/wire.hpp"
#include "abax/web/server/routes.hpp"
#include "abax/web/server/study_json.hpp"

namespace abax::web {
namespace {

using study::Condition;
using study::Span;
using study::Study;
using study::Unit;

constexpr std::size_t most_cells = 2000, most_work_listed = 200;
constexpr std::uint64_t most_study_games = 10'000'000, most_plies = 20'000;

std::string key_of_unit(const Condition& cell, const Span& span) {
  return key_of(cell.key, span.skill, span.first, span.count);
}

class SentResults final : public study::Results {
 public:
  bool is_weak(const std::string& key) const override {
    return texts.contains(key) && texts.at(key) == "weak";
  }

  Texts texts;  // by the key of their work

 private:
  std::optional<std::string> stored(const Condition& cell, const Span& span) const override {
    const auto found = texts.find(key_of_unit(cell, span));
    return found != texts.end() ? std::optional(found->second) : std::nullopt;
  }
};

// A study file with the files that it names. `stage` says how far a search has come.
struct StudyRequest {
  std::string name = "study.toml", text, stage;
  Texts files;

  Fields& declare_study(Fields& fields) {
    return fields.text("name", name)
        .text("TEXT", text)
        .add("files", api::Field::Takes::one, "", "",
             [this](const Json& given) { files = texts_in(given); })
        .text("stage", stage);
  }

  std::shared_ptr<const Study> planned(const PageFront& page, const std::string& at_stage) const {
    static MemoryCache<const Study> plans(8);
    return plans.get(key_of(name, text, files, at_stage), [&] {
      study::StudySource source{decoded(name, text), with_shipped(files)};
      // A study keeps its files of games under names of their own.
      for (const auto& [file, games] : files)
        source.texts["<people>/" + file] = source.texts["<openings>/" + file] = games;
      if (!at_stage.empty()) source.texts[study::search_text] = at_stage;
      if (page.games.engine() == EngineChoice::bytecode) source.kernels = EngineChoice::bytecode;
      auto study = std::make_shared<const Study>(plan_study(std::move(source)));
      check_size(*study);
      return study;
    });
  }

  static void check_size(const Study& study) {
    std::uint64_t games = 0, plies = 0;
    for (const Condition& cell : study.cells) {
      games += cell.games + cell.skill_games;
      plies = std::max<std::uint64_t>(plies, cell.spec.max_plies);
      for (const std::string& agent : cell.spec.agents) check_bounds(AgentSpec(agent));
    }
    if (study.cells.size() <= most_cells && games <= most_study_games && plies <= most_plies)
      return;
    throw Error(fmt::format(
        "in the workbench a study has at most {} cells, and {} games of {} plies; `abax study run` "
        "takes more",
        with_commas(most_cells), with_commas(most_study_games), with_commas(most_plies)));
  }
};

// The first of the pending units, each after the trainings that it `needs`.
Json work_json(const Study& study, const std::vector<Unit>& pending, const Texts& done) {
  Json work = Json::array();
  std::set<std::string> listed;
  for (const auto& [cell, span] : pending) {
    if (work.size() >= most_work_listed) break;
    std::vector<std::string> needs;
    for (const study::WantedWeights& wanted : weights_wanted(study.cells[cell])) {
      if (!done.contains(wanted.key) && listed.insert(wanted.key).second) {
        work.push_back({{"key", wanted.key},
                        {"needs", Json::array()},
                        {"part", {{"cell", cell}, {"training", needs.size() + 1}}}});
      }
      needs.push_back(wanted.key);
    }
    work.push_back(
        {{"key", key_of_unit(study.cells[cell], span)},
         {"needs", needs},
         {"part",
          {{"cell", cell}, {"skill", span.skill}, {"first", span.first}, {"count", span.count}}}});
  }
  return work;
}

struct StudyRoute : StudyRequest {
  std::string run_name;  // under which its results are remembered
  Texts sent;

  void declare(Fields& fields) {
    declare_study(fields)
        .text("run", run_name)
        .add("results", api::Field::Takes::one, "", "", [this](const Json& given) {
          if (!given.is_object() || !std::ranges::all_of(given, &Json::is_string))
            throw Error("`results` must be an object of texts");
          given.get_to(sent);
        });
  }

  void run(PageFront& page) {
    struct Remembered {
      std::mutex mutex;
      SentResults results;
    };
    static MemoryCache<Remembered> runs(8);
    const auto remembered = runs.get(key_of(run_name, name, text, files),
                                     [] { return std::make_shared<Remembered>(); });
    const std::scoped_lock lock(remembered->mutex);
    SentResults& results = remembered->results;
    for (auto& [key, result] : sent) results.texts[key] = std::move(result);
    auto study = planned(page, stage);
    std::vector<Unit> pending = results.pending(*study);
    while (pending.empty() && study->has_next_stage()) {
      stage = next_stage(*study, results.rounds(*study)).texts.at(study::search_text);
      study = planned(page, stage);
      pending = results.pending(*study);
    }
    Json json = progress_json(*study, results);
    json.update({{"known", results.texts.size()},
                 {"stage", stage},
                 {"work", work_json(*study, pending, results.texts)},
                 {"report", pending.empty() ? report_json(*study, results) : Json()}});
    page.answer(json);
  }
};

// Weights stay in the cache, so the result of a training only says whether they are weak.
struct WorkRoute : StudyRequest {
  Unit unit;
  std::size_t training = 0;  // from 1, if it is one

  void declare(Fields& fields) {
    declare_study(fields)
        .number("cell", unit.cell, 0, most_cells)
        .number("training", training, 1, most_cells)
        .flag("skill", unit.span.skill)
        .number("first", unit.span.first, 0, most_study_games)
        .number("count", unit.span.count, 1, most_study_games);
  }

  void run(PageFront& page) const {
    const auto study = planned(page, stage);
    const auto is_in_study = [&](const Condition& cell) {
      return training > 0
                 ? training <= weights_wanted(cell).size()
                 : unit.span.count > 0 && unit.span.first + unit.span.count <=
                                              (unit.span.skill ? cell.skill_games : cell.games);
    };
    if (unit.cell >= study->cells.size() || !is_in_study(study->cells[unit.cell]))
      throw Error("the study has no such work");
    const std::string request = request_json(*study, unit);
    if (training > 0) {
      const std::string weights =
          study::train_for_request(request, training - 1, page.interruption);
      return page.answer({{"result", learn::check_in(weights).is_weak() ? "weak" : "sound"}});
    }
    const study::UnitResult played = study::result_from(
        study::play_request(request, {}, study::OutsideCommands::refused, page.interruption));
    page.answer({{"result", observations_json(played.observations)}});
  }
};

// A shipped study, with the files beside it that it names.
struct ShippedRoute {
  std::string name;

  void declare(Fields& fields) { fields.word("STUDY", name, shipped_studies(), ""); }

  void run(Front& front) const {
    const std::filesystem::path path = shipped_study(name);
    const std::string text = read_source(path).text;
    Texts files;
    for (const std::filesystem::path& other :
         std::filesystem::directory_iterator(path.parent_path())) {
      if (text.find(other.filename().string()) != text.npos)
        files[other.filename()] = read_source(other).text;
    }
    front.answer({{"name", path.filename()}, {"text", text}, {"files", files}});
  }
};

}  // namespace

void prepare_study(Fields& fields) { api::prepare<StudyRoute, PageFront>(fields); }
void prepare_work(Fields& fields) { api::prepare<WorkRoute, PageFront>(fields); }
void prepare_shipped(Fields& fields) { api::prepare<ShippedRoute>(fields); }

}  // namespace abax::web
