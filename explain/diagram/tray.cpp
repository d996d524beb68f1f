#include "abax/explain/diagram/tray.hpp"

#include <algorithm>

#include "abax/explain/prose/names.hpp"
#include "abax/grammar/rules/tracks.hpp"

namespace abax {

std::vector<SideCount> side_counts(const Rules& rules, const Position& position) {
  std::vector<SideCount> counts;
  if (!rules.has_dice() && rules.pile_room == 0) return counts;
  for (std::size_t i = 0; i < rules.variables.size(); ++i) {
    const Variable& variable = rules.variables[i];
    if (!variable.each_side || variable.holds_cells()) continue;
    const std::array values{position.variables[i][0].number, position.variables[i][1].number};
    const bool is_store = variable.name == "hand" || variable.name == "bar";
    const bool worth_a_zero = !is_store && variable.kind == Variable::Kind::number;
    if (values[0] == 0 && values[1] == 0 && !worth_a_zero) continue;
    counts.push_back({variable.name,
                      !is_store                 ? spaced(variable.name)
                      : variable.name == "hand" ? "in hand"
                                                : "on the bar",
                      values});
  }
  return counts;
}

std::vector<Stride> strides_of(const Rules& rules) {
  std::vector<Stride> strides;
  for (const Track& track : tracks_of(rules)) {
    for (std::size_t i = 1; i < track.cells.size(); ++i) {
      const Stride stride{track.cells[i - 1], track.cells[i], track.side};
      const auto twin = std::ranges::find_if(strides, [&](const Stride& known) {
        return known.from == stride.from && known.to == stride.to;
      });
      if (twin == strides.end()) {
        strides.push_back(stride);
      } else if (twin->side != stride.side) {
        twin->side = Player::nobody;
      }
    }
  }
  return strides;
}

}  // namespace abax
