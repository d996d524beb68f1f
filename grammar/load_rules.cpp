#include "abax/grammar/rules/rules.hpp"

#include <algorithm>

#include "abax/base/text.hpp"
#include "abax/grammar/load/catalogue.hpp"
#include "abax/grammar/load/description.hpp"
#include "abax/grammar/load/evaluation_name.hpp"

namespace abax {

Position Rules::blank_position() const {
  Position position;
  position.pieces.resize(board.size());
  position.variables.resize(variables.size());
  return position;
}

std::uint8_t Rules::main_phase() const {
  std::uint8_t phase = 0;
  while (phase + 1U < phases && stages[phase].name != "play") ++phase;
  return phase;
}

Piece Rules::piece(std::size_t kind, Player side) const {
  return {static_cast<std::uint8_t>(kind), kinds[kind].owner.value_or(side)};
}

Piece Rules::added(Piece there, std::size_t kind, Player side, std::int64_t count) const {
  const Piece one = piece(kind, side);
  if (pile_room == 0) return one;
  const auto total = std::clamp<std::int64_t>(there.count_of(one.owner) + count, 0, pile_room);
  return there.with(one, static_cast<int>(total));
}

std::vector<const Effect*> Stage::all_effects() const {
  std::vector<const Effect*> all;
  const auto add = [&](const std::vector<Effect>& effects) {
    for (const Effect& effect : effects) all.push_back(&effect);
  };
  add(before);
  for (const MoveRule& rule : moves) add(rule.effects);
  add(after);
  return all;
}

std::set<std::size_t> Rules::followups_of(std::size_t phase) const {
  std::set<std::size_t> found;
  for (std::vector<std::size_t> pending{phase}; !pending.empty();) {
    const Stage& stage = stages[pending.back()];
    pending.pop_back();
    for (const Effect* effect : stage.all_effects()) {
      if (effect->kind == Effect::Kind::proceed && found.insert(effect->target).second) {
        pending.push_back(effect->target);
      }
    }
  }
  return found;
}

bool Rules::offers(MoveKind kind) const {
  return std::ranges::any_of(stages, [kind](const Stage& stage) {
    return std::ranges::count(stage.moves, kind, &MoveRule::kind) != 0;
  });
}

bool Rules::captures_are_final() const {
  const auto restores = [](const Effect* effect) {
    return effect->kind == Effect::Kind::put || effect->kind == Effect::Kind::convert;
  };
  return repetition && repetition->layout && !offers(MoveKind::place) &&
         std::ranges::none_of(stages, [&](const Stage& stage) {
           return std::ranges::any_of(stage.all_effects(), restores);
         });
}

Rules load_rules(const std::string& game, const Settings& settings,
                 const std::vector<std::string>& evaluations) {
  const std::vector<std::string> files = files_of(evaluations);
  return build_rules(describe(read_source(find_game(game)), Paths::followed, files), settings,
                     evaluations);
}

}  // namespace abax
