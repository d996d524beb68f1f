#include "abax/study/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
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

  std::string text_of(const std::string& name) const { return bytes_of(folder_ / name); }

  // Whether the file holds anything but what Abax left there.
  bool is_work(const std::string& name) const {
    const std::string text = text_of(name);
    return !text.empty() && !is_untouched(name, text);
  }

  // Nothing is lost where a file already holds the text that is to come.
  void check(const std::string& name, const std::string& coming = "") const {
    if (!is_work(name) || text_of(name) == coming) return;
    throw Error(fmt::format("{} is not as Abax left it; move it, or give --force to replace it",
                            printable((folder_ / name).string(), 1000)));
  }

  // The text that it has now counts too, in case the run is killed before that is replaced.
  void expect(const std::string& name, const std::string& text) {
    if (!is_work(name)) digests_[name].insert(digest(text_of(name)));
    digests_[name].insert(digest(text));
  }
  void settle(const std::string& name, const std::string& text) { digests_[name] = {digest(text)}; }
  // Those of an earlier release can be told only while the store still has its study.
  void settle_earlier_rules() {
    if (!earlier_) return;
    for (const std::string& name : names()) {
      if (is_rule_file(name) && !is_work(name)) settle(name, text_of(name));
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

// Of these names in the folder, those that lead to a file that the study was read from.
template <class Names>
std::vector<std::string> inputs_among(const Names& names, const fs::path& folder,
                                      const StudySource& source) {
  if (!source.folder) return {};
  std::vector<fs::path> inputs{source.file.path};
  for (const auto& [name, text] : source.texts) {
    // Openings, records and weights are kept as `<openings>/PATH`.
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
  outputs.settle_earlier_rules();
  std::deque<OutputFile> temporaries;
  std::error_code ignored;
  for (const auto& [name, text] : files) {
    if (!force) outputs.check(name, text);
  }
  for (const auto& [name, text] : files) {
    const fs::path path = folder / name;
    make_folder(path.parent_path());
    // A folder from someone else may hold links, which must not be written through.
    if (fs::is_symlink(path, ignored)) fs::remove(path, ignored);
    OutputFile& file = temporaries.emplace_back(path, Overwrite{.force = true});
    file.write(text);
    file.close();
    outputs.expect(name, text);
  }
  outputs.save(store);
  for (OutputFile& file : temporaries) file.finish();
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

// A file in the folder that the study reads is someone's work from now on.
void begin_study(const Study& study, const Shard& shard, Store& store) {
  Outputs outputs(store.folder(), &store);
  outputs.settle_earlier_rules();
  for (const std::string& name : inputs_among(outputs.names(), store.folder(), study.source))
    outputs.give_up(name);
  outputs.save(store);
  store.adopt(study, shard);
}

void write_in_folder(const ReportFiles& files, Store& store, bool force) {
  Outputs outputs(store.folder(), &store);
  write_outputs(files, {}, outputs, store, force);
}

void write_report(const Study& study, const Findings& findings, Store& store, bool force) {
  const ReportFiles files = report_files(study, findings, reader_of(study, findings, store));
  Outputs outputs(store.folder(), &store);
  std::set<std::string> stale = outputs.names();
  for (const auto& file : files) stale.erase(file.first);
  // Someone's own reading needs the rule files beside it.
  std::error_code ignored;
  bool readings_stay = false;
  for (const fs::path& file : fs::directory_iterator(store.folder() / "readings", ignored))
    readings_stay = readings_stay || outputs.is_work("readings" / file.filename());
  std::erase_if(stale, [&](const std::string& name) {
    return name.starts_with("records/") || outputs.is_work(name) ||
           (readings_stay && name.starts_with("readings/")) ||
           fs::is_symlink((store.folder() / name).parent_path(), ignored);
  });
  write_outputs(files, stale, outputs, store, force);
}

}  // namespace abax::study
