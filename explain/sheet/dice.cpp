// Tracks, and throws with their odds.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "abax/explain/sheet/writer.hpp"
#include "abax/grammar/rules/tracks.hpp"

namespace abax::sheet {
namespace {

std::string faces_of(const Throw& one) { return fmt::to_string(fmt::join(one.move.shown(), "-")); }

std::string odds_of(Throws throws) {
  constexpr std::size_t most_listed = 12;
  std::map<std::uint32_t, std::vector<std::string>> by_weight;
  for (const Throw& one : throws) by_weight[one.weight].push_back(faces_of(one));
  if (by_weight.size() == 1) return "Every throw is equally likely.";
  std::vector<std::string> parts;
  for (const auto& [weight, faces] : by_weight) {
    const std::string which = throws.size() <= most_listed || faces.size() <= 3
                                  ? listed(faces, "and")
                                  : fmt::format("{} throws such as {}", faces.size(), faces[0]);
    parts.push_back(fmt::format("{} in {}{}", which, weight, faces.size() > 1 ? " each" : ""));
  }
  return fmt::format("Of {} equally likely falls, the throws come up as follows: {}.",
                     falls_of(throws), fmt::join(parts, "; "));
}

}  // namespace

void write_tracks(Draft& draft) {
  const std::vector<Track> tracks = tracks_of(draft.rules);
  for (const Track& track : tracks) {
    const bool shared = track.side == Player::nobody;
    draft.paragraph(fmt::format(
        "{} a {} of {} {}: {}.",
        shared ? "Both sides follow" : "For " + draft.prose.side(track.side) + " there is",
        track.is_ring() ? "circular track" : "track", track.cells.size() - track.is_ring(),
        draft.prose.cell(true), draft.prose.route(track.cells)));
  }
}

void write_throw(Draft& draft, const Stage& phase) {
  if (phase.throws.empty()) return;
  draft.paragraph("A player who has no die left to play begins with a throw:");
  draft.rule(phase.throw_clause, 1, odds_of(phase.throws));
}

}  // namespace abax::sheet
