// Tags and then numbered moves: PGN, PDN, and what Cute Games writes.
#include "abax/base/text.hpp"
#include "abax/lab/formats/formats.hpp"

namespace abax {
namespace {

class PgnReader final : public TranscriptReader {
 public:
  explicit PgnReader(TextInput& input) : input_(input) { advance(); }

  std::optional<Transcript> next() override {
    while (token_.kind == Kind::line_end || token_.kind == Kind::bracket) advance();
    if (token_.kind == Kind::end) return std::nullopt;
    Transcript game{token_.at};
    std::string result;
    bool in_moves = false;
    for (; token_.kind != Kind::end && result.empty(); advance()) {
      if (token_.kind == Kind::fault) game.refuse(token_.at, token_.text);
      if (token_.kind == Kind::tag && (in_moves || !take_tag(game))) break;
      in_moves |= token_.kind == Kind::word || token_.kind == Kind::fault;
      if (token_.kind != Kind::word) continue;
      if (is_result(token_.text)) {
        result = token_.text;
      } else {
        game.add({token_.text, token_.at});
      }
    }
    // Any other score is known from a move only by its tag.
    const std::string tagged = game.tag("result");
    if (result.empty() && !game.words.empty() && game.words.back().text == tagged)
      game.words.pop_back();
    game.winner = winner_by_score(tagged);
    if (game.winner.empty()) game.winner = winner_by_score(result);
    game.note_reason(game.tag("termination") + game.tag("adjudicated"));
    // A runner writes each move as its engine said it.
    if (game.tag("site") == "CuteGames") game.cells = Transcript::Cells::ours;
    return game;
  }

 private:
  using Kind = Token::Kind;

  void advance() { token_ = next_token(input_, Semicolon::starts_comment); }

  // False if it begins the next game, after one that had only tags.
  bool take_tag(Transcript& game) const {
    const std::size_t colon = token_.text.find(':');
    const std::string name = token_.text.substr(0, colon), value = token_.text.substr(colon + 1);
    const std::string key = lowercase(name);
    if (key == "event" && !game.tag(key).empty()) return false;
    if (key == "fen" && value != "startpos") game.position = value;
    game.add_tag(name, value);
    return true;
  }

  TextInput& input_;
  Token token_;
};

}  // namespace

std::unique_ptr<TranscriptReader> pgn_reader(TextInput& input) {
  return std::make_unique<PgnReader>(input);
}

}  // namespace abax
