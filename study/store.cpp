#include "abax/study/store.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <system_error>
#include <thread>

#include "abax/base/key.hpp"
#include "abax/base/signals.hpp"
#include "abax/base/system.hpp"
#include "abax/base/text.hpp"
#include "abax/grammar/load/catalogue.hpp"
#include "abax/study/analyse/rounds.hpp"

namespace abax::study {
namespace {

namespace fs = std::filesystem;

constexpr const char* file_name = "study.sqlite";
constexpr std::int64_t application_id = 0x61626178;  // "abax"

constexpr std::array schema{"CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
                            "CREATE TABLE texts (name TEXT PRIMARY KEY, text TEXT NOT NULL)",
                            "CREATE TABLE cells (number INTEGER PRIMARY KEY, key TEXT NOT NULL, "
                            "games INTEGER NOT NULL, recipe TEXT NOT NULL)",
                            "CREATE TABLE units (cell TEXT, skill INTEGER, first INTEGER, count "
                            "INTEGER, observations TEXT NOT NULL, "
                            "digest TEXT NOT NULL, PRIMARY KEY (cell, skill, first, count))"};
// Which keys stand for the same games. Stores of 0.1.0 gain this when they are next written.
constexpr const char* plays_table =
    "CREATE TABLE IF NOT EXISTS plays (play TEXT, cell TEXT, PRIMARY KEY (play, cell))";

}  // namespace

// A statement, run as far as its first row.
class Store::Query {
 public:
  template <class... Values>
  Query(const Store& store, const std::string& sql, const Values&... values) : store_(store) {
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(store.database_.get(), sql.c_str(), -1, &prepared, nullptr));
    statement_.reset(prepared);
    (bind(values), ...);
    next();
  }

  bool has_row() const { return has_row_; }
  void next() {
    const int status = sqlite3_step(statement_.get());
    has_row_ = status == SQLITE_ROW;
    if (!has_row_ && status != SQLITE_DONE) store_.fail();
  }
  std::int64_t number(int column) const { return sqlite3_column_int64(statement_.get(), column); }
  std::string text(int column) const {
    const auto* bytes =
        reinterpret_cast<const char*>(sqlite3_column_text(statement_.get(), column));
    return bytes == nullptr ? ""
                            : std::string(bytes, sqlite3_column_bytes(statement_.get(), column));
  }

 private:
  void check(int status) const {
    if (status != SQLITE_OK) store_.fail();
  }
  void bind(const std::string& text) {
    check(sqlite3_bind_text64(statement_.get(), ++bound_, text.data(), text.size(), SQLITE_STATIC,
                              SQLITE_UTF8));
  }
  void bind(std::uint64_t number) {
    check(sqlite3_bind_int64(statement_.get(), ++bound_, static_cast<std::int64_t>(number)));
  }
  void bind(const Span& span) {
    for (const std::uint64_t number : {std::uint64_t{span.skill}, span.first, span.count})
      bind(number);
  }

  const Store& store_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_{nullptr, sqlite3_finalize};
  int bound_ = 0;
  bool has_row_ = false;
};

template <class... Values>
void Store::execute(const std::string& sql, const Values&... values) {
  const Query query(*this, sql, values...);
}

bool Store::is_in(const fs::path& folder) {
  std::error_code ignored;
  return fs::is_regular_file(folder / file_name, ignored);
}

bool Store::has_study(const fs::path& folder) {
  if (std::error_code ignored; !is_in(folder) || fs::is_empty(folder / file_name, ignored))
    return false;
  return !Store(folder, Access::read).fact("study").empty();
}

