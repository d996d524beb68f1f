// OpenTafl's game records: `[name:value]` tags, then a line for each turn with its commentary.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "abax/base/text.hpp"
#include "abax/grammar/notation.hpp"
#include "abax/lab/formats/formats.hpp"

namespace abax {
namespace {

std::string upside_down(const std::string& board) {
  std::vector<std::string> ranks;
  boost::split(ranks, board, boost::is_any_of("/"));
  return fmt::to_string(fmt::join(ranks.rbegin(), ranks.rend(), "/"));
}

class OpenTaflReader final : public TranscriptReader {
 public:
  explicit OpenTaflReader(TextInput& input) : input_(input) { advance(); }

  std::optional<Transcript> next() override {
    while (token_.kind == Kind::line_end) advance();
    if (token_.kind == Kind::end) return std::nullopt;
    Transcript game{token_.at};
    board_.clear();
    opener_ = "attackers";
    do {
      if (token_.kind == Kind::bracket) take_tag(game);
      if (token_.kind == Kind::fault) game.refuse(token_.at, token_.text);
      if (token_.kind == Kind::bracket || token_.kind == Kind::line_end) advance();
    } while (token_.kind == Kind::bracket || token_.kind == Kind::line_end);
    if (!board_.empty()) game.position = board_ + " " + opener_;
    read_moves(game);
    const std::string result = game.tag("result");
    game.winner = result == "1"    ? "attackers"
                  : result == "-1" ? "defenders"
                  : result == "0"  ? "draw"
                                   : "";
    game.note_reason(game.tag("termination"));
    return game;
  }

 private:
  using Kind = Token::Kind;

  void advance() { token_ = next_token(input_); }

  // Of the rules, only the board and who begins are taken. The rest are the game file's to say.
  void take_tag(Transcript& game) {
    const std::size_t colon = token_.text.find(':');
    if (colon == std::string::npos) return;
    const std::string name = token_.text.substr(0, colon), value = token_.text.substr(colon + 1);
    game.add_tag(name, value);
    if (name == "position") board_ = value;
    for (const std::string& entry : words_in(name == "rules" ? value : "")) {
      const std::string setting = entry.substr(entry.find(':') + 1);
      const std::int64_t number = whole_number(setting).value_or(0);
      if (entry.starts_with("dim:")) game.size = {number, number};
      if (entry == "atkf:n") opener_ = "defenders";
      if (entry.starts_with("start:") && board_.empty()) board_ = setting;
      if (entry.starts_with("starti:") && board_.empty()) board_ = upside_down(setting);
    }
  }

  // Commentary is in brackets too, but has free words before any colon.
  bool at_next_game() const {
    static const std::vector<std::string> names{
        "event:",  "site:",     "date:",      "round:",   "attackers:", "defenders:",
        "result:", "compiler:", "annotator:", "variant:", "rules:"};
    return token_.kind == Kind::bracket && std::ranges::any_of(names, [&](const std::string& name) {
             return token_.text.starts_with(name);
           });
  }

  void read_moves(Transcript& game) {
    // The line of a variation starts with an address such as `7a.1.2a`.
    for (bool variation = false; token_.kind != Kind::end && !at_next_game(); advance()) {
      if (token_.kind == Kind::fault) game.refuse(token_.at, token_.text);
      if (token_.kind == Kind::line_end) variation = false;
      if (token_.kind != Kind::word) continue;
      variation |= token_.text.find('.') != std::string::npos;
      if (!variation) game.add({token_.text, token_.at});
    }
  }

  TextInput& input_;
  Token token_;
  std::string board_, opener_;
};

}  // namespace

std::unique_ptr<TranscriptReader> opentafl_reader(TextInput& input) {
  return std::make_unique<OpenTaflReader>(input);
}

}  // namespace abax
