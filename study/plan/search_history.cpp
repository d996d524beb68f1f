#include "abax/study/plan/search_history.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "abax/study/read/axes.hpp"

namespace abax::study {
namespace {

constexpr const char* text_name = "<search>";

Error damaged() { return Error("the stored course of the search is damaged"); }

}  // namespace

SearchPlan search_plan_of(const Entry& top, bool quick) {
  const Entry& search = top.get("search");
  search.allow({"candidates", "generations", "keep", "confirm", "games", "min_games", "resume"});
  if (const Entry* claims = top.find("claims"))
    claims->refuse("a search has no fixed cells to make claims about; give it [[criteria]]");
  const auto number = [&](const char* key, std::size_t fallback, std::size_t least,
                          std::size_t most) {
    return search.find(key) != nullptr ? search.get(key).whole(least, most) : fallback;
  };
  SearchPlan plan{number("candidates", 60, 1, most_variants), number("generations", 3, 0, 100),
                  number("keep", 3, 1, 100)};
  if (!quick) return plan;
  return {std::min<std::size_t>(plan.candidates, 12), std::min<std::size_t>(plan.generations, 1),
          std::min<std::size_t>(plan.keep, 2)};
}

Trail Trail::of(const StudySource& source) {
  Trail trail;
  if (!source.texts.contains(text_name)) return trail;
  try {
    const auto json = nlohmann::json::parse(source.texts.at(text_name));
    json.at("generations").get_to(trail.generations);
    json.at("chosen").get_to(trail.chosen);
  } catch (const nlohmann::json::exception&) {
    throw damaged();
  }
  return trail;
}

std::vector<Trail::Steps> Trail::points_in(std::size_t space,
                                           const std::vector<SearchPlan::Axis>& axes) const {
  const auto lies_on = [](std::size_t step, const SearchPlan::Axis& axis) {
    return step < axis.steps;
  };
  std::vector<Steps> points;
  for (const std::vector<Point>& generation : generations) {
    for (const auto& [its_space, steps] : generation) {
      if (its_space != space) continue;
      if (!std::ranges::equal(steps, axes, lies_on)) throw damaged();
      points.push_back(steps);
    }
  }
  return points;
}

void Trail::keep_in(StudySource& source) const {
  source.texts[text_name] = nlohmann::json{{"generations", generations}, {"chosen", chosen}}.dump();
}

}  // namespace abax::study
