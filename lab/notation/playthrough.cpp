#include "abax/lab/notation/playthrough.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "abax/base/text.hpp"
#include "abax/lab/notation/tokens.hpp"

namespace abax {

Result result_named(Spelling& spelling, const std::string& word) {
  if (word.empty()) return Result::none;
  if (lowercase(word) == "draw") return Result::draw;
  const std::optional<Player> side = spelling.side_named(word);
  return side ? win_for(*side) : Result::none;
}

Playthrough::Playthrough(MoveReader& reader, State start, std::function<void(const Ply&)> on_ply)
    : reader_(reader),
      engine_(reader.game().engine()),
      state_(std::move(start)),
      legal_(engine_.legal_moves(state_)),
      on_ply_(std::move(on_ply)) {}

void Playthrough::add(const std::string& text) {
  if (text.find_first_of(" \t\r\n.,;{([$#\xa0") == std::string::npos ||
      text.find_first_not_of(' ') == std::string::npos) {
    return add_word(text);
  }
  TextInput input(text);
  for (Token token; token = next_token(input), token.kind != Token::Kind::end;) {
    if (token.kind == Token::Kind::word) add_word(token.text);
    if (token.kind == Token::Kind::fault)
      throw Error(fmt::format("move {}: {}", plies_ + 1, token.text));
  }
}

void Playthrough::add_word(const std::string& text, std::optional<Player> side) {
  const auto numbered = [&](const Error& fault) {
    return fmt::format("move {}: {}", plies_ + 1, fault.cause());
  };
  try {
    if (reader_.is_move(text) || !close(text, side)) play_word(text, side);
  } catch (const IllegalMove& fault) {
    throw IllegalMove(numbered(fault), fault.state, fault.move);
  } catch (const Error& fault) {
    throw Error(numbered(fault));
  }
}

void Playthrough::play_word(const std::string& text, std::optional<Player> side) {
  constexpr int most_passes = 8;
  if (!closing_word_.empty()) {
    throw Error(fmt::format("`{}` comes after `{}`, which ended the game", printable(text, 40),
                            printable(closing_word_, 40)));
  }
  MoveReader::Word& word = reader_.word(text);
  std::size_t next = 0;
  for (int passes = 0;;) {
    const bool in_turn =
        next > 0 || legal_.empty() || side.value_or(state_.mover()) == state_.mover();
    const TurnMatch found = in_turn ? read(word, next) : TurnMatch();
    for (const Move move : found.moves) make(move);
    if (!found.moves.empty() && next == 0) return;
    if (!found.moves.empty()) {
      passes = 0;
      continue;
    }
    std::optional<Move> pass = found.fault.empty() ? silent_pass() : std::nullopt;
    // A turn that could go on is ended only for a move that the next player can make.
    if (pass && legal_.size() > 1) {
      engine_.apply(state_, *pass, next_);
      const Moves then = engine_.legal_moves(next_);
      std::size_t same = next;
      const bool forced = then.size() == 1 && then[0].kind() == MoveKind::pass;
      if (!forced && reader_.match(next_, then, word, same).moves.empty()) pass.reset();
    }
    if (pass && ++passes <= most_passes) {
      make(*pass);
    } else if (in_turn) {
      reader_.refuse(word, next, found);
    } else {
      throw Error(fmt::format("`{}` is given to {}, but it is the other side's turn",
                              printable(text, 40), reader_.game().rules().sides[index_of(*side)]));
    }
  }
}

TurnMatch Playthrough::read(MoveReader::Word& word, std::size_t& next) {
  TurnMatch found = reader_.match(state_, legal_, word, next);
  if (found.false_mark && doubt_.empty()) {
    doubt_ = fmt::format("move {}: `{}` is marked as a capture, but takes nothing", plies_ + 1,
                         printable(word.text, 40));
  }
  readings_ = choices_.empty() ? found.readings.size() : 0;
  if (found.readings.empty() || choices_.empty()) return found;
  found.moves = found.readings.at(choices_.front());
  choices_.erase(choices_.begin());
  next = (next + found.used) % word.stops.value().size();
  return found;
}

// One that is forced, or that only ends a turn.
std::optional<Move> Playthrough::silent_pass() const {
  const auto pass = std::ranges::find(legal_, MoveKind::pass, &Move::kind);
  if (pass == legal_.end() || (legal_.size() > 1 && !state_.turn().continued)) return std::nullopt;
  return *pass;
}

// False unless the word is one that says how the game ended, or changes nothing on the board.
bool Playthrough::close(const std::string& text, std::optional<Player> side) {
  const std::string word = lowercase(text), loss = loss_named(word);
  const std::string winner = word == "draw" ? word : winner_by_score(word);
  const bool over = engine_.outcome(state_).over();
  if (word == "swap-sides" || (is_result(word) && winner.empty())) return true;
  if (loss.empty() && winner.empty()) return false;
  // Where cells are numbered, a move off the board looks like a score.
  if (loss.empty() && word != "draw" && !is_result(word) && !over && reader_.is_move("1"))
    return false;
  if (!loss.empty() && !over) recorded_ = {win_for(other(side.value_or(state_.mover()))), loss};
  if (!winner.empty()) recorded_.result = result_named(reader_.spelling(), winner);
  closing_word_ = text;
  return true;
}

void Playthrough::make(Move move) {
  const int captures = engine_.apply(state_, move, next_);
  if (on_ply_) on_ply_({state_, legal_, move, captures});
  std::swap(state_, next_);
  legal_ = engine_.legal_moves(state_);
  ++plies_;
}

Moves play_written(const Game& game, State& state, const std::vector<std::string>& texts) {
  Moves moves;
  if (texts.empty()) return moves;
  MoveReader reader(game);
  Playthrough play(reader, state, [&](const Playthrough::Ply& ply) { moves.push_back(ply.move); });
  for (const std::string& text : texts) play.add(text);
  state = play.state();
  return moves;
}

}  // namespace abax