Store::Store(fs::path folder, Access access)
    : folder_(std::move(folder)), database_(nullptr, sqlite3_close) {
  const bool writing = access == Access::write;
  if (std::error_code fault; writing && !fs::create_directories(folder_, fault) && fault) {
    throw Error(fmt::format("cannot make the folder {}: {}", folder_.string(), fault.message()));
  }
  if (!writing && !is_in(folder_)) {
    throw Error(fmt::format("{} holds no study: it has no {}", folder_.string(), file_name));
  }
  if (writing && lock_.emplace(folder_).refused()) {
    throw Error(fmt::format("{} is in use by another process; give each run its own --out",
                            (folder_ / file_name).string()));
  }
  // Even a reader may have to finish what a killed writer began.
  sqlite3* opened = nullptr;
  const int status =
      sqlite3_open_v2(fs::absolute(folder_ / file_name).c_str(), &opened,
                      SQLITE_OPEN_READWRITE | (writing ? SQLITE_OPEN_CREATE : 0), nullptr);
  database_.reset(opened);
  if (status != SQLITE_OK) fail();
  execute("PRAGMA trusted_schema = OFF");
  const auto on_busy = [](void* store, int tries) -> int {
    return static_cast<const Store*>(store)->keeps_waiting(tries);
  };
  sqlite3_busy_handler(opened, on_busy, this);
  const bool is_new = !Query(*this, "SELECT 1 FROM sqlite_master").has_row();
  if (is_new && !writing) {
    throw Error(
        fmt::format("{0} holds no study yet. If it is from a run of Abax 0.1.0 that was killed, "
                    "it needs that run's {0}-wal beside it",
                    (folder_ / file_name).string()));
  }
  if (!is_new && (Query(*this, "PRAGMA application_id").number(0) != application_id ||
                  Query(*this, "PRAGMA user_version").number(0) != format_version)) {
    throw Error(fmt::format("{} is not a study store of format {}", (folder_ / file_name).string(),
                            format_version));
  }
  is_earlier_ = !is_new && !fact("study").empty() && fact("inputs").empty();
  // Rows are numbered as they come, and reuse either removed one or repeated a `play`.
  carried_over_ =
      is_earlier_ && has_table("plays") &&
      Query(*this, "SELECT max(rowid) > count(DISTINCT play) FROM plays").number(0) != 0;
  if (!writing) return;
  execute("PRAGMA synchronous = NORMAL");
  transaction([&] {
    execute(plays_table);
    if (!is_new) return;
    for (const char* table : schema) execute(table);
    execute(fmt::format("PRAGMA application_id = {}", application_id));
    execute(fmt::format("PRAGMA user_version = {}", format_version));
  });
  // With a write-ahead log no reader holds up the writer, but it needs all to be on one machine.
  // Each commit is copied from it at once, unless a reader is in the way.
  execute(is_on_own_disk(folder_) ? "PRAGMA journal_mode = WAL" : "PRAGMA journal_mode = DELETE");
  execute("PRAGMA wal_autocheckpoint = 1");
}

// At rest a store has no log, so that it can be read from any disk. That needs the file to itself.
Store::~Store() {
  if (!lock_) return;
  sqlite3_busy_handler(database_.get(), nullptr, nullptr);
  sqlite3_exec(database_.get(), "PRAGMA journal_mode = DELETE", nullptr, nullptr, nullptr);
}

bool Store::is_told_to_stop() const { return *(stop_ != nullptr ? stop_ : StopOnSignal::flag()); }

bool Store::keeps_waiting(int tries) const {
  constexpr int tries_a_second = 50;
  if (tries == 2 * tries_a_second) {
    fmt::print(stderr, "abax: notice: waiting for another program to finish with {}\n",
               printable((folder_ / file_name).string(), 1000));
  }
  std::this_thread::sleep_for(std::chrono::milliseconds(1000 / tries_a_second));
  if (is_told_to_stop()) return tries < tries_a_second;
  return stop_ != nullptr || ends_on_signals() || tries < 30 * tries_a_second;
}

bool Store::has_table(const std::string& name) const {
  return Query(*this, "SELECT 1 FROM sqlite_master WHERE name = ?", name).has_row();
}

