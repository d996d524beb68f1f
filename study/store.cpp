#include "abax/study/store.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <system_error>
#include <thread>

#include "abax/agents/learn/weights_file.hpp"
#include "abax/base/key.hpp"
#include "abax/base/signals.hpp"
#include "abax/base/system.hpp"
#include "abax/base/text.hpp"
#include "abax/grammar/load/catalogue.hpp"

namespace abax::study {
namespace {

namespace fs = std::filesystem;

constexpr const char* file_name = "study.sqlite";
constexpr std::int64_t application_id = 0x61626178;  // "abax"

// Stores of 0.1.0 lack the last.
constexpr std::array tables{
    "facts (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "texts (name TEXT PRIMARY KEY, text TEXT NOT NULL)",
    "cells (number INTEGER PRIMARY KEY, key TEXT NOT NULL, games INTEGER NOT NULL, recipe TEXT NOT "
    "NULL)",
    "units (cell TEXT, skill INTEGER, first INTEGER, count INTEGER, observations TEXT NOT NULL, "
    "digest TEXT NOT NULL, PRIMARY KEY (cell, skill, first, count))",
    "weights (key TEXT PRIMARY KEY, text TEXT NOT NULL, digest TEXT NOT NULL)"};

void bind_value(SQLite::Statement& statement, int place, const std::string& text) {
  statement.bind(place, text);
}
void bind_value(SQLite::Statement& statement, int place, std::uint64_t number) {
  statement.bind(place, static_cast<std::int64_t>(number));
}

// Of a text and its digest. None if it has changed on the disk.
std::optional<std::string> intact(std::vector<std::vector<std::string>> rows) {
  if (rows.empty() || digest_of(rows[0][0]) != rows[0][1]) return {};
  return std::move(rows[0][0]);
}

// Up to 0.2.0 an agent had one training, and `learned` searched by alpha-beta.
void restore_earlier_agents(PlaySpec& spec) {
  spec.training_seeds.clear();
  for (std::string& text : spec.agents) {
    AgentSpec agent(text);
    for (std::string prefix, name = agent.architecture(); !name.empty(); prefix += "opening.") {
      for (const auto& [key, value] : {std::pair("search", "selective"), {"memory", "8"}}) {
        if (name == "learned" && !agent.settings().contains(prefix + key))
          agent = agent.with(prefix + key, value);
      }
      name = agent.setting(prefix + "opening");
    }
    text = agent.text();
  }
}

// SQLite keeps it with the connection, the file or the journal. 0 if there is none.
int system_error_of(sqlite3* database) {
  int number = sqlite3_system_errno(database);
  sqlite3_file* log = nullptr;
  if (number == 0) sqlite3_file_control(database, "main", SQLITE_FCNTL_LAST_ERRNO, &number);
  sqlite3_file_control(database, "main", SQLITE_FCNTL_JOURNAL_POINTER, static_cast<void*>(&log));
  if (number == 0 && log != nullptr && log->pMethods != nullptr)
    log->pMethods->xFileControl(log, SQLITE_FCNTL_LAST_ERRNO, &number);
  return number;
}

}  // namespace

template <class... Values>
Store::Rows Store::query(const std::string& sql, const Values&... values) const try {
  SQLite::Statement statement(*database_, sql);
  [[maybe_unused]] int place = 0;
  (bind_value(statement, ++place, values), ...);
  Rows rows;
  while (statement.executeStep()) {
    rows.emplace_back();
    for (int i = 0; i < statement.getColumnCount(); ++i)
      rows.back().push_back(statement.getColumn(i).getString());
  }
  return rows;
} catch (const SQLite::Exception& fault) {
  fail(fault);
}

void Store::transaction(const std::function<void()>& work) try {
  SQLite::Transaction whole(*database_, SQLite::TransactionBehavior::IMMEDIATE);
  work();
  whole.commit();
} catch (const SQLite::Exception& fault) {
  fail(fault);
}

void Store::fail(const SQLite::Exception& fault) const {
  const int code = fault.getErrorCode();
  if (code == SQLITE_BUSY && is_told_to_stop()) throw Interrupted();
  std::string cause = code == SQLITE_BUSY ? "it is in use by another process" : fault.what();
  if (database_ && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN)) {
    if (const int number = system_error_of(database_->getHandle()))
      cause = std::generic_category().message(number);
  }
  const bool passing =
      lock_ && (code == SQLITE_FULL || code == SQLITE_IOERR || code == SQLITE_BUSY);
  throw Error(fmt::format("{}: {}{}", file(), cause,
                          passing ? "; finished work is kept, and the same command resumes" : ""));
}

