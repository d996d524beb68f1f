// A folder's SQLite file: the study, its rule text, and every unit of work that has been played.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "abax/base/files.hpp"
#include "abax/study/run/weights.hpp"
#include "abax/study/wire.hpp"

struct sqlite3;

namespace abax::study {

// One thread at a time may use a store. Each method throws an `Error` that names the file.
class Store {
 public:
  // Writing creates the folder and the file, and keeps other writers out.
  enum class Access : bool { read, write };
  Store(std::filesystem::path folder, Access access);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  // While this lives, the store waits for other programs to let go of its file until the flag is
  // raised. Otherwise, unless a signal can end the wait, it gives up after half a minute.
  class Patience {
   public:
    Patience(Store& store, const std::atomic<bool>* stop) : store_(store) { store.stop_ = stop; }
    Patience(const Patience&) = delete;
    Patience& operator=(const Patience&) = delete;
    ~Patience() { store_.stop_ = nullptr; }

   private:
    Store& store_;
  };

  static bool is_in(const std::filesystem::path& folder);
  // False also for a store that has yet to be given one.
  static bool has_study(const std::filesystem::path& folder);
  const std::filesystem::path& folder() const { return folder_; }

  // Makes this the folder's study. Units of earlier studies stay, for cells that play the same.
  void adopt(const Study& study, const Shard& shard = {});
  StudySource source() const;
  // Planned from `source`, but with the keys under which the units were stored. Not for playing.
  Study study() const;
  // Of the cells that have games.
  std::set<std::uint64_t> seeds() const;
  Shard shard() const;
  // Named text, empty if there is none. `study` is the study's key, and `version` the release
  // that last ran it.
  std::string fact(const std::string& name) const;
  void set_fact(const std::string& name, const std::string& value);

  // Under `until = "decided"` these are one round's, so ask again until there are none.
  std::vector<Unit> pending(const Study& study, const Shard& shard = {}) const;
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
  void add_weights(const std::string& key, const std::string& text);
  // Takes the weights and the units that `other` has played of its shard of the study.
  void copy_from(const Store& other, const Study& study);
  // All of a cell's units, joined.
  Observations observations(const Condition& cell) const;
  // Those of its first `games`, at which one of its looks must end.
  Observations observations(const Condition& cell, std::uint64_t games) const;
  // The same, or nothing if some are still to be played.
  std::optional<Observations> first_games(const Condition& cell, std::uint64_t games) const;

 private:
  class Query;
  template <class... Values>
  void execute(const std::string& sql, const Values&... values);
  void transaction(const std::function<void()>& work);
  Study with_stored_keys(Study study) const;
  bool has_table(const std::string& name) const;
  bool keeps_waiting(int tries) const;
  bool is_told_to_stop() const;
  PlaySpec vouched_for(PlaySpec spec) const;
  bool take_over(const Store& other, const Condition& cell);
  void upgrade(const Study& earlier);
  void note_play_keys(const Study& study);
  void claim_equal_units(const Study& study);
  std::optional<std::string> stored(const Condition& cell, const Span& span) const;
  void insert(const std::string& key, const Span& span, const std::string& observations);
  [[noreturn]] void fail() const;

  std::filesystem::path folder_;
  std::optional<FolderLock> lock_;
  const std::atomic<bool>* stop_ = nullptr;
  bool is_earlier_ = false;    // a release up to 0.2.0 was the last to run it
  bool carried_over_ = false;  // that release reused games across an edit of the rules
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
};

// `reference` is a study file, the name of a shipped study, or the folder of an earlier run.
StudySource find_study_source(const std::string& reference);

}  // namespace abax::study
