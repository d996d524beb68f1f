#include "abax/records/openings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "abax/base/text.hpp"
#include "abax/grammar/earlier_rules.hpp"
#include "abax/grammar/load/declarations.hpp"
#include "abax/grammar/rules_digest.hpp"
#include "abax/records/notation/playthrough.hpp"

namespace abax {

std::vector<Opening> read_openings(const Game& game, std::vector<Opening> openings) {
  for (Opening& opening : openings) {
    try {
      opening.position = our_position(game, opening.position);
      State state = game.state_at(opening.position);
      const Moves moves = play_written(game, state, opening.moves);
      opening.moves.clear();
      for (const Move move : moves) opening.moves.push_back(game.text_of(move));
      if (game.engine().outcome(state).over()) start_after(game, opening);  // which refuses it
    } catch (const Error& fault) {
      if (opening.place.empty()) throw;
      throw Error(fmt::format("{}: {}", opening.place, fault.cause()));
    }
  }
  return openings;
}

OpeningBook::OpeningBook(std::istream& input, const std::string& name) : name_(name) {
  constexpr std::size_t most_openings = 100'000, most_moves = 1'000'000;
  std::size_t moves = 0;
  for (RecordReader reader(input, name); reader.next_line();) {
    const std::string place = fmt::format("{}:{}", name, reader.line_number());
    try {
      const Record record = reader.record();
      moves += record.moves.size();
      if (openings_.size() == most_openings || moves > most_moves) {
        throw Error(fmt::format("there may be at most {} openings, with {} moves in all",
                                with_commas(most_openings), with_commas(most_moves)));
      }
      openings_.emplace_back(record.as_opening()).place = place;
      records_.push_back(
          {.game = record.game, .options = record.options, .rules_digest = record.rules_digest});
    } catch (const Error& fault) {
      throw Error(fmt::format("{}: {}", place, fault.cause()));
    }
  }
  if (openings_.empty()) throw Error(fmt::format("{} holds no openings", name));
}

Settings OpeningBook::settings_for(const std::shared_ptr<const Description>& game,
                                   Settings settings) const {
  if (uncorrected(game->options, settings) == settings) return settings;
  std::map<std::string, std::vector<Opening>> by_digest;
  for (std::size_t i = 0; i < openings_.size(); ++i) {
    if (!digest_of(i).empty()) by_digest[digest_of(i)].push_back(openings_[i]);
  }
  for (const auto& [digest, openings] : by_digest) {
    const auto earlier = settings_with_digest(game, settings, digest);
    if (!earlier || *earlier == settings) continue;
    try {
      read_openings(Game(build_rules(game, settings), {EngineChoice::interpreter}), openings);
    } catch (const Error&) {
      settings = *earlier;
    }
  }
  return settings;
}

std::string OpeningBook::warning(const Rules& rules) const {
  const std::string digest = rules_digest(rules);
  std::map<std::string, bool> of_this_game{{digest, true}};
  const auto foreign = std::ranges::count_if(records_, [&](const Record& record) {
    if (record.rules_digest.empty()) return record.denies(rules, digest);
    const auto [known, fresh] = of_this_game.try_emplace(record.rules_digest);
    if (fresh) known->second = is_digest_of(rules, known->first);
    return !known->second;
  });
  if (foreign == 0) return "";
  return fmt::format(
      "{} in {} came from other rules or options, and will be played under these of {}",
      counted(foreign, "opening"), name_, printable(rules.name));
}

}  // namespace abax
