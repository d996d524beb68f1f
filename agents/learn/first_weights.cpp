#include "abax/agents/learn/first_weights.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>

namespace abax::learn {

Prior::Prior(const Rules& rules, const Engine& engine, const Shape& shape)
    : rules_(rules), engine_(engine), shape_(shape) {
  const Patterns& patterns = shape.patterns;
  const Geometry& geometry = shape.geometry();
  std::int64_t least = largest_evaluation, most = 0;
  const auto one_of = [&](const Geometry::Feature& what, Cell cell) {
    Worth worth = worth_of(what, cell);
    for (const std::int64_t points : worth) {
      if (points != 0) least = std::min(least, std::abs(points));
      most = std::max(most, std::abs(points));
    }
    for (std::int64_t& points : worth) points *= parts;
    return worth;
  };
  if (geometry.has_plain_lead()) {
    std::int64_t pieces = 0;
    for (const Geometry::Feature& piece : geometry.pieces) {
      for (const Cell cell : piece.owner == Player::nobody ? CellSet() : rules.board.cells) {
        lead_ += worth_of(piece, cell)[index_of(piece.owner)];
        ++pieces;
      }
    }
    if (lead_ != 0) {
      least = most = std::max<std::int64_t>(1, std::abs(lead_) / pieces);
      lead_ = lead_ > 0 ? most : -most;
    }
    if (const std::int64_t step = add_worths_of_cells(); step > 0) least = std::min(least, step);
  }
  auto first_entry = patterns.first_entry.begin();
  for (const Geometry::Family& family : geometry.families) {
    for (const std::vector<Cell>& window : family.windows) {
      const bool alone = window.size() == 1 && !geometry.has_plain_lead() && geometry.piles.empty();
      for (int i = 0; alone && i < std::ssize(geometry.pieces); ++i)
        worths_.emplace_back(*first_entry + i + 1, one_of(geometry.pieces[i], window[0]));
      ++first_entry;
    }
  }
  for (const Geometry::Feature& counter : geometry.counters) {
    const Worth one = one_of(counter, counter.cell);
    for (int count = 1; count <= Patterns::largest_count; ++count) {
      Worth& worth = worths_.emplace_back(*first_entry + patterns.reading_of(count), one).second;
      for (std::int64_t& points : worth) points *= count;
    }
    ++first_entry;
  }
  // The least piece is worth a quarter of a unit, and the greatest at most two and a half. On a
  // track or in piles, a point is worth 1/64, and one of anything at most a unit.
  points_in_ten_units_ = geometry.lead_counts && most > 0 ? std::max(40 * least, 4 * most)
                                                          : 10 * std::max<std::int64_t>(64, most);
  const auto teams = static_cast<double>(geometry.teams.count());
  if (teams > 2) level_ = static_cast<int>(score_for(2 / teams - 1));
}

// Where like pieces are worth more on some cells than on others, the lead gives only their mean.
// The rest is shared among the first windows that have weights of their own.
std::int64_t Prior::add_worths_of_cells() {
  const Geometry& geometry = shape_.geometry();
  const std::size_t contents = geometry.pieces.size() + 1;
  std::vector<std::vector<Worth>> extra(contents, std::vector<Worth>(geometry.cells));
  std::int64_t step = 0;
  for (std::size_t piece = 1; piece < contents; ++piece) {
    Worth sum{};
    for (const Cell cell : rules_.board.cells) {
      const Worth& own = extra[piece][index_of(cell)] = worth_of(geometry.pieces[piece - 1], cell);
      std::ranges::transform(sum, own, sum.begin(), std::plus());
    }
    for (const Cell cell : rules_.board.cells) {
      for (std::size_t team = 0; team < sum.size(); ++team) {
        const std::int64_t more =
            std::abs(extra[piece][index_of(cell)][team] -= sum[team] / rules_.board.cells.size());
        if (more != 0) step = step == 0 ? more : std::min(step, more);
      }
    }
  }
  if (step == 0) return 0;
  auto first_entry = shape_.patterns.first_entry.begin();
  for (const Geometry::Family& family : geometry.families) {
    if (!family.local) {
      first_entry += std::ssize(family.windows);
      continue;
    }
    std::map<Cell, int> sharers;
    for (const std::vector<Cell>& window : family.windows) {
      for (const Cell cell : window) ++sharers[cell];
    }
    for (const std::vector<Cell>& window : family.windows) {
      for (int entry = first_entry[0]; entry < first_entry[1]; ++entry) {
        Worth& worth = worths_.emplace_back(entry, Worth{}).second;
        std::size_t rest = entry - first_entry[0];
        for (const Cell cell : window) {
          for (std::size_t team = 0; team < worth.size() && cell < Cell::none; ++team)
            worth[team] += extra[rest % contents][index_of(cell)][team] * parts / sharers[cell];
          rest /= contents;
        }
      }
      ++first_entry;
    }
    break;
  }
  return step;
}

// A team has the mean of its players' points.
std::int64_t Prior::points(const State& state, std::size_t team) const {
  std::int64_t sum = 0, members = 0;
  for (const Player side : rules_.seats()) {
    if (shape_.geometry().teams.number_of(side) != team) continue;
    sum += engine_.evaluate_for(state, Evaluation::material, side);
    ++members;
  }
  return sum / members;
}

// What one of something adds on an empty board. Where the lead is one number, each side has a piece
// there already, since a first piece may be worth the whole board.
Prior::Worth Prior::worth_of(const Geometry::Feature& what, Cell cell) const {
  Position position = rules_.blank_position();
  position.turn.stage = position.turn.phase = rules_.main_phase();
  if (what.plane.is_piece && shape_.geometry().has_plain_lead()) {
    CellSet free = rules_.board.cells - CellSet(cell);
    for (const Geometry::Feature& piece : shape_.geometry().pieces) {
      for (const Cell other : free.first())
        position.pieces[index_of(other)] = rules_.added({}, piece.plane.source, piece.owner);
      free -= free.first();
    }
  }
  const State empty = engine_.load(position);
  const std::size_t source = what.plane.source;
  if (what.plane.is_piece) {
    position.pieces[index_of(cell)] = rules_.added({}, source, what.owner);
  } else if (!what.plane.holds_cells && rules_.variables[source].high > 0) {
    position.variables[source][what.plane.seat()].number = 1;
  }
  const State more = engine_.load(position);
  Worth worth{};
  for (std::size_t team = 0; team < shape_.geometry().teams.count(); ++team)
    worth[team] = points(more, team) - points(empty, team);
  return worth;
}

int Prior::scaled(std::int64_t points, std::int64_t divisor) const {
  constexpr std::int64_t largest = 15 * score_unit;
  return static_cast<int>(
      std::clamp(points * 10 * score_unit / (points_in_ten_units_ * divisor), -largest, largest));
}

int Prior::score(const State& state, std::size_t team) const {
  return level_ + scaled(points(state, team));
}

Weights Prior::first_weights(Random& random) const {
  const Geometry& geometry = shape_.geometry();
  Weights weights = shape_.zeros();
  for (const auto& [entry, worth] : worths_) {
    for (std::size_t team = 0; team < geometry.teams.count(); ++team) {
      const bool duel = geometry.teams.is_duel();
      weights.patterns[shape_.patterns.weights_of[entry][duel ? team : 0][1]][duel ? 0 : team] =
          static_cast<std::int16_t>(scaled(worth[team], parts));
    }
  }
  weights.patterns[Patterns::no_weight] = {};

  // Up to so many hundredths, either way.
  const auto any = [&](int hundredths, int bits) {
    const int size = (hundredths << bits) / 100;
    return static_cast<std::int16_t>(static_cast<int>(random.below(2 * size + 1)) - size);
  };
  const auto fill_in_pairs = [&](std::int16_t* first, int count, int sign, int size, int bits) {
    for (int i = 0; i < count; i += 2) {
      first[i] = any(size, bits);
      first[i + 1] = static_cast<std::int16_t>(sign * first[i]);
    }
  };
  for (Units& row : weights.inputs) fill_in_pairs(row.data(), cell_units, 1, 8, unit_bits);
  for (auto& row : weights.head.mix) fill_in_pairs(row.data(), hidden_units, 1, 50, mix_bits);
  Head::Stage stage{};
  stage.lead[0] = static_cast<std::int16_t>(scaled(lead_));
  fill_in_pairs(stage.hidden_bias.data(), hidden_units, 1, 20, unit_bits);
  weights.head.by_stage.fill(stage);
  for (std::size_t output = 0; output < shape_.outputs_in_a_stage(); ++output) {
    Terms terms{};
    fill_in_pairs(terms.data(), cell_units, -1, 5, output_bits);
    fill_in_pairs(&terms[Terms::first_hidden], hidden_units, -1, 30, output_bits);
    terms[Terms::first_lane + output % geometry.outputs()] = 1 << output_bits;
    terms[Terms::constant] = static_cast<std::int16_t>(level_ * (1 << (output_bits - unit_bits)));
    for (int i = 0; i < stages; ++i) weights.outputs[shape_.first_output(i, 0) + output] = terms;
  }
  return weights;
}

}  // namespace abax::learn