std::string Store::file() const { return folder_ / file_name; }

bool Store::is_in(const fs::path& folder) {
  std::error_code ignored;
  return fs::is_regular_file(folder / file_name, ignored);
}

bool Store::has_study(const fs::path& folder) {
  std::error_code ignored;
  return !folder.empty() && is_in(folder) && !fs::is_empty(folder / file_name, ignored) &&
         !Store(folder, Access::read).fact("study").empty();
}

Store::Store(fs::path folder, Access access) : folder_(std::move(folder)) {
  const bool writing = access == Access::write;
  if (writing) make_folder(folder_);
  if (!writing && !is_in(folder_))
    throw Error(fmt::format("{} holds no study: it has no {}", folder_.string(), file_name));
  if (writing && lock_.emplace(folder_).refused())
    throw Error(file() + " is in use by another process; give each run its own --out");
  try {
    // Even a reader may have to finish what a killed writer began.
    database_ = std::make_unique<SQLite::Database>(
        fs::absolute(file()).string(), SQLITE_OPEN_READWRITE | (writing ? SQLITE_OPEN_CREATE : 0));
  } catch (const SQLite::Exception& fault) {
    fail(fault);
  }
  query("PRAGMA trusted_schema = OFF");
  const auto on_busy = [](void* store, int tries) -> int {
    return static_cast<const Store*>(store)->keeps_waiting(tries);
  };
  sqlite3_busy_handler(database_->getHandle(), on_busy, this);
  const bool is_new = query("SELECT 1 FROM sqlite_master").empty();
  if (is_new && !writing) {
    throw Error(
        fmt::format("{0} holds no study yet. If it is from a run of Abax 0.1.0 that was killed, "
                    "it needs that run's {0}-wal beside it",
                    file()));
  }
  const Rows ours{{std::to_string(application_id), std::to_string(format_version)}};
  if (!is_new && query("SELECT * FROM pragma_application_id, pragma_user_version") != ours)
    throw Error(fmt::format("{} is not a study store of format {}", file(), format_version));
  if (!is_new && !fact("study").empty()) play_version_ = fact("play_version");
  if (!writing) return;
  query("PRAGMA synchronous = NORMAL");
  transaction([&] {
    for (const char* table : tables) query(fmt::format("CREATE TABLE IF NOT EXISTS {}", table));
    if (is_new) query(fmt::format("PRAGMA application_id = {}", application_id));
    if (is_new) query(fmt::format("PRAGMA user_version = {}", format_version));
  });
  // With a write-ahead log no reader holds up the writer, but it needs all to be on one machine.
  // Each commit is copied from it at once, unless a reader is in the way.
  query(is_on_own_disk(folder_) ? "PRAGMA journal_mode = WAL" : "PRAGMA journal_mode = DELETE");
  query("PRAGMA wal_autocheckpoint = 1");
}

// At rest a store has no log, so that it can be read from any disk. That needs the file to itself.
Store::~Store() {
  if (!lock_) return;
  sqlite3_busy_handler(database_->getHandle(), nullptr, nullptr);
  database_->tryExec("PRAGMA journal_mode = DELETE");
}

std::shared_ptr<Store> Store::waiting_until(const std::atomic<bool>* stop) {
  stop_ = stop;
  return {this, [](Store* store) { store->stop_ = nullptr; }};
}

