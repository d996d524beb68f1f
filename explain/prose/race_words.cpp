// Dice, tracks and piles in words.
#include <fmt/format.h>

#include <algorithm>

#include "abax/explain/prose/english.hpp"
#include "abax/explain/prose/phraser.hpp"
#include "abax/explain/prose/writer.hpp"

namespace abax {
namespace {

using namespace inflection;
using Shape = Words::Shape;

// "six-sided dice", "dice whose faces are 1, 3, 4 and 6"
std::string dice_words(const std::vector<std::int64_t>& faces, bool several) {
  const char* noun = several ? "dice" : "die";
  std::vector<std::string> texts;
  texts.reserve(faces.size());
  bool usual = true;
  for (const std::int64_t face : faces) {
    texts.push_back(std::to_string(face));
    usual = usual && face == std::ssize(texts);
  }
  return usual && faces.size() > 2
             ? fmt::format("{} numbered from 1 to {}", noun, faces.size())
             : fmt::format("{} whose faces are {}", noun, listed(texts, "and"));
}

// One step, though perhaps not the same one for both sides.
bool is_plain_step(const Expressions& core, Expr path) {
  const Node& node = core[path];
  return node.op == Op::step ||
         (node.op == Op::choose && is_plain_step(core, node.b) && is_plain_step(core, node.c));
}

}  // namespace

// "The track" needs no more words where it is the only one that the mover has.
std::optional<Words> Phraser::own_track(const Value& value, const Setting& setting) const {
  if (value.type != Type::dir || courses_.empty() || !is_plain_step(core(), value.expr))
    return std::nullopt;
  const Node viewer = core()[setting.context.viewer];
  if (viewer.op != Op::mover && viewer.op != Op::constant) return std::nullopt;
  bool shared = true;
  for (const Player side : {Player::first, Player::second}) {
    if (viewer.op == Op::constant && viewer.value != static_cast<int>(side)) continue;
    std::set<Direction> own;
    for (const Track& course : courses_) {
      if (course.side != other(side)) own.insert(course.direction(rules_.board.size()));
      shared = shared && course.side == Player::nobody;
    }
    if (own.size() != 1 || directions_taken(core(), {value.expr}, side) != own) return std::nullopt;
  }
  Words words{shared ? "along the track" : fmt::format("along {}'s track", setting.mover)};
  words.core = "track";
  return words;
}

Words Phraser::track(const Syntax& call, const Setting& setting) {
  const Direction onward = core().direction_of(elaborator_->value_of(call, setting.context).expr);
  CellSet starts, reached;
  for (const Cell cell : rules_.board.cells) {
    if (onward[index_of(cell)] == Cell::none) continue;
    starts.insert(cell);
    reached.insert(onward[index_of(cell)]);
  }
  if (starts.empty()) return {"nowhere"};
  std::vector<Cell> cells{*((starts - reached).empty() ? starts : starts - reached).begin()};
  do {
    cells.push_back(onward[index_of(cells.back())]);
  } while (starts.contains(cells.back()) && cells.back() != cells.front());
  // A ring is told from where its author began it.
  for (const Track& course : courses_) {
    if (course.direction(onward.size()) == onward) cells = course.cells;
  }
  Words words{"along the track that runs " + vocabulary_.route(cells), "", Shape::loose};
  words.core = "track";
  return words;
}

Words Phraser::pile_reading(const std::string& name, const std::vector<Words>& given) {
  const std::string pieces = rules_.pile_room > 0
                                 ? vocabulary_.piece(vocabulary_.declaration_of(0), true)
                                 : std::string("pieces");
  const std::string whose =
      given.size() > 1 ? fmt::format("of {}'s {}", tight(given[1]).text, pieces) : "";
  const Words first = tight(given[0]);
  if (name == "tally") {
    const std::string where = first.core == "board" ? "the board"
                              : first.pieces        ? "the places of " + first.text
                                                    : first.text;
    return {fmt::format("the number {} on {}", whose.empty() ? "of " + pieces : whose, where), "",
            Shape::open};
  }
  const std::string tail =
      fmt::format("with at least {} {}", first.text, whose.empty() ? pieces : whose);
  return {fmt::format("the {} {}", vocabulary_.cell(true), tail),
          fmt::format("{} {}", with_article(vocabulary_.cell()), tail), Shape::open};
}

std::string Deeds::roll(const Syntax& line, Setting setting) {
  Elaborator& elaborator = phraser_.elaborator();
  const auto number = [&](const Value& value) {
    const Expr e = elaborator.coerced(value, Type::number, line, setting.context).expr;
    return phraser_.core()[e].value;
  };
  const std::int64_t count = number(elaborator.value_of(line.operand(0), setting.context));
  std::vector<std::int64_t> faces;
  for (const Value& face : elaborator.value_of(line.operand(1), setting.context).items)
    faces.push_back(number(face));
  std::string text =
      fmt::format("{} throws {} {}", setting.mover, count == 1 ? "a" : number_words(count),
                  dice_words(faces, count > 1));

  const auto bind = [&](const char* name, Words words, Tag sample) {
    const Syntax written{sample, sample == Tag::number ? "1" : "true", line.at, 0, {}};
    words.value = elaborator.value_of(written, setting.context);
    words.varies = true;
    setting.bind(name, words);
  };
  bind("pips", {count > 1 ? "the total shown" : "the face shown"}, Tag::number);
  bind("lowest", {"the lowest face shown"}, Tag::number);
  bind("highest", {"the highest face shown"}, Tag::number);
  bind("alike", {"all the dice show the same", "the dice do not all show the same"}, Tag::name);
  const Syntax* counted = line.find(Tag::counted);
  if (counted != nullptr) {
    text += ". The throw counts as " + phraser_.phrase((*counted)[0], setting).text;
  } else if (count > 1) {
    text += ". Each die is played as a move of its own, in any order";
  }
  if (const Syntax* played = line.find(Tag::played)) {
    text += fmt::format(". The number of times that {} is played is {}",
                        counted == nullptr && count > 1 ? "each" : "it",
                        phraser_.phrase((*played)[0], setting).text);
  }
  if (const Syntax* first = line.find(Tag::first_throw); first != nullptr && rules_.opening_throw) {
    text += ". In the game's first turn the throw is made again until " +
            phraser_.phrase((*first)[0], setting).text;
  }
  return text;
}

std::string Deeds::again(const Syntax& line, const Setting& setting) const {
  const Syntax* when = line.find(Tag::when);
  const bool throws = std::ranges::all_of(
      rules_.stages.begin(), rules_.stages.begin() + static_cast<std::ptrdiff_t>(rules_.phases),
      [](const Stage& phase) { return !phase.throws.empty(); });
  if (throws && rules_.most_dice == 1) return setting.mover + " throws again";
  if (!rules_.has_dice() || (when != nullptr && when->mentions("dice_left")))
    return setting.mover + " moves again in the same turn, if any move but a pass is possible";
  return setting.mover + " moves again, first throwing anew if a throw is due and no die is left";
}

std::string Deeds::most(const Syntax& line, const Setting& setting) {
  const Words score = phraser_.phrase(line.operand(0), setting);
  std::string text =
      phraser_.core().is_constant(score.value.expr)
          ? "the move is allowed only if no other would let the turn go on for more such moves"
          : "the move is allowed only if no other could give the rest of the turn a greater "
            "total, where each move counts " +
                phraser_.tight(score).text;
  if (const Syntax* ceiling = line.find(Tag::ceiling)) {
    text += ". No total counts for more than " + phraser_.phrase((*ceiling)[0], setting).text;
  }
  return text;
}

std::string Deeds::starting_piles(const Syntax& kind, Player owner,
                                  const std::map<int, CellSet>& by_size) const {
  std::vector<std::string> piles;
  int total = 0;
  for (const auto& [size, cells] : by_size) {
    total += size * cells.size();
    piles.push_back(fmt::format("{} on {}{}", size, cells.size() > 1 ? "each of " : "",
                                vocabulary_.names(cells)));
  }
  return fmt::format("{} starts with {} {}: {}",
                     owner == Player::nobody ? "the board" : vocabulary_.side(owner),
                     number_words(total), vocabulary_.piece(kind, true), fmt::join(piles, "; "));
}

}  // namespace abax
