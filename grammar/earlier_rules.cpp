#include "abax/grammar/earlier_rules.hpp"

#include "abax/grammar/load/declarations.hpp"
#include "abax/grammar/rules_digest.hpp"

namespace abax {
namespace {

// All but the corrections that are in force.
Settings settled_options(const Rules& rules) {
  Settings settings;
  for (const Option& option : rules.options) {
    if (option.earlier.empty() || option.chosen == option.earlier)
      settings[option.name] = option.chosen;
  }
  return settings;
}

}  // namespace

std::optional<Settings> settings_with_digest(const std::shared_ptr<const Description>& game,
                                             const Settings& settings, const std::string& digest) {
  constexpr std::size_t most_tried = 16;
  std::vector<Settings> tries{settings};
  for (const auto& earlier : uncorrected(game->options, settings)) {
    if (settings.contains(earlier.first) || tries.size() == most_tried) continue;
    for (std::size_t i = 0, known = tries.size(); i < known; ++i)
      tries.emplace_back(Settings(tries[i])).insert(earlier);
  }
  for (const Settings& tried : tries) {
    try {
      if (rules_digest(build_rules(game, tried)) == digest) return tried;
    } catch (const Error&) {
      continue;  // the game refuses these options together
    }
  }
  return std::nullopt;
}

bool is_digest_of(const Rules& rules, const std::string& digest) {
  const Settings settled = settled_options(rules);
  return rules_digest(rules) == digest ||
         (settled.size() < rules.options.size() &&
          settings_with_digest(rules.description, settled, digest));
}

std::optional<Rules> earlier_rules(const Rules& rules) {
  const Settings settled = settled_options(rules);
  if (settled.size() == rules.options.size()) return std::nullopt;
  try {
    return build_rules(rules.description, uncorrected(rules.options, settled));
  } catch (const Error&) {
    return std::nullopt;  // these options came with the correction
  }
}

}  // namespace abax
