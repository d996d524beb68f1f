#include "abax/study/folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <fstream>
#include <set>
#include <sstream>

#include "abax/base/files.hpp"
#include "abax/base/key.hpp"
#include "abax/study/earlier_files.hpp"

namespace abax::study {
namespace {

namespace fs = std::filesystem;

// A store from someone else could name any path.
bool is_output_name(const fs::path& name) {
  const fs::path folder = name.parent_path();
  return (folder.empty() || folder == "figures" || folder == "tables" || folder == "readings" ||
          folder == "records") &&
         is_figure_name(name.stem());
}

// The store has a digest of each file as it was written.
class Outputs {
 public:
  Outputs(fs::path folder, const Store* store) : folder_(std::move(folder)) {
    std::istringstream lines(store != nullptr ? store->fact("outputs") : "");
    for (std::string sum, name; lines >> sum >> name;) {
      if (is_output_name(name)) digests_[name].insert(sum);
    }
    if (!digests_.contains("report.html")) earlier_.emplace(folder_, store);
  }

  std::set<std::string> names() const {
    std::set<std::string> all = earlier_ ? earlier_->listed() : std::set<std::string>();
    for (const auto& file : digests_) all.insert(file.first);
    std::erase_if(all, [](const std::string& name) { return !is_output_name(name); });
    return all;
  }

  bool is_untouched(const std::string& name, const std::string& text) const {
    if (digests_.contains(name)) return digests_.at(name).contains(digest(text));
    if (name.ends_with(".jsonl")) return are_untouched_examples(text);
    return earlier_ && earlier_->seems_untouched(name, text);
  }

  // None unless it is a file that holds something.
  std::optional<std::string> text_of(const std::string& name) const {
    std::error_code ignored;
    if (!fs::is_regular_file(folder_ / name, ignored) || fs::is_empty(folder_ / name, ignored))
      return {};
    std::ifstream file(folder_ / name, std::ios::binary);
    return rest_of(file);
  }

  // Nothing is lost where a file already holds the text that is to come.
  void check(const std::string& name, const std::string* coming = nullptr) const {
    const std::optional<std::string> text = text_of(name);
    if (!text || (coming != nullptr && *text == *coming) || is_untouched(name, *text)) return;
    throw Error(fmt::format("{} is not as Abax left it; move it, or give --force to replace it",
                            printable((folder_ / name).string(), 1000)));
  }

  // The text that it has now counts too, in case the run is killed before that is replaced.
  void expect(const std::string& name, const std::string& text) {
    const std::optional<std::string> old = text_of(name);
    if (old && is_untouched(name, *old)) digests_[name].insert(digest(*old));
    digests_[name].insert(digest(text));
  }
  void settle(const std::string& name, const std::string& text) { digests_[name] = {digest(text)}; }
  // Those of an earlier release can be told only while the store still has its study.
  void settle_earlier_rules() {
    if (!earlier_) return;
    for (const std::string& name : names()) {
      const std::optional<std::string> text = text_of(name);
      if (is_rule_file(name) && text && is_untouched(name, *text)) settle(name, *text);
    }
  }
  void give_up(const std::string& name) { digests_[name] = {"given-up"}; }
  void forget(const std::string& name) { digests_.erase(name); }

  void save(Store& store) const {
    std::string lines;
    for (const auto& [name, sums] : digests_) {
      for (const std::string& sum : sums) lines += fmt::format("{} {}\n", sum, name);
    }
    store.set_fact("outputs", lines);
  }

