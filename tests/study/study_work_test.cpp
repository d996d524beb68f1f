// Units of work as JSON, as a cluster would use them.
#include <unistd.h>

#include <cmath>

#include "../catch.hpp"
#include "abax/lab/json.hpp"
#include "abax/study/analyse/findings.hpp"
#include "abax/study/read/document.hpp"
#include "abax/study/report.hpp"
#include "abax/study/report/tables.hpp"
#include "abax/study/runner.hpp"

namespace abax::study {
namespace {

namespace fs = std::filesystem;

struct Folder {
  fs::path path = fs::temp_directory_path() / ("abax-study-test-" + std::to_string(getpid()));
  ~Folder() { fs::remove_all(path); }
};

Study small_study() {
  const std::string text =
      "games = 20\nagents = ['random', 'alphabeta:depth=1']\n[[rules]]\ngame = 'tic-tac-toe'\n";
  return plan_study({.file = {"small.toml", text}, .folder = "", .interpreted = true});
}

TEST_CASE("units played from JSON, in any order, give the results of a local run") {
  const Folder folder;
  const Study study = small_study();
  Store local(folder.path / "local", Store::Access::write);
  Store remote(folder.path / "remote", Store::Access::write);
  play_units(study, local.pending(study), local, 2);
  std::vector<Unit> units = remote.pending(study);
  REQUIRE(units.size() == 4);
  std::ranges::reverse(units);
  for (const Unit& unit : units) remote.add(result_from(play_request(request_json(study, unit))));
  CHECK(remote.pending(study).empty());
  CHECK(results_table(study, findings_of(study, remote)).csv() ==
        results_table(study, findings_of(study, local)).csv());
}

TEST_CASE("a measure that some stored games lack is absent") {
  const Folder folder;
  const Study study = small_study();
  Store store(folder.path, Store::Access::write);
  const std::vector<Unit> units = store.pending(study);
  play_units(study, units, store, 1);
  CHECK(findings_of(study, store).estimate(1, "branching").value > 1);
  Json answer = Json::parse(play_request(request_json(study, units.back())));
  for (const char* member : {"branching", "standing", "game_prints", "stopped_plies", "arrivals"})
    answer["observations"].erase(member);
  store.add(result_from(answer.dump()));
  const Findings findings = findings_of(study, store);
  for (const char* measure :
       {"branching", "standing.line", "distinct_games", "median_play_plies"}) {
    CHECK(std::isnan(findings.estimate(1, measure).value));
    CHECK(findings.estimate(0, measure).value > 0);
  }
  CHECK(findings.estimate(1, "mean_plies").value >= 5);
  CHECK_NOTHROW(write_report(study, findings, store));
}

TEST_CASE("a request carries its openings") {
  const Study study = plan_study({.file = {"s.toml",
                                           "games = 4\nagents = ['alphabeta']\nmoves = 'a1 a2 b1 "
                                           "b2'\n[[rules]]\ngame = 'tic-tac-toe'\n"},
                                  .folder = "",
                                  .interpreted = true});
  const std::string request = request_json(study, units_of(study)[0]);
  const UnitResult result = result_from(play_request(request));
  CHECK(result.cell_key == study.cells[0].key);
  CHECK(result.observations.plies.sum() == 4);
}

TEST_CASE("curly quotes are made straight only where they open a string") {
  const Entry top = parse_document(
      {"s.toml",
       "about = \"\"\"He said \"hi\"\"\"\"\ntitle = \"A “b” c\"\nname\u00a0= ‘Lane’s’ # “\n"
       "path = 'C:\\' # it's\nlist = [“a # b”, \"\\\"“\", „c“]\n"});
  CHECK(top.get("about").text() == "He said \"hi\"");
  CHECK(top.get("title").text() == "A “b” c");
  CHECK(top.get("name").text() == "Lane’s");
  for (std::size_t i = 0; const char* text : {"a # b", "\"“", "c"})
    CHECK(top.each("list").at(i++)->text() == text);
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += "a.";
  CHECK_THROWS_WITH(parse_document({"s.toml", deep + "a = 1"}), Catch::Contains("too many parts"));
}

TEST_CASE("a worker refuses damaged work, and agents that start programs") {
  Study study = small_study();
  const Unit unit = units_of(study)[0];
  CHECK_THROWS_WITH(play_request(request_json(study, unit).substr(0, 100)),
                    Catch::Contains("damaged"));
  CHECK_THROWS_WITH(result_from("{}"), Catch::Contains("damaged"));
  study.cells[0].spec.agents = {"greedy:opening=ugi,opening.command=true"};
  CHECK_THROWS_WITH(play_request(request_json(study, unit)), Catch::Contains("another program"));
}

TEST_CASE("stored rules never fall back on the disk") {
  Texts texts = *small_study().cells[0].spec.texts;
  CHECK(describe(texts, "<shipped>/tic-tac-toe.game")->name == "tic-tac-toe");
  texts.erase("<shipped>/lib/lines.rules");
  CHECK_THROWS_WITH(describe(texts, "<shipped>/tic-tac-toe.game"),
                    Catch::Contains("no library `lines`"));
}

}  // namespace
}  // namespace abax::study
