// OpenTafl's game records: `[name:value]` tags, then a line for each turn with its commentary.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <map>

#include "abax/base/text.hpp"
#include "abax/grammar/notation.hpp"
#include "abax/records/formats/formats.hpp"

namespace abax {
namespace {

std::string upside_down(const std::string& board) {
  std::vector<std::string> ranks;
  boost::split(ranks, board, boost::is_any_of("/"));
  return fmt::to_string(fmt::join(ranks.rbegin(), ranks.rend(), "/"));
}

using Entries = std::map<std::string, std::string>;

// A list of pieces in words, without those that only the berserk games have.
std::string pieces_in(const std::string& letters, const std::string& among = "tTK") {
  std::vector<std::string> names;
  for (const auto& [letter, name] :
       {std::pair('t', "attackers"), {'T', "defenders"}, {'K', "king"}}) {
    if (letters.find(letter) != std::string::npos && among.find(letter) != std::string::npos)
      names.emplace_back(name);
  }
  return names.empty() ? "nobody" : fmt::to_string(fmt::join(names, " "));
}

// The rules that bear on men and a king, each spelt in one way.
Entries normalised(Entries rules) {
  if (rules["ks"] == "y") rules["ks"] = "s";
  if (rules["ks"] == "n") rules["ks"] = "w";
  if (rules["spd"].find_first_not_of("-1,") == std::string::npos &&
      std::ranges::count(rules["spd"], '-') == std::ranges::count(rules["spd"], '1')) {
    rules["spd"] = "-1";
  }
  for (const std::string place : {"cor", "cen", "afor", "dfor"}) {
    // To stop there, a piece must be let in again too.
    rules[place + "s"] = pieces_in(rules[place + "s"], rules[place + "re"]);
    for (const char* use : {"h", "he", "p"}) rules[place + use] = pieces_in(rules[place + use]);
    rules.erase(place + "re");
    if (!rules[place].empty()) continue;
    for (const char* use : {"s", "h", "he", "p"}) rules.erase(place + use);
  }
  for (const char* other : {"dim", "name", "atkf", "start", "starti", "nj", "cj", "mj", "gj"})
    rules.erase(other);
  return rules;
}

// OpenTafl leaves out whatever has its default. An entry that gives no rule at all was written by
// some other program, and says nothing.
void state_rules(const Entries& written, Transcript& game) {
  static const Entries defaults{
      {"esc", "c"},     {"surf", "y"},   {"tfr", "d"},  {"ka", "y"},        {"ks", "s"},
      {"kj", "n"},      {"spd", "-1"},   {"sw", "n"},   {"swf", "y"},       {"efe", "n"},
      {"linc", "n"},    {"ber", "n"},    {"afor", ""},  {"dfor", ""},       {"cor", "default"},
      {"corh", "tTK"},  {"corp", "K"},   {"cors", "K"}, {"cen", "default"}, {"cenh", "t"},
      {"cenhe", "tTK"}, {"cenp", "tTK"}, {"cens", "K"}, {"corre", "tTK"},   {"cenre", "tTK"}};
  static const Entries usual = normalised(defaults);
  const auto is_rule = [](const auto& entry) {
    return defaults.contains(entry.first) || entry.first == "name";
  };
  if (std::ranges::none_of(written, is_rule)) return;
  Entries all = written;
  all.insert(defaults.begin(), defaults.end());
  for (const auto& [name, value] : normalised(all)) {
    const bool is_usual = usual.contains(name) && usual.at(name) == value;
    if (game.statements.size() < Transcript::most_tags) {
      game.statements.push_back(
          {Statement::Of::rule, name, value, is_usual, !is_usual || written.contains(name)});
    }
  }
}

class OpenTaflReader final : public TranscriptReader {
 public:
  explicit OpenTaflReader(TextInput& input) : input_(input) { advance(); }

  std::optional<Transcript> next() override {
    while (token_.kind == Kind::line_end) advance();
    if (token_.kind == Kind::end) return std::nullopt;
    Transcript game{token_.at};
    board_.clear();
    rules_line_ = 0;
    opener_ = "attackers";
    do {
      if (ends_without_moves(game)) break;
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
    if (game.winner.empty() && !result.empty() && result != "?") game.warn_of_result(result);
    game.note_reason(game.tag("termination"));
    return game;
  }

 private:
  using Kind = Token::Kind;

  void advance() { token_ = next_token(input_); }

  void take_tag(Transcript& game) {
    const std::size_t colon = token_.text.find(':');
    if (colon == std::string::npos) return;
    const std::string name = token_.text.substr(0, colon), value = token_.text.substr(colon + 1);
    game.add_tag(name, value);
    rules_line_ = name == "rules" ? token_.at.line : 0;
    if (name == "position") board_ = value;
    Entries rules;
    for (const std::string& entry : words_in(name == "rules" ? value : "")) {
      const std::string setting = entry.substr(entry.find(':') + 1);
      rules[entry.substr(0, entry.find(':'))] = setting;
      const std::int64_t number = whole_number(setting).value_or(0);
      if (entry.starts_with("dim:")) game.size = {number, number};
      if (entry == "atkf:n") opener_ = "defenders";
      if (entry.starts_with("start:") && board_.empty()) board_ = setting;
      if (entry.starts_with("starti:") && board_.empty()) board_ = upside_down(setting);
    }
    state_rules(rules, game);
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

  // A tag comes again, or a blank line follows the rules. Only notes are written after those.
  bool ends_without_moves(const Transcript& game) const {
    if (!at_next_game()) return false;
    const std::string name = token_.text.substr(0, token_.text.find(':'));
    return name != "annotator" && name != "compiler" &&
           (!game.tag(name).empty() || (rules_line_ > 0 && token_.at.line > rules_line_ + 1));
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
  std::size_t rules_line_ = 0;  // if they were the last tag
};

}  // namespace

std::unique_ptr<TranscriptReader> opentafl_reader(TextInput& input) {
  return std::make_unique<OpenTaflReader>(input);
}

}  // namespace abax
