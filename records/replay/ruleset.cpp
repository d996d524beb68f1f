#include "abax/records/replay/ruleset.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "abax/records/notation/positions.hpp"

namespace abax {

Ruleset::Ruleset(Game played, GameSource given, std::string remark)
    : game(std::move(played)), source(std::move(given)), warning(std::move(remark)) {}

MoveReader& Ruleset::reader(const std::string& notation) {
  if (const auto known = readers_.find(notation); known != readers_.end()) return known->second;
  if (notation.empty()) return readers_.try_emplace("", game).first->second;
  std::vector<std::string> names{"abax"};
  for (const Notation& declared : reader().spelling().notations()) {
    if (declared.name == notation)
      return readers_.try_emplace(notation, game, declared).first->second;
    names.push_back(declared.name);
  }
  throw Error(fmt::format("this game has no notation `{}`; it has {}", printable(notation, 40),
                          listed(names, "and")));
}

const std::vector<Ruleset::Variation>& Ruleset::variations() {
  constexpr std::size_t most_tried = 16;
  if (variations_) return *variations_;
  variations_.emplace();
  std::size_t tried = 0;
  for (const Option& option : game.rules().options) {
    for (const Option::Value& value : option.values) {
      if (option.kind == Option::Kind::number || value.text == option.chosen ||
          ++tried > most_tried)
        continue;
      Settings settings = changed_options(game.rules());
      settings[option.name] = value.text;
      try {
        Game varied(build_rules(game.rules().description, settings), {EngineChoice::interpreter});
        variations_->push_back({option.name, value.text, std::make_shared<Ruleset>(varied)});
      } catch (const Error&) {
        continue;  // the game refuses these options together
      }
    }
  }
  return *variations_;
}

bool Ruleset::reads(const std::string& position) {
  try {
    read_written_position(reader().spelling(), position);
    return true;
  } catch (const Error&) {
    return false;
  }
}

Settings Ruleset::options_for(const std::string& position, const Settings& fixed) {
  if (position.empty() || reads(position)) return {};
  for (const auto& [option, value, rules] : variations()) {
    if (!fixed.contains(option) && rules->game.rules().kinds.size() > game.rules().kinds.size() &&
        rules->reads(position)) {
      return {{option, value}};
    }
  }
  return {};
}

const RecordWriter& Ruleset::writer(const std::filesystem::path& destination) {
  if (!writer_) writer_.emplace(source, game, destination);
  return *writer_;
}

}  // namespace abax