bool Store::is_told_to_stop() const { return *(stop_ != nullptr ? stop_ : StopOnSignal::flag()); }

bool Store::keeps_waiting(int tries) const {
  constexpr int tries_a_second = 50;
  if (tries == 2 * tries_a_second)
    fmt::print(stderr, "abax: notice: waiting for another program to finish with {}\n",
               printable(file(), 1000));
  std::this_thread::sleep_for(std::chrono::milliseconds(1000 / tries_a_second));
  if (is_told_to_stop()) return tries < tries_a_second;
  return stop_ != nullptr || ends_on_signals() || tries < 30 * tries_a_second;
}

bool Store::has_table(const std::string& name) const {
  return !query("SELECT 1 FROM sqlite_master WHERE name = ?", name).empty();
}

std::string Store::fact(const std::string& name) const {
  const Rows rows = query("SELECT value FROM facts WHERE name = ?", name);
  return rows.empty() ? "" : rows[0][0];
}

void Store::set_fact(const std::string& name, const std::string& value) {
  query("REPLACE INTO facts VALUES (?, ?)", name, value);
}

fs::path Store::earlier_folder() const { return folder_ / fmt::format("before-{}", play_version); }

void Store::adopt(const Study& study, const Shard& shard) {
  if (!is_current() && !is_in(earlier_folder())) {
    // Renamed once it is whole, so that a kill cannot leave half a copy.
    const fs::path part = fs::absolute(earlier_folder() / "unfinished.sqlite");
    make_folder(earlier_folder());
    fs::remove(part);
    query("VACUUM INTO ?", part.string());
    fs::rename(part, earlier_folder() / file_name);
  }
  const StudySource& source = study.source;
  transaction([&] {
    query("DELETE FROM texts");
    for (const auto& [name, text] : source.texts)
      query("INSERT INTO texts VALUES (?, ?)", name, text);
    query("DELETE FROM cells");
    for (const Condition& cell : study.cells) {
      if (cell.games > 0)
        query("INSERT INTO cells VALUES (NULL, ?, ?, ?)", cell.key, cell.games,
              spec_json(cell.spec));
    }
    set_fact("study", study.key());
    set_fact("version", version());
    set_fact("play_version", play_version);
    set_fact("file", fs::path(source.file.path).filename());
    set_fact("text", source.file.text);
    set_fact("quick", source.quick ? "true" : "false");
    set_fact("engine", source.interpreted ? "interpreter" : "compiled");
    set_fact("shard", std::to_string(shard.number));
    set_fact("shards", std::to_string(shard.of));
  });
  play_version_ = play_version;
}

StudySource Store::source() const {
  if (fact("study").empty()) throw Error(fmt::format("{} holds no study yet", folder_.string()));
  StudySource source{.file = decoded(fact("file"), fact("text")),
                     .quick = fact("quick") == "true",
                     .interpreted = fact("engine") == "interpreter"};
  for (const auto& row : query("SELECT name, text FROM texts")) source.texts[row[0]] = row[1];
  return source;
}

// Release 0.2.0 kept the values of measures across any edit that left the games alone. It numbered
// its `plays` as they came, and such an edit either removed one or repeated a `play`.
bool Store::may_have_stale_measures() const {
  if (!is_earlier()) return false;
  return fact("stale") == "true" ||
         (has_table("plays") &&
          query("SELECT max(rowid) > count(DISTINCT play) FROM plays")[0][0] == "1");
}

