#include "abax/study/read/axes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "abax/engine/random.hpp"

namespace abax::study {
namespace {

// The value in its one spelling.
std::string checked_value(const Entry& value, std::vector<Option> options) {
  const auto option = std::ranges::find(options, value.key, &Option::name);
  const Settings setting{{value.key, value.scalar()}};
  try {
    choose(options, setting, {});
  } catch (const Error& fault) {
    throw Error(option == options.end() ? value.key_at : value.at, fault.cause());
  }
  return option->chosen;
}

// "12x8/24" for a width, a height and one more.
Axis::Step joint_step(const Entry& table, const std::vector<Option>& options) {
  Axis::Step step{.quick = table.truth_or("quick", true)};
  for (const Entry& item : table.table()) {
    if (item.key == "quick" || item.key == "label") continue;
    const bool is_height =
        item.key == "height" && step.options.size() == 1 && step.options.contains("width");
    if (!step.value.empty()) step.value += is_height ? 'x' : '/';
    step.value += step.options[item.key] = checked_value(item, options);
  }
  step.value = table.text_or("label", step.value.empty() ? "default" : step.value);
  return step;
}

// `{ from = 5, to = 9 }`
Axis range_axis(const Entry& entry, const std::vector<Option>& options) {
  constexpr std::uint64_t largest = 1'000'000;
  entry.allow({"from", "to", "by"});
  const std::uint64_t from = entry.get("from").whole(0, largest);
  const std::uint64_t to = entry.get("to").whole(from, largest);
  const std::uint64_t by = entry.whole_or("by", 1, 1, largest);
  if ((to - from) / by >= most_variants)
    entry.refuse(fmt::format("a range has at most {} values; give a step `by`", most_variants));
  Axis axis{entry.key, false, {}, {entry.key}, true};
  Entry value{Entry::Kind::whole, entry.key, entry.key_at, entry.at, {}, {}};
  for (std::uint64_t number = from; number <= to; number += by) {
    value.spelling = std::to_string(number);
    axis.steps.push_back({checked_value(value, options), {{entry.key, value.spelling}}});
  }
  return axis;
}

Axis axis_of(const Entry& entry, const std::vector<Option>& options) {
  if (entry.find("from") != nullptr || entry.find("to") != nullptr)
    return range_axis(entry, options);
  const std::vector<const Entry*> values = entry.each();
  if (values.empty())
    entry.refuse(fmt::format("`{}` needs at least one value", printable(entry.key)));
  Axis axis{entry.key, values[0]->kind == Entry::Kind::table, {}};
  const bool taken = std::ranges::count(options, axis.name, &Option::name) != 0 ||
                     axis.name == "game" || axis.name == "rules" || axis.name == "agent";
  if (axis.joint && taken) {
    throw Error(
        entry.key_at,
        fmt::format("`{}` already means something: give this axis of several options another name",
                    axis.name));
  }
  std::set<std::string> listed_values;
  for (const Entry* value : values) {
    Axis::Step step;
    if (axis.joint) {
      step = joint_step(*value, options);
    } else {
      step.value = step.options[axis.name] = checked_value(*value, options);
    }
    if (!listed_values.insert(step.value).second) {
      value->refuse(fmt::format("`{}` is listed twice", printable(step.value)));
    }
    for (const auto& [option, chosen] : step.options) axis.options.insert(option);
    axis.steps.push_back(std::move(step));
  }
  return axis;
}

void add_sweep(Grid& grid, const std::vector<Option>& options, const std::set<std::string>& set) {
  std::vector<std::string> swept, unlisted;
  for (const Option& option : options) {
    if (set.contains(option.name) || option.evidence().strength == "attested") continue;
    (option.any_in_range ? unlisted : swept).push_back(option.name);
    if (option.any_in_range) continue;
    Axis& axis = grid.axes.emplace_back(Axis{option.name, false, {}, {option.name}});
    for (const auto& value : option.values)
      axis.steps.push_back({value.text, {{option.name, value.text}}});
  }
  grid.lenient = true;
  grid.remarks.push_back(swept.empty() ? "no option was left to sweep"
                                       : "the sweep varied " + listed(swept, "and"));
  if (!unlisted.empty()) {
    grid.remarks.push_back(
        fmt::format("{} had no list of values and kept the default", listed(unlisted, "and")));
  }
}

void add_every_point(Grid& grid) {
  grid.points = {{}};
  for (const Axis& axis : grid.axes) {
    std::vector<std::vector<std::size_t>> longer;
    for (const auto& point : grid.points) {
      for (std::size_t step = 0; step < axis.steps.size(); ++step) {
        longer.emplace_back(point).push_back(step);
      }
    }
    grid.points = std::move(longer);
  }
}

// Without replacement. A larger sample from the same seed holds the smaller.
void add_sample(Grid& grid, std::size_t size, std::uint64_t seed) {
  Random random(seed);
  std::set<std::vector<std::size_t>> drawn;
  while (drawn.size() < size) {
    std::vector<std::size_t> point(grid.axes.size());
    for (std::size_t i = 0; i < point.size(); ++i)
      point[i] = random.below(grid.axes[i].steps.size());
    if (drawn.insert(point).second) grid.points.push_back(std::move(point));
  }
}

// On each axis, the step with the best evidence, and among equals the game's own default.
std::vector<std::size_t> best_attested(const Grid& grid, const std::vector<Option>& options) {
  const auto merit = [&](const Axis::Step& step) {
    std::pair<int, int> sum;
    for (const auto& [name, value] : step.options) {
      const Option& option = *std::ranges::find(options, name, &Option::name);
      const Option::Value* known = option.find(value);
      sum.first += known != nullptr ? known->evidence.rank() : 0;
      sum.second += value == option.values[0].text ? 1 : 0;
    }
    return sum;
  };
  std::vector<std::size_t> point;
  point.reserve(grid.axes.size());
  for (const Axis& axis : grid.axes)
    point.push_back(std::ranges::max_element(axis.steps, {}, merit) - axis.steps.begin());
  return point;
}

}  // namespace

Grid grid_of(const Entry& rules, const std::vector<Option>& options, std::uint64_t seed,
             std::size_t candidates) {
  Grid grid;
  std::set<std::string> set;
  if (const Entry* given = rules.find("options")) {
    for (const Entry& entry : given->table()) {
      const Axis& axis = grid.axes.emplace_back(axis_of(entry, options));
      grid.lenient = grid.lenient || axis.is_range;
      for (const std::string& name : axis.options) {
        if (!set.insert(name).second)
          throw Error(entry.key_at, fmt::format("two axes set the option `{}`", name));
      }
    }
  }
  if (const Entry* sweep = rules.find("sweep")) {
    sweep->one_of({"unattested"});
    add_sweep(grid, options, set);
  }
  double size = 1;
  for (const Axis& axis : grid.axes) size *= static_cast<double>(axis.steps.size());
  const std::size_t sample = rules.whole_or("sample", 0, 1, most_variants);
  if (candidates > 0) {
    // Many combinations may be refused, as where the pieces do not fit the board.
    add_sample(grid,
               static_cast<std::size_t>(std::min(size, 20.0 * static_cast<double>(candidates))),
               seed);
    const std::vector<std::size_t> first = best_attested(grid, options);
    std::erase(grid.points, first);
    grid.points.insert(grid.points.begin(), first);
    grid.lenient = true;
    grid.remarks.push_back(fmt::format("the search had {:.0f} combinations to choose from", size));
  } else if (sample > 0 && static_cast<double>(sample) < size) {
    add_sample(grid, sample, seed);
    std::ranges::sort(grid.points);
    grid.remarks.push_back(
        fmt::format("{} of {:.0f} combinations were drawn at random", grid.points.size(), size));
  } else if (size > most_variants) {
    rules.refuse(fmt::format(
        "these options make {:.0f} variants, and the limit is {}; draw some with `sample = 500`, "
        "or add a [search]",
        size, most_variants));
  } else {
    add_every_point(grid);
  }
  return grid;
}

}  // namespace abax::study
