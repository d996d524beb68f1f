// A folder's SQLite file: the study, its rule text, and every unit of work that has been played.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "abax/base/files.hpp"
#include "abax/study/results.hpp"
#include "abax/study/run/weights.hpp"
#include "abax/study/wire.hpp"

namespace SQLite {
class Database;
class Exception;
}  // namespace SQLite

namespace abax::study {

// One thread at a time may use a store. Each method throws an `Error` that names the file.
class Store final : public Results {
 public:
  // Writing creates the folder and the file, and keeps other writers out.
  enum class Access : bool { read, write };
  Store(std::filesystem::path folder, Access access);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store() override;

  static bool is_in(const std::filesystem::path& folder);
  // False also for a store that has yet to be given one.
  static bool has_study(const std::filesystem::path& folder);
  const std::filesystem::path& folder() const { return folder_; }

  // While the result lives, the store waits for other programs to let go of its file until the flag
  // is raised. Otherwise, unless a signal can end the wait, it gives up after half a minute.
  [[nodiscard]] std::shared_ptr<Store> waiting_until(const std::atomic<bool>* stop);

  // Makes this the folder's study. Units of earlier studies stay, for cells that play the same.
  void adopt(const Study& study, const Shard& shard = {});
  StudySource source() const;
  // Planned from `source`, but with the keys under which the units were stored. Not for playing.
  Study study(OutsideCommands commands = OutsideCommands::allowed) const;
  // Of the cells that have games.
  std::set<std::string> seeds() const;
  Shard shard() const;
  // Whether its games came from seeds as they would today.
  bool is_current() const { return play_version_ == play_version; }
  // Where `adopt` keeps a copy of a store that is not, so that its games can still be reported.
  std::filesystem::path earlier_folder() const;
  // Named text, empty if there is none. `study` is the study's key, and
  // `version` the release that last ran it.
  std::string fact(const std::string& name) const;
  void set_fact(const std::string& name, const std::string& value);

  // Once this returns, killing the process cannot lose the unit.
  void add(const UnitResult& result);
  // Much quicker than one at a time.
  void add_all(const std::vector<UnitResult>& results);
  // Learnt weights as a file's text, by `WantedWeights::key`. None if they have changed on the
  // disk.
  std::optional<std::string> weights(const std::string& key) const;
  // The same, also from a store that an earlier release was the last to run.
  std::optional<std::string> weights_that_played(const Condition& cell,
                                                 const WantedWeights& wanted) const;
  bool is_weak(const std::string& key) const override;
  void add_weights(const std::string& key, const std::string& text);
  // Takes the weights and the units that `other` has played of its shard of the study.
  void copy_from(const Store& other, const Study& study);

 private:
  using Rows = std::vector<std::vector<std::string>>;

  template <class... Values>
  Rows query(const std::string& sql, const Values&... values) const;
  void transaction(const std::function<void()>& work);
  [[noreturn]] void fail(const SQLite::Exception& fault) const;
  std::string file() const;
  bool has_table(const std::string& name) const;
  bool keeps_waiting(int tries) const;
  bool is_told_to_stop() const;
  // Whether a release up to 0.2.0 was the last to run it.
  bool is_earlier() const { return play_version_.empty(); }
  bool may_have_stale_measures() const;
  std::optional<std::string> stored(const Condition& cell, const Span& span) const override;
  bool was_finished_earlier() const override { return is_earlier() && !fact("written").empty(); }
  void insert(const std::string& key, const Span& span, const std::string& observations);

  std::filesystem::path folder_;
  std::optional<FolderLock> lock_;
  const std::atomic<bool>* stop_ = nullptr;
  std::string play_version_ = play_version;
  std::unique_ptr<SQLite::Database> database_;
};

// `reference` is a study file, the name of a shipped study, or the folder of an earlier run.
StudySource find_study_source(const std::string& reference);

}  // namespace abax::study
