#include "abax/explain/prose/vocabulary.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "abax/base/text.hpp"
#include "abax/explain/prose/english.hpp"
#include "abax/grammar/load/declarations.hpp"

namespace abax {

using namespace inflection;

Vocabulary::Vocabulary(const Rules& rules) : rules_(rules) {
  for (const Syntax* kind : rules.description->pieces) {
    singulars_[piece(*kind, true)] = piece(*kind, false);
  }
}

std::string Vocabulary::side(Player player) const {
  if (player == Player::nobody) return "nobody";
  const std::string name = spaced(rules_.sides[index_of(player)]);
  if (name == "first" || name == "second") return fmt::format("the {} player", name);
  return name.ends_with('s') ? fmt::format("the {}{}", name, plural_mark) : capitalised(name);
}

std::string Vocabulary::piece(const Syntax& declaration, bool plural) const {
  const auto names = declaration.all(Tag::name);
  const std::string name = spaced((plural ? names.back() : names.front())->text);
  return plural && names.size() == 1 ? plural_of(name) : name;
}

const Syntax& Vocabulary::declaration_of(std::size_t kind) const {
  return **std::ranges::find(rules_.description->pieces, rules_.kinds[kind].name,
                             [](const Syntax* piece) { return (*piece)[0].text; });
}

bool Vocabulary::is_unique(const Syntax& declaration) const {
  const std::size_t kind =
      std::ranges::find(rules_.kinds, declaration[0].text, &PieceKind::name) - rules_.kinds.begin();
  const auto places = [&](const MoveRule& rule) {
    return rule.kind == MoveKind::place && rule.piece == kind;
  };
  const auto makes = [&](const Effect* effect) {
    return (effect->kind == Effect::Kind::put || effect->kind == Effect::Kind::transform) &&
           effect->target == kind;
  };
  return rules_.pile_room == 0 &&
         std::ranges::count(rules_.start.pieces, kind, &Piece::kind) == 1 &&
         std::ranges::none_of(rules_.stages, [&](const Stage& stage) {
           return std::ranges::any_of(stage.moves, places) ||
                  std::ranges::any_of(stage.all_effects(), makes);
         });
}

std::string Vocabulary::cell(bool plural) const {
  const Board& board = rules_.board;
  const bool sown =
      rules_.pile_room > 0 && !rules_.kinds.empty() && rules_.kinds[0].owner == Player::nobody;
  const std::string noun = sown                                                    ? "pit"
                           : board.crossings || board.shape == Board::Shape::lines ? "point"
                           : board.shape == Board::Shape::hexes                    ? "cell"
                                                                                   : "square";
  return plural ? noun + "s" : noun;
}

std::string Vocabulary::name(Cell cell) const { return spaced(rules_.board.name_of(cell)); }

std::string Vocabulary::names(const CellSet& cells, std::string_view last) const {
  const Board& board = rules_.board;
  std::vector<std::string> runs;
  CellSet left = cells;
  for (const Cell cell : cells) {
    if (!left.contains(cell)) continue;
    Cell end = cell;
    for (const auto& [files, ranks] : {std::pair(1, 0), {0, 1}}) {
      CellSet run;
      for (Cell next = cell; next != Cell::none && left.contains(next);
           next = board.at(board.file_of(next) + files, board.rank_of(next) + ranks)) {
        run.insert(end = next);
      }
      if (run.size() >= 3 && board.shape != Board::Shape::lines) {
        left -= run;
        break;
      }
      end = cell;
    }
    runs.push_back(end == cell ? name(cell) : fmt::format("{} to {}", name(cell), name(end)));
  }
  const bool numbered = !runs.empty() && runs[0][0] >= '0' && runs[0][0] <= '9';
  if (numbered)
    std::ranges::sort(runs, {}, [](const std::string& run) { return std::pair(run.size(), run); });
  return (numbered ? cell(runs.size() > 1 && last == "and") + " " : "") + listed(runs, last);
}

std::string Vocabulary::route(const std::vector<Cell>& cells) const {
  const Board& board = rules_.board;
  const bool ring = cells.size() > 2 && cells.front() == cells.back();
  const std::size_t count = cells.size() - (ring ? 1 : 0);
  const auto stride = [&](std::size_t i) {
    return std::pair(board.file_of(cells[i + 1]) - board.file_of(cells[i]),
                     board.rank_of(cells[i + 1]) - board.rank_of(cells[i]));
  };
  // A stretch goes straight on a grid, and by rising numbers on a drawn board.
  const auto runs_on = [&](std::size_t first, std::size_t last) {
    if (board.shape == Board::Shape::lines) {
      const auto number = whole_number(board.name_of(cells[last]));
      return number && board.name_of(cells[last + 1]) == std::to_string(*number + 1);
    }
    const auto [files, ranks] = stride(last);
    return stride(last) == stride(first) && std::max(std::abs(files), std::abs(ranks)) == 1;
  };
  std::vector<std::string> stretches;
  for (std::size_t first = 0, last = 0; first < count; first = ++last) {
    while (last + 1 < count && runs_on(first, last)) ++last;
    if (last < first + 2) last = first;
    stretches.push_back(last == first
                            ? name(cells[first])
                            : fmt::format("{} to {}", name(cells[first]), name(cells[last])));
  }
  return fmt::format("{}{}", fmt::join(stretches, ", then "),
                     ring ? fmt::format(", and round again from {}", name(cells[0])) : "");
}

std::string Vocabulary::finished(const std::string& text) const {
  return inflection::finished(text, singulars_);
}

std::string number_words(std::int64_t number) {
  if (number < 0) return fmt::format("minus {}", -number);
  return number == 1 ? std::string{'1', one_mark} : std::to_string(number);
}

}  // namespace abax