 private:
  fs::path folder_;
  std::map<std::string, std::set<std::string>> digests_;
  std::optional<EarlierReport> earlier_;
};

// A report leaves out those that would be empty.
std::vector<std::string> possible_files(const Study& study) {
  std::vector<std::string> tables{"outcomes", "length",  "play",       "endings", "evidence",
                                  "sources",  "further", "unfinished", "sought"};
  if (!study.wear.empty()) tables.emplace_back("wear");
  if (!study.criteria.empty()) tables.insert(tables.end(), {"ranking", "ranking-by-agent"});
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

// Of these names in the folder, those that lead to a file that the study was read from.
template <class Names>
std::vector<std::string> inputs_among(const Names& names, const fs::path& folder,
                                      const StudySource& source) {
  if (!source.folder) return {};
  std::vector<fs::path> inputs{source.file.path};
  for (const auto& [name, text] : source.texts) {
    // Openings and weights are kept as `<openings>/PATH`.
    const std::size_t start = name.starts_with('<') ? name.find(">/") + 2 : 0;
    if (!name.starts_with("<shipped>")) inputs.push_back(*source.folder / name.substr(start));
  }
  std::vector<std::string> found;
  for (const std::string& name : names) {
    const auto is_it = [&](const fs::path& input) {
      std::error_code ignored;
      return fs::equivalent(folder / name, input, ignored);
    };
    if (std::ranges::any_of(inputs, is_it)) found.push_back(name);
  }
  return found;
}

void write_outputs(const ReportFiles& files, const std::set<std::string>& stale, Outputs& outputs,
                   Store& store, bool force) {
  const fs::path& folder = store.folder();
  std::deque<OutputFile> drafts;
  std::error_code ignored;
  for (const auto& [name, text] : files) {
    if (!force) outputs.check(name, &text);
  }
  for (const auto& [name, text] : files) {
    const fs::path path = folder / name;
    if (std::error_code fault; !fs::create_directory(path.parent_path(), fault) && fault) {
      throw Error(fmt::format("cannot make the folder {}: {}", path.parent_path().string(),
                              fault.message()));
    }
    // A folder from someone else may hold links, which must not be written through.
    if (fs::is_symlink(path, ignored)) fs::remove(path, ignored);
    OutputFile& draft = drafts.emplace_back(path, Overwrite{.force = true});
    draft.write(text);
    draft.close();
    outputs.expect(name, text);
  }
  outputs.save(store);
  for (OutputFile& draft : drafts) draft.finish();
  for (const auto& [name, text] : files) outputs.settle(name, text);
  for (const std::string& name : stale) {
    fs::remove(folder / name, ignored);
    outputs.forget(name);
  }
  outputs.save(store);
}

}  // namespace

void check_room_for_report(const Study& study, const fs::path& folder, bool force) {
  const std::vector<std::string> names = possible_files(study);
  for (const std::string& name : inputs_among(names, folder, study.source)) {
    throw Error(
        fmt::format("{} is an input of this study, and its report would replace it; give "
                    "--out another folder",
                    printable((folder / name).string(), 1000)));
  }
  if (force) return;
  std::optional<Store> store;
  if (Store::has_study(folder)) store.emplace(folder, Store::Access::read);
  const Outputs outputs(folder, store ? &*store : nullptr);
  for (const std::string& name : names) outputs.check(name);
}

void take_stock(const Study& study, Store& store) {
  Outputs outputs(store.folder(), &store);
  outputs.settle_earlier_rules();
  for (const std::string& name : inputs_among(outputs.names(), store.folder(), study.source))
    outputs.give_up(name);
  outputs.save(store);
}

void write_in_folder(const ReportFiles& files, Store& store, bool force) {
  Outputs outputs(store.folder(), &store);
  write_outputs(files, {}, outputs, store, force);
}

void replace_report(const ReportFiles& files, Store& store, bool force) {
  Outputs outputs(store.folder(), &store);
  std::set<std::string> stale = outputs.names();
  for (const auto& file : files) stale.erase(file.first);
  const auto is_work = [&](const std::string& name) {
    const std::optional<std::string> text = outputs.text_of(name);
    return text && !outputs.is_untouched(name, *text);
  };
  // Someone's own reading needs the rule files beside it.
  std::error_code ignored;
  bool readings_stay = false;
  for (const fs::path& file : fs::directory_iterator(store.folder() / "readings", ignored))
    readings_stay = readings_stay || is_work("readings" / file.filename());
  std::erase_if(stale, [&](const std::string& name) {
    return name.starts_with("records/") || is_work(name) ||
           (readings_stay && name.starts_with("readings/")) ||
           fs::is_symlink((store.folder() / name).parent_path(), ignored);
  });
  write_outputs(files, stale, outputs, store, force);
}

}  // namespace abax::study
