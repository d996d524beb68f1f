#include "abax/study/report/folder.hpp"

#include <fmt/format.h>

#include <deque>
#include <fstream>
#include <set>
#include <sstream>

#include "abax/base/files.hpp"

namespace abax::study {
namespace {

namespace fs = std::filesystem;

bool is_results(std::istream& file) {
  return head_of(file).starts_with("game,variant,agent,opponent,");
}

bool is_report(std::istream& file) {
  const std::string head = head_of(file);
  return head.starts_with("<!DOCTYPE html>\n") &&
         head.find("content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<title>") !=
             std::string::npos;
}

// The files that the store says were written, where a report could have done so.
std::set<std::string> listed_in(const Store& store) {
  std::set<std::string> names;
  std::istringstream lines(store.fact("written"));
  for (std::string line; std::getline(lines, line);) {
    const fs::path name = line, folder = name.parent_path();
    if ((folder == "figures" || folder == "tables" || folder == "readings") &&
        is_figure_name(name.stem()))
      names.insert(line);
  }
  return names;
}

// The two main files are known by their content, and the rest by the store's list. Without a list,
// they are taken to belong to the report beside them.
class OldReport {
 public:
  OldReport(const fs::path& folder, std::set<std::string> listed) : listed_(std::move(listed)) {
    std::error_code ignored;
    if (!listed_.empty() || !fs::is_regular_file(folder / "report.html", ignored)) return;
    std::ifstream page(folder / "report.html", std::ios::binary);
    unlisted_ = is_report(page);
  }

  FileKind kind_of(const std::string& name) const {
    if (name == "results.csv") return {"a study's results", is_results};
    if (name == "report.html") return {"a study's report", is_report};
    return {"part of this folder's report",
            [known = unlisted_ || listed_.contains(name)](std::istream&) { return known; }};
  }

 private:
  std::set<std::string> listed_;
  bool unlisted_ = false;
};

// A report leaves out those that would be empty.
std::vector<std::string> possible_files(const Study& study) {
  std::vector<std::string> tables{"outcomes", "length",  "play",       "endings", "evidence",
                                  "sources",  "further", "unfinished", "sought"};
  if (!study.wear.empty()) tables.emplace_back("wear");
  if (!study.criteria.empty()) tables.emplace_back("ranking");
  if (!study.claims.empty()) tables.emplace_back("claims");
  for (std::size_t i = 1; i <= study.claims.size(); ++i)
    tables.push_back(fmt::format("claim-{}", i));
  std::vector<std::string> names{"results.csv", "report.html", "tables/methods.tex",
                                 "tables/traffic.csv"};
  if (!study.wear.empty()) names.push_back(fmt::format("figures/{}.svg", wear_figure_name));
  for (std::size_t i = 1; study.search && i <= study.search->keep; ++i)
    names.push_back(fmt::format("readings/reading-{}.game", i));
  for (const std::string& table : tables) {
    for (const char* type : {"csv", "tex"})
      names.push_back(fmt::format("tables/{}.{}", table, type));
  }
  for (const FigurePlan& figure : study.figures)
    names.push_back(fmt::format("figures/{}.svg", figure.name));
  return names;
}

}  // namespace

void check_room_for_report(const Study& study, const fs::path& folder) {
  const OldReport old(folder, Store::has_study(folder)
                                  ? listed_in(Store(folder, Store::Access::read))
                                  : std::set<std::string>());
  for (const std::string& name : possible_files(study))
    Overwrite{old.kind_of(name)}.check(folder / name);
}

void replace_report(const ReportFiles& files, Store& store, bool force) {
  const fs::path& folder = store.folder();
  std::set<std::string> stale = listed_in(store);
  const OldReport old(folder, stale);
  std::deque<OutputFile> drafts;
  std::string names;
  std::error_code ignored;
  for (const auto& [name, text] : files) Overwrite{old.kind_of(name), force}.check(folder / name);
  for (const auto& [name, text] : files) {
    const fs::path path = folder / name;
    if (std::error_code fault; !fs::create_directory(path.parent_path(), fault) && fault) {
      throw Error(fmt::format("cannot make the folder {}: {}", path.parent_path().string(),
                              fault.message()));
    }
    // A folder from someone else may hold links, which must not be written through.
    if (fs::is_symlink(path, ignored)) fs::remove(path, ignored);
    OutputFile& draft = drafts.emplace_back(path, Overwrite{old.kind_of(name), force});
    draft.write(text);
    draft.close();
    names += name;
    names += '\n';
    stale.erase(name);
  }
  store.set_fact("written", fmt::format("{}{}", names, fmt::join(stale, "\n")));
  for (OutputFile& draft : drafts) draft.finish();
  for (const std::string& name : stale) {
    if (!fs::is_symlink((folder / name).parent_path(), ignored)) fs::remove(folder / name, ignored);
  }
  store.set_fact("written", names);
}

}  // namespace abax::study
