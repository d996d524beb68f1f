#include "abax/records/notation/positions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "abax/base/text.hpp"
#include "abax/grammar/notation.hpp"
#include "abax/records/notation/tokens.hpp"

namespace abax {
namespace {

std::vector<std::string> parts_of(const std::string& text, const char* separator) {
  std::vector<std::string> parts;
  boost::split(parts, text, boost::is_any_of(separator));
  return parts;
}

Player side_in(Spelling& spelling, const std::string& word) {
  if (const auto side = spelling.side_named(word)) return *side;
  throw Error(fmt::format("`{}` names no side", printable(word, 20)));
}

// No letter stands for the side's first kind.
Piece piece_written(const Rules& rules, char letter, Player side) {
  for (std::size_t kind = 0; kind < rules.kinds.size(); ++kind) {
    if (rules.kinds[kind].owner.value_or(side) == side &&
        (letter == 0 || stands_for(letter, rules.kinds[kind]))) {
      return rules.added({}, kind, side);
    }
  }
  throw Error(fmt::format("{} has no piece{} in this game", rules.sides[index_of(side)],
                          letter == 0 ? "" : fmt::format(" `{}`", printable({&letter, 1}))));
}

Position with_pieces(const Rules& rules, const std::string& board, Player mover) {
  return read_position(rules, board + (mover == Player::first ? " x" : " o"));
}

// The defenders are in capitals, and `t` is an ordinary piece.
Position read_ranks_upward(Spelling& spelling, const std::vector<std::string>& words) {
  const Rules& rules = spelling.rules();
  std::vector<std::string> ranks =
      parts_of(boost::trim_copy_if(words[0], boost::is_any_of("/")), "/");
  std::ranges::reverse(ranks);
  for (std::string& rank : ranks) {
    for (char& letter : rank) {
      if (is_digit(letter)) continue;
      const char lower = lowercase({&letter, 1})[0];
      const Player side = side_in(spelling, lower == letter ? "attackers" : "defenders");
      letter =
          rules.kinds[piece_written(rules, lower == 't' ? '\0' : lower, side).kind].letter(side);
    }
  }
  if (words.size() > 2) throw Error("only the side to move may follow this board");
  return with_pieces(rules, fmt::to_string(fmt::join(ranks, "/")),
                     words.size() == 2 ? side_in(spelling, words[1]) : rules.start.turn.mover);
}

// `21`, `K5` or `31-50`
void put_listed(Spelling& spelling, const std::string& entry, Player side, Position& position) {
  const std::vector<Stop> stops = spelling.stops_in(entry);
  if (stops.size() == 2 && stops[1].joint == Stop::Joint::dash) {
    const auto low = whole_number(stops[0].name), high = whole_number(stops[1].name);
    const std::string letter(stops[0].letter != 0 ? 1 : 0, stops[0].letter);
    for (auto number = low.value_or(1); number <= high.value_or(0); ++number)
      put_listed(spelling, letter + std::to_string(number), side, position);
    if (low && high && *low <= *high) return;
  }
  if (stops.size() != 1 || stops[0].cells.size() != 1)
    throw Error(fmt::format("there is no cell `{}` on this board", printable(entry, 40)));
  Piece& there = position.pieces[index_of(stops[0].cells[0])];
  const Piece piece = piece_written(spelling.rules(), stops[0].letter, side);
  if (there.present() && there != piece)
    throw Error(fmt::format("two pieces stand on `{}`", stops[0].name));
  there = piece;
}

Position read_cell_lists(Spelling& spelling, const std::string& text) {
  const Rules& rules = spelling.rules();
  const std::vector<std::string> fields = parts_of(text.substr(0, text.find('.')), ":");
  Position position =
      with_pieces(rules, board_text(rules, rules.blank_position().pieces),
                  fields[0] == "?" ? rules.start.turn.mover : side_in(spelling, fields[0]));
  for (std::size_t i = 1; i < fields.size(); ++i) {
    // The other fields are counters.
    if (fields[i].empty() || fields[i].find_first_of("HF") == 0) continue;
    const Player side = side_in(spelling, fields[i].substr(0, 1));
    for (const std::string& entry : parts_of(fields[i].substr(1), ",")) {
      if (!entry.empty()) put_listed(spelling, entry, side, position);
    }
  }
  return position;
}

// A counter is dropped unless the game says what it is, and keeps that state under its options.
void name_counters(Spelling& spelling, std::vector<std::string>& words) {
  std::string first;
  for (int i = 0; i < 2 && words.size() > 2 && all_digits(words.back()); ++i) {
    first = words.back();
    words.pop_back();
  }
  if (first.empty()) return;
  for (const Notation& notation : spelling.notations()) {
    if (std::ranges::count(spelling.rules().variables, notation.counter, &Variable::name) == 0)
      continue;
    words.push_back(fmt::format("{}={}", notation.counter, first));
    return;
  }
}

}  // namespace

Position read_written_position(Spelling& spelling, const std::string& written) {
  const std::string text = untagged(written);
  std::vector<std::string> words = words_in(text);
  if (words.empty()) return read_position(spelling.rules(), text);
  if (words[0].starts_with('/')) return read_ranks_upward(spelling, words);
  if (words[0].find(':') == 1 && text.find('/') == std::string::npos)
    return read_cell_lists(spelling, fmt::to_string(fmt::join(words, "")));
  name_counters(spelling, words);
  if (const auto side = words.size() > 1 ? spelling.side_named(words[1]) : std::nullopt)
    words[1] = side == Player::first ? "x" : "o";
  return read_position(spelling.rules(), fmt::to_string(fmt::join(words, " ")));
}

State read_state(const Game& game, const std::string& written) {
  if (written.empty()) return game.engine().start();
  Spelling spelling(game.rules());
  return read_state(game, spelling, written);
}

State read_state(const Game& game, Spelling& spelling, const std::string& written) {
  if (written.empty()) return game.engine().start();
  try {
    return game.engine().load(read_written_position(spelling, written));
  } catch (const Error& fault) {
    throw Error(fmt::format("position `{}`: {}", printable(written, 80), fault.cause()));
  }
}

std::string our_position(const Game& game, const std::string& written) {
  return written.empty() ? "" : game.text_of(read_state(game, written));
}

}  // namespace abax