void Store::fail() const {
  sqlite3* database = database_.get();
  const int code = sqlite3_errcode(database);
  std::string cause = sqlite3_errmsg(database);
  if (code == SQLITE_BUSY && is_told_to_stop()) throw Interrupted();
  if (code == SQLITE_BUSY) cause = "it is in use by another process";
  if (code == SQLITE_IOERR || code == SQLITE_CANTOPEN) {
    int number = sqlite3_system_errno(database);
    if (number == 0) sqlite3_file_control(database, "main", SQLITE_FCNTL_LAST_ERRNO, &number);
    sqlite3_file* log = nullptr;
    if (number == 0)
      sqlite3_file_control(database, "main", SQLITE_FCNTL_JOURNAL_POINTER,
                           static_cast<void*>(&log));
    if (log != nullptr && log->pMethods != nullptr)
      log->pMethods->xFileControl(log, SQLITE_FCNTL_LAST_ERRNO, &number);
    if (number != 0) cause = std::generic_category().message(number);
  }
  const bool passing =
      lock_ && (code == SQLITE_FULL || code == SQLITE_IOERR || code == SQLITE_BUSY);
  throw Error(fmt::format("{}: {}{}", (folder_ / file_name).string(), cause,
                          passing ? "; finished work is kept, and the same command resumes" : ""));
}

