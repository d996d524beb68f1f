#include "abax/records/replay/game_finder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "abax/base/text.hpp"
#include "abax/grammar/earlier_rules.hpp"
#include "abax/grammar/load/catalogue.hpp"
#include "abax/grammar/load/description.hpp"
#include "abax/grammar/rules_digest.hpp"

namespace abax {
namespace {

namespace fs = std::filesystem;

Texts texts_in(const Record& record) {
  Texts texts = with_shipped({});
  for (const auto& [name, text] : record.game_files) {
    if (text.size() > largest_source)
      throw Error("a file in `game_files` is larger than the limit of 256 KiB");
    texts.emplace(name, text);
  }
  texts["game_text"] = record.game_text;
  return texts;
}

}  // namespace

std::string other_rules_warning(const std::string& game) {
  return fmt::format("this record was played under other rules than {} now has with these options",
                     printable(game, 1000));
}

GameFinder::GameFinder(EngineRequest engine, Settings defaults, const fs::path& file,
                       std::optional<GivenGame> given)
    : engine_(without_batches(std::move(engine))),
      defaults_(std::move(defaults)),
      given_(std::move(given)) {
  std::error_code ignored;
  if (!file.empty()) folder_ = fs::proximate(file, ignored).parent_path();
}

// Where the game may be, the likeliest first. If it is nowhere, the record's own word for it.
std::vector<std::string> GameFinder::places_of(const Record& record) const {
  const std::vector<std::string> shipped = shipped_games();
  if (given_) return {given_->source.name};
  if (!record.game_text.empty() || std::ranges::binary_search(shipped, lowercase(record.game))) {
    return {record.game};
  }
  std::vector<fs::path> paths{record.game, folder_ / record.game};
  // The paths are of no use once someone has written another game's name in the record.
  const fs::path name = fs::path(record.game).filename();
  for (const std::string& path : record.game_paths) {
    if (fs::path(path).filename() == name) paths.insert(paths.end() - 2, folder_ / path);
  }
  if (!record.rules_digest.empty()) paths.push_back(folder_ / name);
  std::vector<std::string> places;
  for (const fs::path& path : paths) {
    std::error_code ignored;
    const auto is_same = [&](const std::string& old) { return fs::equivalent(old, path, ignored); };
    if (fs::is_regular_file(path, ignored) && std::ranges::none_of(places, is_same))
      places.push_back(path);
  }
  if (places.empty()) places.push_back(record.game);
  return places;
}

// The first place that has the record's rules, or else what the first place gives.
std::shared_ptr<Ruleset> GameFinder::find(const Record& record, const Settings& settings) const {
  const auto load_as_set = [&](const std::string& place) {
    if (given_) return build_rules(given_->description, settings);
    if (record.game_text.empty()) return load_rules(place, settings);
    if (record.game_text.size() > largest_source)
      throw Error("`game_text` is larger than the limit of 256 KiB");
    if (!record.game_files.empty())
      return build_rules(describe(texts_in(record), "game_text"), settings);
    return build_rules(describe(decoded(folder_ / "game_text", record.game_text)), settings);
  };
  const auto load = [&](const std::string& place) {
    Rules rules = load_as_set(place);
    if (record.rules_digest.empty() || record.rules_digest == rules_digest(rules)) return rules;
    const auto earlier = settings_with_digest(rules.description, settings, record.rules_digest);
    return earlier ? build_rules(rules.description, *earlier) : rules;
  };
  const auto found = [&](Rules rules, const std::string& place, const std::string& warning) {
    const GameSource source = given_                     ? given_->source
                              : record.game_text.empty() ? GameSource::named(place)
                                                         : GameSource{place, {}, record.game_text};
    auto ruleset = std::make_shared<Ruleset>(Game(std::move(rules), engine_), source, warning);
    ruleset->files = given_ ? given_->files : record.game_files;
    return ruleset;
  };
  const std::vector<std::string> places = places_of(record);
  std::string warning;
  for (std::size_t i = 0; places.size() > 1 && i < places.size(); ++i) {
    std::optional<Rules> rules;
    try {
      rules = load(places[i]);
    } catch (const Error&) {
      continue;
    }
    const std::string digest = rules_digest(*rules);
    if (digest == record.rules_digest) return found(std::move(*rules), places[i], "");
    if (record.rules_digest.empty() && digest != rules_digest(load(places[0]))) {
      warning = fmt::format("this record is replayed under {}, but may mean {}, whose rules differ",
                            printable(places[0], 1000), printable(places[i], 1000));
    }
  }
  Rules rules = load(places[0]);
  if (!record.rules_digest.empty() && record.rules_digest != rules_digest(rules))
    warning = other_rules_warning(places[0]);
  return found(std::move(rules), places[0], warning);
}

std::shared_ptr<Ruleset> GameFinder::game_of(const Record& record, const Settings& more) {
  constexpr std::size_t most_kept = 64;
  std::pair key(record.game_paths, record.options);
  key.first.insert(key.first.end(), {record.game, record.game_text, record.rules_digest});
  for (const auto& [name, text] : record.game_files)
    key.first.insert(key.first.end(), {name, text});
  key.second.insert(defaults_.begin(), defaults_.end());
  key.second.insert(more.begin(), more.end());
  if (const auto known = games_.find(key); known != games_.end()) return known->second;
  if (games_.size() == most_kept) games_.clear();
  return games_.emplace(key, find(record, key.second)).first->second;
}

}  // namespace abax