Study Store::study(OutsideCommands commands) const {
  Study study = plan_study(source(), commands);
  const Rows rows =
      query("SELECT key, games, json_extract(recipe, '$.seed') FROM cells ORDER BY number");
  const CellNumbers played = study.played();
  bool same = rows.size() == played.size();
  for (std::size_t i = 0; same && i < rows.size(); ++i) {
    Condition& cell = study.cells[played[i]];
    same = rows[i][1] == std::to_string(cell.games) && rows[i][2] == std::to_string(cell.spec.seed);
    cell.key = rows[i][0];
    if (is_earlier()) restore_earlier_agents(cell.spec);
  }
  if (!same) throw Error(fmt::format("the cells in {} are not those of its study file", file()));
  if (study.measures.empty() || !may_have_stale_measures()) return study;
  for (Condition& cell : study.cells) cell.spec.measures.clear();
  study.notes.emplace_back(
      "The study's own measures are left empty, since an earlier release may have kept their "
      "values across an edit of the rules. Run the study again to measure them.");
  return study;
}

std::set<std::string> Store::seeds() const {
  std::set<std::string> seeds;
  for (const auto& row : query("SELECT json_extract(recipe, '$.seed') FROM cells"))
    seeds.insert(row[0]);
  return seeds;
}

Shard Store::shard() const {
  const auto number = [&](const char* name) {
    return static_cast<std::uint64_t>(
        std::clamp<std::int64_t>(whole_number(fact(name)).value_or(1), 1, most_shards));
  };
  return {number("shard"), number("shards")};
}

// A unit counts as not played if its text has changed on the disk, or it lacks a measure. Earlier
// releases did not list a unit's inputs.
std::optional<std::string> Store::stored(const Condition& cell, const Span& span) const {
  auto text = intact(query(
      "SELECT observations, digest FROM units WHERE (cell, skill, first, count) = (?, ?, ?, ?)",
      cell.key, span.skill, span.first, span.count));
  if (!text || span.skill) return text;
  const auto has = [&](const std::string& part) { return text->find(part) != std::string::npos; };
  if (cell.spec.splits_traffic && !has(R"("batches":[[)")) return {};
  return is_earlier() || std::ranges::all_of(cell.spec.inputs(), has) ? std::move(text)
                                                                      : std::nullopt;
}

void Store::insert(const std::string& key, const Span& span, const std::string& observations) {
  query("REPLACE INTO units VALUES (?, ?, ?, ?, ?, ?)", key, span.skill, span.first, span.count,
        observations, digest_of(observations));
}

void Store::add(const UnitResult& result) {
  if (result.observations.games() != (result.span.skill ? 0 : result.span.count))
    throw Error("the result is damaged: it does not hold the games of its unit");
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
  return intact(query("SELECT text, digest FROM weights WHERE key = ?", key));
}

std::optional<std::string> Store::weights_that_played(const Condition& cell,
                                                      const WantedWeights& wanted) const {
  return weights(is_earlier() ? earlier_weights_key(cell.spec, wanted.training) : wanted.key);
}

bool Store::is_weak(const std::string& key) const {
  return learn::check_in(weights(key).value_or("")).is_weak();
}

void Store::add_weights(const std::string& key, const std::string& text) {
  query("REPLACE INTO weights VALUES (?, ?, ?)", key, text, digest_of(text));
}

void Store::copy_from(const Store& other, const Study& study) {
  transaction([&] {
    set_fact("play_version", play_version_ = other.play_version_);
    if (other.may_have_stale_measures()) set_fact("stale", "true");
    for (const auto& key :
         other.has_table("weights") ? other.query("SELECT key FROM weights") : Rows()) {
      if (const auto text = other.weights(key[0])) add_weights(key[0], *text);
    }
    for (const Unit& unit : units_of(study, other.shard())) {
      const Condition& cell = study.cells[unit.cell];
      if (const auto text = other.stored(cell, unit.span)) insert(cell.key, unit.span, *text);
    }
  });
}

StudySource find_study_source(const std::string& reference) {
  // A shipped study's name wins over a folder called after it, as `--out` may well be.
  const bool stored =
      Store::is_in(reference) && std::ranges::count(shipped_studies(), reference) == 0;
  return stored ? Store(reference, Store::Access::read).source() : read_study_source(reference);
}

}  // namespace abax::study
