#include "abax/study/read/players.hpp"

#include <algorithm>

#include "abax/base/text.hpp"

namespace abax::study {
namespace {

constexpr std::uint64_t most_games = 10'000'000'000, most_detailed = 1'000'000;

const Entry* setting(const std::vector<const Entry*>& tables, const char* key) {
  for (const Entry* table : tables) {
    if (const Entry* found = table->find(key)) return found;
  }
  return nullptr;
}

}  // namespace

Seater::Seater(const Study& study, const Entry& top, OutsideCommands commands)
    : study_(study), top_(top), commands_(commands) {
  if (const Entry* names = top.find("names")) {
    for (const Entry& name : names->table()) {
      if (name.kind != Entry::Kind::table) {
        names_[name.key] = checked_agent(name);
        continue;
      }
      name.allow({"agent", "quick"});
      const std::string full = checked_agent(name.get("agent"));
      const std::string quick = name.find("quick") ? checked_agent(name.get("quick")) : full;
      names_[name.key] = study.source.quick ? quick : full;
      if (names_[name.key] != full) replaced_.insert(name.key);
    }
  }
  if (const Entry* search = top.find("search")) {
    for (const char* agent : {"learned:noise=0.02", "alphabeta:depth=3,repeats=avoid"})
      usual_confirmers_.push_back(
          {Entry::Kind::text, "confirm", search->key_at, search->at, agent, {}});
  }
}

std::uint64_t Seater::shortened(std::uint64_t games) const {
  constexpr std::uint64_t fewest = 4;
  const Entry* quick = top_.find("quick");
  const std::uint64_t divisor = quick != nullptr ? quick->whole(1, most_games) : 10;
  return study_.source.quick ? std::min(games, std::max(fewest, games / divisor / 2 * 2)) : games;
}

std::string Seater::checked_agent(const Entry& entry) const {
  try {
    const AgentSpec agent(entry.text());
    if (commands_ == OutsideCommands::refused && agent.starts_commands()) {
      entry.refuse(
          "this agent starts another program; if you trust the study, give --allow-commands");
    }
    return agent.text();
  } catch (const std::invalid_argument& fault) {
    std::vector<std::string> known;
    known.reserve(names_.size());
    for (const auto& [name, spec] : names_) known.push_back(name);
    entry.refuse(printable(fault.what(), 400) + suggestion(lowercase(entry.text()), known));
  }
}

Seating Seater::seating(const Entry& entry, std::size_t seats, Tables tables) const {
  const Entry* who = &entry;
  if (entry.kind == Entry::Kind::table) {
    const char* key = seats == 1 ? "agent" : "agents";
    entry.allow({key, "games", "min_games", "skill", "resume"});
    who = &entry.get(key);
    tables.insert(tables.begin(), &entry);
  }
  const auto number = [&](const char* key, std::uint64_t fallback, std::uint64_t least,
                          std::uint64_t most) {
    const Entry* given = setting(tables, key);
    return given != nullptr ? given->whole(least, most) : fallback;
  };
  if (who->each().size() != seats) {
    who->refuse(seats == 1 ? "name one agent here; two that meet go in `pairings`"
                           : R"(a pairing is two agents, as in pairings = [["greedy", "random"]])");
  }
  Seating made{&entry, {}, {}};
  Condition& cell = made.cell;
  PlaySpec& spec = cell.spec;
  for (const Entry* agent : who->each()) {
    const auto named = names_.find(lowercase(agent->text()));
    cell.agents.push_back(agent->text());
    cell.stand_ins.push_back(replaced_.contains(lowercase(agent->text())));
    spec.agents.push_back(named != names_.end() ? named->second : checked_agent(*agent));
  }
  cell.full_games = number("games", 1000, 1, most_games);
  cell.games = shortened(cell.full_games);
  cell.skill_games = shortened(number("skill", 0, 0, most_games));
  try {
    if (seats == 2 || cell.skill_games == 0 || !AgentSpec(spec.agents[0]).stronger())
      cell.skill_games = 0;
  } catch (const std::invalid_argument&) {
    who->refuse("this agent's budget is too large to enlarge; set `skill = 0` for it");
  }
  if (study_.until_decided) {
    const std::uint64_t fewest = number("min_games", 16, 2, most_games);
    cell.first_look = fewest + fewest % 2;  // each agent of a pairing has each seat as often
  } else if (const Entry* fewest = setting(tables, "min_games")) {
    fewest->refuse(R"(`min_games` goes with until = "decided")");
  }
  spec.max_plies = number("max_plies", default_max_plies, 1, largest_max_plies);
  spec.detailed = number("detailed", 1000, 1, most_detailed);
  spec.resume = number("resume", 0, 0, most_detailed);
  if (study_.source.quick) spec.resume = std::min<std::uint64_t>(spec.resume, 1);
  spec.interpreted = study_.source.interpreted;
  spec.kernels = study_.source.kernels;
  const Entry* cap = setting(tables, "ending");
  if (cap != nullptr && cap->kind == Entry::Kind::table) {
    cap->allow({"plies", "score"});
    spec.max_plies = cap->get("plies").whole(1, spec.max_plies);
    spec.adjudicator = cap->text_or("score", "material");
  }
  return made;
}

std::vector<Seating> Seater::seatings(const Entry& rules) const {
  std::vector<Seating> all;
  const auto add = [&](const Entry& entry, std::size_t seats, const Entry* search) {
    Seating next =
        seating(entry, seats, search ? Tables{search, &rules, &top_} : Tables{&rules, &top_});
    next.cell.confirms = search != nullptr;
    const auto is_same = [&](const Seating& old) {
      return old.cell.spec.agents == next.cell.spec.agents &&
             old.cell.confirms == next.cell.confirms;
    };
    if (std::ranges::any_of(all, is_same)) entry.refuse("this is listed twice");
    all.push_back(std::move(next));
  };
  // A table that names its own agents or pairings inherits neither.
  const Entry& owner = rules.find("agents") || rules.find("pairings") ? rules : top_;
  for (const Entry* entry : owner.each("agents")) add(*entry, 1, nullptr);
  for (const Entry* entry : owner.each("pairings")) add(*entry, 2, nullptr);
  if (all.empty()) rules.refuse(R"(nobody plays these rules: add agents = ["random", "greedy"])");
  const Entry* search = top_.find("search");
  if (search == nullptr) return all;
  for (const Entry* entry : search->each("confirm")) add(*entry, 1, search);
  if (search->each("confirm").empty()) {
    for (const Entry& entry : usual_confirmers_) add(entry, 1, search);
  }
  return all;
}

void mark_quick_run(Study& study) {
  study.title = study.titled(study.title);
  for (FigurePlan& figure : study.figures) figure.title = study.titled(figure.title);
  for (Condition& cell : study.cells) {
    for (std::size_t i = 0; i < cell.agents.size(); ++i) {
      if (cell.stand_ins[i]) cell.agents[i] = "stand-in for " + cell.agents[i];
    }
  }
}

}  // namespace abax::study
