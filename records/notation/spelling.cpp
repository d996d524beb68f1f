#include "abax/records/notation/spelling.hpp"

#include <algorithm>
#include <array>

#include "abax/base/text.hpp"
#include "abax/records/notation/tokens.hpp"

namespace abax {
namespace {

Stop::Joint take_joint(std::string_view& text) {
  using enum Stop::Joint;
  static constexpr std::array<std::pair<std::string_view, Stop::Joint>, 12> joints{
      {{"->", dash},
       {"-", dash},
       {"\u2013", dash},
       {"\u2014", dash},
       {"\u2212", dash},
       {"\u2192", dash},
       {"x", cross},
       {"\u00d7", cross},
       {":", cross},
       {"/", slash},
       {",", slash},
       {"(", slash}}};
  for (const auto& [mark, joint] : joints) {
    if (!text.starts_with(mark)) continue;
    text.remove_prefix(mark.size());
    return joint;
  }
  return none;
}

}  // namespace

bool Stop::names(Cell cell) const { return std::ranges::find(cells, cell) != cells.end(); }

bool stands_for(char letter, const PieceKind& kind) {
  return lowercase(std::string{kind.letters[0], kind.letters[1], kind.name[0]}).find(letter) !=
         std::string::npos;
}

Spelling::Spelling(const Rules& rules, std::optional<Notation> preferred)
    : rules_(rules), preferred_(std::move(preferred)) {}

const std::vector<Notation>& Spelling::notations() {
  if (!notations_) notations_ = notations_of(rules_);
  return *notations_;
}

// The longest name. None ends within a number, unless every name is one character.
bool Spelling::Names::take(std::string_view& text, Stop& stop) const {
  std::string_view rest = text;
  if (longest > 1 && rest.size() > 1 && rest[0] == '0' && is_digit(rest[1])) rest.remove_prefix(1);
  for (std::size_t size = std::min(longest, rest.size()); size > 0; --size) {
    const auto found = cells.find(rest.substr(0, size));
    const bool splits = size < rest.size() && is_digit(rest[size - 1]) && is_digit(rest[size]);
    if (found == cells.end() || (splits && longest > 1)) continue;
    stop.name = found->first;
    stop.cells = found->second;
    text = rest.substr(size);
    return true;
  }
  if (stop.joint == Stop::Joint::none || !text.starts_with("off")) return false;
  stop.name = "off";
  stop.cells = {Cell::none};
  text.remove_prefix(stop.name.size());
  return true;
}

std::vector<Stop> Spelling::stops_by(const std::vector<std::string>& cells, std::string_view word) {
  if (cells.empty()) return {};
  const auto [known, fresh] = indexes_.try_emplace(cells.data());
  Names& names = known->second;
  for (const Cell cell : fresh ? rules_.board.cells : CellSet()) {
    const std::string& name = cells[index_of(cell)];
    if (!name.empty()) names.cells[name].push_back(cell);
    names.longest = std::max(names.longest, name.size());
  }
  const auto is_letter = [&](char letter) {
    return std::ranges::any_of(rules_.kinds,
                               [&](const PieceKind& kind) { return stands_for(letter, kind); });
  };
  std::vector<Stop> stops;
  // After a whole move, dashes are a mark too.
  while (word.find_first_not_of(stops.size() > 1 ? "!?+#*()-" : "!?+#*()") != std::string::npos) {
    Stop& stop = stops.emplace_back();
    if (names.take(word, stop)) continue;
    stop.joint = take_joint(word);
    if (names.take(word, stop)) continue;
    if (word.empty() || !is_letter(word[0])) return {};
    stop.letter = word[0];
    word.remove_prefix(1);
    if (!names.take(word, stop)) return {};
  }
  const bool starts_well = !stops.empty() && stops[0].cells[0] != Cell::none &&
                           stops[0].joint != Stop::Joint::dash &&
                           stops[0].joint != Stop::Joint::slash;
  return starts_well ? stops : std::vector<Stop>();
}

std::vector<Stop> Spelling::stops_in(const std::string& word) {
  const std::string lower = lowercase(word);
  std::vector<Stop> stops = preferred_ ? stops_by(preferred_->cells, lower) : std::vector<Stop>();
  if (stops.empty()) stops = stops_by(rules_.board.names, lower);
  for (std::size_t i = 0; stops.empty() && i < notations().size(); ++i)
    stops = stops_by(notations()[i].cells, lower);
  return stops;
}

bool Spelling::means_pass(const std::string& word) {
  static const std::vector<std::string> usual{"pass", "passes", "pa", "ps", "--", "0000"};
  const std::string lower = lowercase(word);
  return std::ranges::count(usual, lower) != 0 ||
         std::ranges::any_of(notations(), [&](const Notation& notation) {
           return std::ranges::count(notation.passes, lower) != 0;
         });
}

std::optional<Player> Spelling::side_named(const std::string& word) {
  const std::string name = lowercase(word);
  if (name == "x" || name == "first" || name == rules_.sides[0]) return Player::first;
  if (name == "o" || name == "second" || name == rules_.sides[1]) return Player::second;
  if (name == "attackers") return Player::first;
  if (name == "defenders") return Player::second;
  const bool white = name == "w" || name == "white";
  if (!white && name != "b" && name != "black") return std::nullopt;
  const bool white_first = preferred_ ? preferred_->white_first
                                      : std::ranges::any_of(notations(), &Notation::white_first);
  return white == white_first ? Player::first : Player::second;
}

const std::string& Spelling::name_of(Cell cell) const {
  const bool ours = prefers_our_names() || preferred_->cells[index_of(cell)].empty();
  return ours ? rules_.board.name_of(cell) : preferred_->cells[index_of(cell)];
}

}  // namespace abax