void Store::transaction(const std::function<void()>& work) {
  execute("BEGIN IMMEDIATE");
  try {
    work();
    execute("COMMIT");
  } catch (...) {
    sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

std::string Store::fact(const std::string& name) const {
  const Query query(*this, "SELECT value FROM facts WHERE name = ?", name);
  return query.has_row() ? query.text(0) : "";
}

void Store::set_fact(const std::string& name, const std::string& value) {
  execute("REPLACE INTO facts VALUES (?, ?)", name, value);
}

// Of the stored study's spec, what an earlier release's units can be trusted to have read. It kept
// the values of measures across any edit that left the games alone.
PlaySpec Store::vouched_for(PlaySpec spec) const {
  if (carried_over_) spec.measures.clear();
  return spec;
}

// Takes the cell's weights. False if its games in `other` are not those that would be played now.
bool Store::take_over(const Store& other, const Condition& cell) {
  // Earlier releases let a pile overflow.
  if (other.is_earlier_ && cell.spec.rules().piles_can_fill) return false;
  for (const WantedWeights& wanted : weights_wanted(cell)) {
    const std::optional<std::string> text = other.weights_that_played(cell, wanted);
    if (!text || weights(wanted.key) == text) continue;
    if (other.is_earlier_ && !were_learnt_on(cell.spec, *text)) return false;
    add_weights(wanted.key, *text);
  }
  return true;
}

void Store::upgrade(const Study& earlier) {
  for (const Condition& cell : earlier.cells) {
    if (!take_over(*this, cell)) execute("DELETE FROM units WHERE cell = ?", cell.key);
    if (cell.spec.inputs().empty()) continue;
    std::vector<Span> spans;
    for (Query query(*this, "SELECT first, count FROM units WHERE cell = ? AND skill = 0",
                     cell.key);
         query.has_row(); query.next()) {
      spans.push_back({false, static_cast<std::uint64_t>(query.number(0)),
                       static_cast<std::uint64_t>(query.number(1))});
    }
    for (const Span& span : spans) {
      if (const auto text = stored(cell, span)) insert(cell.key, span, *text);
    }
  }
}

void Store::note_play_keys(const Study& study) {
  for (const Condition& cell : study.cells)
    execute("INSERT OR IGNORE INTO plays VALUES (?, ?)", cell.play_key, cell.key);
}

// Units that were played under other words for the same rules move to the study's keys.
void Store::claim_equal_units(const Study& study) {
  std::set<std::string_view> current;
  for (const Condition& cell : study.cells) current.insert(cell.key);
  for (const Condition& cell : study.cells) {
    std::vector<std::string> others;
    for (Query query(*this, "SELECT cell FROM plays WHERE play = ? AND cell != ?", cell.play_key,
                     cell.key);
         query.has_row(); query.next()) {
      others.push_back(query.text(0));
    }
    for (const std::string& other : others) {
      execute(
          "INSERT OR IGNORE INTO units SELECT ?, skill, first, count, observations, digest "
          "FROM units WHERE cell = ?",
          cell.key, other);
      if (current.contains(other)) continue;
      execute("DELETE FROM units WHERE cell = ?", other);
      execute("DELETE FROM plays WHERE play = ? AND cell = ?", cell.play_key, other);
    }
  }
}

void Store::adopt(const Study& study, const Shard& shard) {
  // What another release stored is known by its rule text, as this release reads it.
  std::optional<Study> earlier;
  const std::string key = fact("study");
  if (is_earlier_ || (!key.empty() && key != study.key() && fact("version") != version())) {
    try {
      earlier = plan_study(source(), OutsideCommands::allowed);
    } catch (const Error&) {
      earlier.reset();  // its units stay, under their own keys
    }
  }
  const StudySource& source = study.source;
  transaction([&] {
    if (earlier && is_earlier_) upgrade(*earlier);
    if (earlier) note_play_keys(*earlier);
    note_play_keys(study);
    claim_equal_units(study);
    set_fact("study", study.key());
    set_fact("version", version());
    set_fact("inputs", "listed");
    set_fact("file", fs::path(source.file.path).filename());
    set_fact("text", source.file.text);
    set_fact("quick", source.quick ? "true" : "false");
    set_fact("engine", source.interpreted ? "interpreter" : "compiled");
    set_fact("shard", std::to_string(shard.number));
    set_fact("shards", std::to_string(shard.of));
    execute("DELETE FROM texts");
    for (const auto& [name, text] : source.texts)
      execute("INSERT INTO texts VALUES (?, ?)", name, text);
    execute("DELETE FROM cells");
    std::uint64_t row = 0;
    for (const std::size_t number : study.played()) {
      const Condition& cell = study.cells[number];
      execute("INSERT INTO cells VALUES (?, ?, ?, ?)", ++row, cell.key, cell.games,
              spec_json(cell.spec));
    }
  });
  is_earlier_ = carried_over_ = false;
}

StudySource Store::source() const {
  if (fact("study").empty()) throw Error(fmt::format("{} holds no study yet", folder_.string()));
  StudySource source{decoded(fact("file"), fact("text")),
                     {},
                     {},
                     fact("quick") == "true",
                     fact("engine") == "interpreter"};
  for (Query query(*this, "SELECT name, text FROM texts"); query.has_row(); query.next()) {
    source.texts[query.text(0)] = query.text(1);
  }
  return source;
}

// `study` has the same cells as the stored one, though perhaps under other keys.
Study Store::with_stored_keys(Study study) const {
  Query query(*this, "SELECT key, games, recipe FROM cells ORDER BY number");
  bool same = true;
  for (const std::size_t number : study.played()) {
    Condition& cell = study.cells[number];
    same = query.has_row() && static_cast<std::uint64_t>(query.number(1)) == cell.games &&
           seed_in(query.text(2)) == cell.spec.seed;
    if (!same) break;
    cell.key = query.text(0);
    query.next();
  }
  if (same && !query.has_row()) return study;
  throw Error(fmt::format("the cells in {} are not those of its study file",
                          (folder_ / file_name).string()));
}

Study Store::study() const {
  Study study = with_stored_keys(plan_study(source(), OutsideCommands::allowed));
  if (!carried_over_ || study.measures.empty()) return study;
  for (Condition& cell : study.cells) cell.spec = vouched_for(cell.spec);
  study.notes.emplace_back(
      "The study's own measures are left empty, since an earlier release may have kept their "
      "values across an edit of the rules. Run the study again to measure them.");
  return study;
}

std::set<std::uint64_t> Store::seeds() const {
  std::set<std::uint64_t> seeds;
  for (Query query(*this, "SELECT recipe FROM cells"); query.has_row(); query.next())
    seeds.insert(seed_in(query.text(0)));
  return seeds;
}

Shard Store::shard() const {
  const auto number = [&](const char* name) {
    return static_cast<std::uint64_t>(
        std::clamp<std::int64_t>(whole_number(fact(name)).value_or(1), 1, most_shards));
  };
  return {number("shard"), number("shards")};
}

// A unit counts as not played if its text has changed on the disk, or it lacks a measure.
std::optional<std::string> Store::stored(const Condition& cell, const Span& span) const {
  const Query query(
      *this,
      "SELECT observations, digest FROM units WHERE (cell, skill, first, count) = (?, ?, ?, ?)",
      cell.key, span);
  if (!query.has_row() || digest_of(query.text(0)) != query.text(1)) return {};
  std::string text = query.text(0);
  if (span.skill) return text;
  if (is_earlier_ && !cell.spec.inputs().empty()) text = with_inputs(vouched_for(cell.spec), text);
  if (!has_all_for(cell.spec, text)) return {};
  return text;
}

void Store::insert(const std::string& key, const Span& span, const std::string& observations) {
  execute("REPLACE INTO units VALUES (?, ?, ?, ?, ?, ?)", key, span, observations,
          digest_of(observations));
}

std::vector<Unit> Store::pending(const Study& study, const Shard& shard) const {
  std::vector<Unit> units = units_due(study, *this, shard);
  std::erase_if(units, [&](const Unit& unit) {
    return stored(study.cells[unit.cell], unit.span).has_value();
  });
  return units;
}

void Store::add(const UnitResult& result) {
  if (result.observations.games() != (result.span.skill ? 0 : result.span.count)) {
    throw Error("the result is damaged: it does not hold the games of its unit");
  }
  insert(result.cell_key, result.span, observations_json(result.observations));
}

void Store::add_all(const std::vector<UnitResult>& results) {
  if (results.empty()) return;
  transaction([&] {
    for (const UnitResult& result : results) add(result);
  });
}

std::optional<std::string> Store::weights(const std::string& key) const {
  if (!has_table("weights")) return {};
  const Query query(*this, "SELECT text, digest FROM weights WHERE key = ?", key);
  if (!query.has_row() || digest_of(query.text(0)) != query.text(1)) return {};
  return query.text(0);
}

std::optional<std::string> Store::weights_that_played(const Condition& cell,
                                                      const WantedWeights& wanted) const {
  return weights(is_earlier_ ? earlier_weights_key(cell.spec, wanted.training) : wanted.key);
}

void Store::add_weights(const std::string& key, const std::string& text) {
  execute(
      "CREATE TABLE IF NOT EXISTS weights (key TEXT PRIMARY KEY, text TEXT NOT NULL, digest TEXT "
      "NOT NULL)");
  execute("REPLACE INTO weights VALUES (?, ?, ?)", key, text, digest_of(text));
}

void Store::copy_from(const Store& other, const Study& study) {
  const Study theirs = other.with_stored_keys(study);
  transaction([&] {
    std::vector<bool> sound;
    sound.reserve(study.cells.size());
    for (const Condition& cell : study.cells) sound.push_back(take_over(other, cell));
    for (const Unit& unit : units_of(theirs, other.shard())) {
      if (!sound[unit.cell]) continue;
      if (const auto text = other.stored(theirs.cells[unit.cell], unit.span))
        insert(study.cells[unit.cell].key, unit.span, *text);
    }
  });
}

std::optional<Observations> Store::first_games(const Condition& cell, std::uint64_t games) const {
  Observations all;
  for (const Span& span : spans_of(cell, games)) {
    const auto text = stored(cell, span);
    if (!text) return {};
    all.append(observations_from(*text));
  }
  clear_lacking(all);
  // Values that nobody asks for may be from other rules.
  std::erase_if(all.own, [&](const auto& values) {
    return std::ranges::count(cell.spec.measures, values.first, &OwnMeasure::id) == 0;
  });
  // Where it was not kept, any game that nobody won may have been cut short.
  if (all.lacking.contains("skill_unfinished"))
    all.skill_unfinished = cell.skill_games - all.skill_wins[0] - all.skill_wins[1];
  return all;
}

Observations Store::observations(const Condition& cell, std::uint64_t games) const {
  if (auto seen = first_games(cell, games)) return std::move(*seen);
  throw Error(fmt::format("the study in {} is not finished", folder_.string()));
}

Observations Store::observations(const Condition& cell) const {
  return observations(cell, cell.games);
}

StudySource find_study_source(const std::string& reference) {
  // A shipped study's name wins over a folder called after it, as `--out` may well be.
  const bool stored =
      Store::is_in(reference) && std::ranges::count(shipped_studies(), reference) == 0;
  return stored ? Store(reference, Store::Access::read).source() : read_study_source(reference);
}

}  // namespace abax::study
