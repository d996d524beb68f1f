#include "abax/explain/prose/equipment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "abax/base/text.hpp"
#include "abax/explain/prose/english.hpp"

namespace abax {

using namespace inflection;

std::string board_sentence(const Board& board, const Vocabulary& vocabulary) {
  if (board.shape == Board::Shape::lines) {
    std::vector<std::string> lines;
    for (const std::vector<Cell>& line : board.lines) {
      std::vector<std::string> names;
      names.reserve(line.size());
      for (const Cell cell : line) names.push_back(vocabulary.name(cell));
      const bool ring = line[0] == line.back();
      if (ring) names.pop_back();
      lines.push_back((ring ? "round " : "through ") + listed(names, "and"));
    }
    return fmt::format("The board has {}, joined by {}: {}.", counted(board.cells.size(), "point"),
                       counted(lines.size(), "line"), fmt::join(lines, "; "));
  }
  const CellSet holes = Board::lattice(board.shape, board.width, board.height).cells - board.cells;
  const bool hexes = board.shape == Board::Shape::hexes;
  return fmt::format("The board is a {} {} {} wide and {} high{}.{}", hexes ? "rhombus" : "grid",
                     number_words(board.width),
                     hexes && !board.crossings ? "hexagonal cells" : vocabulary.cell(true),
                     board.height, holes.empty() ? "" : ", without " + vocabulary.names(holes),
                     board.crossings ? " Pieces stand where its lines cross." : "");
}

namespace {

std::string owner_sentence(const Rules& rules, const Syntax& declaration,
                           const Vocabulary& vocabulary) {
  const std::string pieces = vocabulary.piece(declaration, true);
  const auto kind = std::ranges::find(rules.kinds, declaration[0].text, &PieceKind::name);
  if (kind == rules.kinds.end() || !kind->owner)
    return fmt::format("Either side may have {}.", pieces);
  if (kind->owner == Player::nobody) return sentence(pieces + " belong to neither side");
  const std::string owner = vocabulary.side(*kind->owner);
  return vocabulary.is_unique(declaration)
             ? sentence(
                   fmt::format("{} has the only {}", owner, vocabulary.piece(declaration, false)))
             : fmt::format("{} are the pieces of {} alone.", capitalised(pieces), owner);
}

}  // namespace

std::string piece_sentence(const Rules& rules, const Syntax& declaration,
                           const Vocabulary& vocabulary) {
  std::string text = owner_sentence(rules, declaration, vocabulary);
  if (!rules.piles_can_fill) return text;
  return fmt::format("{} A pile holds at most {} {}{}, and no move may add more.", text,
                     rules.pile_room, vocabulary.piece(declaration, true),
                     rules.kinds[0].owner ? "" : " of a side");
}

std::string region_sentence(const Region& region, const Vocabulary& vocabulary) {
  const auto where = [&](Player side) {
    const CellSet& cells = region.cells[index_of(side)];
    return cells.empty() ? "nowhere" : vocabulary.names(cells);
  };
  if ((region.cells[0] | region.cells[1]).empty())
    return fmt::format("This board has no {}.", spaced(region.name));
  const bool noun = region.cells[0].size() == 1 || region.name.ends_with('s');
  const std::string head =
      fmt::format("The {}{} {}", spaced(region.name), noun ? "" : " " + vocabulary.cell(true),
                  region.cells[0].size() == 1 ? "is" : "are");
  if (region.cells[0] == region.cells[1]) return fmt::format("{} {}.", head, where(Player::first));
  return fmt::format("{} {} for {}, and {} for {}.", head, where(Player::first),
                     vocabulary.side(Player::first), where(Player::second),
                     vocabulary.side(Player::second));
}

std::string endless_sentence(const Rules& rules) {
  std::vector<Expr> limits;
  for (const Stage& stage : rules.stages) {
    for (const Ending& ending : stage.endings) limits.push_back(ending.condition);
    for (const Effect* effect : stage.all_effects()) {
      if (effect->kind == Effect::Kind::reject) limits.push_back(effect->guard);
    }
  }
  bool counts = false;
  rules.expressions.walk(limits, [&](Expr e) {
    const Node& node = rules.expressions[e];
    counts = counts || node.op == Op::occurrences ||
             (node.op == Op::variable && node.sort == Sort::number);
  });
  return counts ? "No further rule limits the length of a game."
                : "No rule stops play that goes round in circles.";
}

std::string option_sentence(const Option& option) {
  const std::string value = option.kind == Option::Kind::number
                                ? number_words(*whole_number(option.chosen))
                            : option.kind == Option::Kind::word ? in_quotes(option.chosen)
                            : option.chosen == "true"           ? "on"
                                                                : "off";
  return fmt::format("The setting for {} is {}.", in_quotes(option.name), value);
}

}  // namespace abax
