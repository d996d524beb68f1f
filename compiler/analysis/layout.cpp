#include "abax/compiler/analysis/layout.hpp"

#include <algorithm>
#include <bit>

#include "abax/grammar/rules/planes.hpp"

namespace abax::compiler {
namespace {

bool is_limit(const Expressions& core, Expr counter, Expr constant) {
  return core[counter].op == Op::variable && core.is_constant(constant) &&
         core[constant].value >= StateLayout::lowest_limit;
}

std::vector<std::int64_t> limits_of(const Rules& rules) {
  const Expressions& core = rules.expressions;
  std::vector<Expr> tests;
  for (std::size_t phase = 0; phase < rules.phases; ++phase) {
    tests.push_back(rules.stages[phase].until);
    for (const Ending& ending : rules.stages[phase].endings) tests.push_back(ending.condition);
  }
  std::vector<std::int64_t> limits;
  core.walk(tests, [&](Expr e) {
    const Node& node = core[e];
    if (node.op != Op::less && node.op != Op::equal) return;
    for (const auto& [counter, constant] : {std::pair(node.a, node.b), {node.b, node.a}}) {
      const std::int64_t value = core[constant].value;
      if (is_limit(core, counter, constant) && std::ranges::count(limits, value) == 0) {
        limits.push_back(value);
      }
    }
  });
  return limits;
}

}  // namespace

BoardLayout::BoardLayout(const Board& board) : width_(board.width) {
  // A power of two makes finding a cell's file a single mask.
  const int roomy = static_cast<int>(std::bit_ceil(static_cast<unsigned>(width_ + 1)));
  for (const int stride : {roomy, width_ + 1, width_}) {
    const int rows = (64 - width_) / stride + 1;
    const int words = (board.height + rows - 1) / rows;
    if (words_ != 0 && static_cast<std::size_t>(words) >= words_) continue;
    stride_ = stride;
    words_ = words;
    rows_per_word_ = (board.height + words - 1) / words;
  }
}

int BoardLayout::bit_of(Cell cell) const {
  const int index = static_cast<int>(index_of(cell));
  return index / width_ % rows_per_word_ * stride_ + index % width_;
}

int BoardLayout::distance(Cell from, Cell to) const {
  const int words = static_cast<int>(word_of(to)) - static_cast<int>(word_of(from));
  return words * word_span() + bit_of(to) - bit_of(from);
}

std::optional<int> BoardLayout::uniform_distance(const Direction& direction) const {
  std::optional<int> found;
  for (std::size_t i = 0; i < direction.size(); ++i) {
    if (direction[i] == Cell::none) continue;
    const int step = distance(cell_at(i), direction[i]);
    if (found.value_or(step) != step) return std::nullopt;
    found = step;
  }
  return found;
}

std::vector<std::uint64_t> BoardLayout::packed(const CellSet& cells) const {
  std::vector<std::uint64_t> words(words_);
  for (const Cell cell : cells) words[word_of(cell)] |= std::uint64_t{1} << bit_of(cell);
  return words;
}

StateLayout::StateLayout(const Rules& rules)
    : rules_(rules), board_(rules.board), words_(rules.repetition ? 2 : 1) {
  const auto add = [this](Slot slot) {
    slot.first_word = words_;
    words_ += words_of(slot);
    slots_.push_back(slot);
  };
  const std::vector<Plane> planes = planes_of(rules);
  planes_ = std::ranges::count(planes, true, &Plane::is_piece);
  for (int digit = -1; digit < rules.pile_digits(); ++digit) {
    for (Plane plane : std::span(planes).first(planes_)) {
      plane.digit = digit;
      add({plane});
    }
  }
  for (const Plane& plane : std::span(planes).subspan(planes_)) add({plane});
  const std::size_t no_variable = rules.variables.size();
  for (const std::int64_t limit : limits_of(rules)) {
    add({{.source = no_variable, .holds_cells = false}, 0, limit});
  }
  if (rules.has_dice()) add({{.source = no_variable, .holds_cells = false, .is_die = true}});
}

int StateLayout::field_of(int face) const {
  return dice_field *
         static_cast<int>(std::ranges::find(rules_.faces, face) - rules_.faces.begin() + 1);
}

std::uint64_t StateLayout::packed(const Dice& dice) const {
  if (dice.empty()) return 0;
  if (!rules_.dice_differ) return dice.size() | std::uint64_t{dice[0]} << dice_field;
  std::uint64_t word = dice.size();
  for (const int face : dice) word += std::uint64_t{1} << field_of(face);
  return word;
}

Dice StateLayout::dice_in(std::uint64_t word) const {
  constexpr std::uint64_t field = 1 << dice_field;
  Dice dice;
  if (!rules_.dice_differ) {
    dice.assign(word % field, static_cast<std::uint8_t>(word / field));
    return dice;
  }
  for (const std::uint8_t face : rules_.faces)
    dice.insert(dice.end(), (word >> field_of(face)) % field, face);
  return dice;
}

const Slot& StateLayout::slot_of(const Plane& plane, bool of_mover) const {
  const std::size_t whole = slot_of(plane.is_piece, plane.source, of_mover);
  return slots_[plane.digit < 0 ? whole : digit_slot(whole, plane.digit)];
}

std::optional<std::size_t> StateLayout::limit_slot(Expr counter, Expr constant) const {
  if (!is_limit(rules_.expressions, counter, constant)) return std::nullopt;
  const auto slot = std::ranges::find(slots_, rules_.expressions[constant].value, &Slot::limit);
  return slot != slots_.end() ? std::optional<std::size_t>(slot - slots_.begin()) : std::nullopt;
}

std::size_t StateLayout::slot_of(bool is_piece, std::size_t source, bool of_mover) const {
  const auto first = std::ranges::find_if(
      slots_, [&](const Slot& slot) { return slot.is_piece == is_piece && slot.source == source; });
  const std::size_t index = first - slots_.begin();
  return of_mover ? index : partner(index);
}

std::size_t StateLayout::partner(std::size_t slot) const {
  switch (slots_[slot].view) {
    case Slot::View::mover: return slot + 1;
    case Slot::View::opponent: return slot - 1;
    default: return slot;
  }
}

Player StateLayout::owner(const Slot& slot, Player mover) const {
  if (slot.view != Slot::View::shared) return slot.view == Slot::View::mover ? mover : other(mover);
  return slot.is_piece ? rules_.piece(slot.source, mover).owner : Player::first;
}

std::vector<std::uint64_t> StateLayout::packed(const Position& position) const {
  std::vector<std::uint64_t> words(words_);
  words[turn_word] = position.turn.packed();
  for (const Slot& slot : slots_) {
    if (slot.limit || slot.is_die) {
      words[slot.first_word] = slot.limit ? *slot.limit : packed(position.dice);
      continue;
    }
    const Player side = owner(slot, position.turn.mover);
    Stored stored = slot.is_piece ? Stored{} : position.variables[slot.source][index_of(side)];
    for (const Cell cell : rules_.board.cells) {
      const Piece piece = position.pieces[index_of(cell)];
      const int count = slot.is_piece && piece.kind == slot.source ? piece.count_of(side) : 0;
      if ((slot.digit < 0 ? count : count >> slot.digit & 1) != 0) stored.cells.insert(cell);
    }
    if (slot.holds_cells) {
      std::ranges::copy(board_.packed(stored.cells), &words[slot.first_word]);
    } else {
      words[slot.first_word] = static_cast<std::uint64_t>(stored.number);
    }
  }
  return words;
}

Position StateLayout::unpacked(const std::vector<std::uint64_t>& words) const {
  Position position = rules_.blank_position();
  position.turn = Turn::unpacked(words[turn_word]);
  for (const Slot& slot : slots_) {
    if (slot.is_die) position.dice = dice_in(words[slot.first_word]);
    if (slot.limit || slot.is_die || (slot.is_piece && rules_.pile_room > 0 && slot.digit < 0))
      continue;
    const Player side = owner(slot, position.turn.mover);
    if (!slot.holds_cells) {
      position.variables[slot.source][index_of(side)].number =
          static_cast<std::int64_t>(words[slot.first_word]);
      continue;
    }
    for (const Cell cell : rules_.board.cells) {
      if ((words[slot.first_word + board_.word_of(cell)] >> board_.bit_of(cell) & 1) == 0) continue;
      if (slot.is_piece) {
        Piece& piece = position.pieces[index_of(cell)];
        piece = rules_.added(piece, slot.source, side, 1 << std::max(slot.digit, 0));
      } else {
        position.variables[slot.source][index_of(side)].cells.insert(cell);
      }
    }
  }
  return position;
}

}  // namespace abax::compiler
