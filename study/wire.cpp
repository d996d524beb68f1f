#include "abax/study/wire.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <mutex>
#include <nlohmann/json.hpp>

#include "abax/agents/learn/weights_store.hpp"
#include "abax/base/key.hpp"
#include "abax/study/run/weights.hpp"

namespace abax::study {
namespace {

using Json = nlohmann::json;
using Pairs = std::vector<std::pair<std::uint64_t, std::uint64_t>>;

template <class Value>
void put(Json& json, const char* key, const Value& value) {
  json[key] = value;
}
void put(Json& json, const char* key, const Histogram& value) { json[key] = value.counts(); }

template <class Value>
void take(const Json& json, const char* key, Value& value) {
  json.at(key).get_to(value);
}
void take(const Json& json, const char* key, Histogram& histogram) {
  for (const auto& [value, times] : json.at(key).get<Pairs>()) histogram.add(value, times);
}

// Each list of fields serves both reading and writing.
constexpr auto observation_fields = [](auto& seen, const auto& field) {
  field("results", seen.results);
  field("wins", seen.wins);
  field("endings", seen.endings);
  field("plies", seen.plies);
  field("captures", seen.captures);
  field("standing", seen.standing);
  field("wipeouts", seen.wipeouts);
  field("play_plies", seen.play_plies);
  field("stopped_plies", seen.stopped_plies);
  field("branching", seen.branching);
  field("longest_quiet", seen.longest_quiet);
  field("board_use", seen.board_use);
  field("lead_changes", seen.lead_changes);
  field("arrivals", seen.arrivals);
  field("game_prints", seen.game_prints);
  field("opening_prints", seen.opening_prints);
  field("skill_wins", seen.skill_wins);
  field("releases", seen.releases);
  field("inputs", seen.inputs);
  field("own", seen.own);
  field("skill_unfinished", seen.skill_unfinished);
  field("resumed", seen.resumed);
  field("traffic", seen.traffic);
  field("batches", seen.batches);
  field("game_plies", seen.game_plies);
  field("game_captures", seen.game_captures);
  field("looping", seen.looping);
};
constexpr auto spec_fields = [](auto& spec, const auto& field) {
  field("game", spec.game);
  field("options", spec.options);
  field("agents", spec.agents);
  field("seed", spec.seed);
  field("max_plies", spec.max_plies);
  field("adjudicator", spec.adjudicator);
  field("detailed", spec.detailed);
  field("interpreted", spec.interpreted);
};
constexpr auto measure_fields = [](auto& measure, const auto& field) {
  field("expression", measure.expression);
  field("is_condition", measure.is_condition);
  field("uses_library", measure.uses_library);
  field("key", measure.key);
};
constexpr auto span_fields = [](auto& span, const auto& field) {
  field("skill", span.skill);
  field("first", span.first);
  field("count", span.count);
};

template <class Value, class Fields>
Json written(const Value& value, const Fields& fields) {
  Json json;
  fields(value, [&](const char* key, const auto& member) { put(json, key, member); });
  return json;
}

template <class Value, class Fields>
Value read(const Json& json, const Fields& fields) {
  Value value;
  fields(value, [&](const char* key, auto& member) { take(json, key, member); });
  return value;
}

// Every release stores the counts of all games. Other measures come with later ones.
Observations observations_in(const Json& json) {
  Observations seen;
  observation_fields(seen, [&](const char* key, auto& member) {
    const bool needed =
        std::ranges::count(
            std::array<std::string_view, 5>{"results", "wins", "endings", "plies", "captures"},
            key) != 0;
    if (needed || json.contains(key)) return take(json, key, member);
    seen.lacking.insert(key);
  });
  if (seen.lacking.erase("releases") != 0) seen.releases = {"0.1.0"};  // which did not say
  return seen;
}

Json observations_as_json(const Observations& seen) {
  Json json = written(seen, observation_fields);
  for (const std::string& key : seen.lacking) json.erase(key);
  return json;
}

PlaySpec spec_in(const Json& parsed) {
  if (parsed.value("release", "") != version())
    throw Error(
        fmt::format("the unit of work is for another release of Abax; this is {}", version()));
  auto spec = read<PlaySpec>(parsed.at("recipe"), spec_fields);
  spec.texts = std::make_shared<const Texts>(parsed.at("texts").get<Texts>());
  spec.kernels = engine_named(parsed.value("kernels", ""));
  std::vector<Opening> openings;
  for (const Json& opening : parsed.value("openings", Json::array())) {
    openings.push_back({opening.at("position").get<std::string>(),
                        opening.at("moves").get<std::vector<std::string>>()});
  }
  if (!openings.empty()) {
    const auto starts = std::make_shared<Starts>(std::move(openings));
    starts->digest = parsed.at("openings_digest");
    spec.starts = starts;
  }
  if (parsed.contains("weights_files"))
    spec.weights_files = std::make_shared<const Texts>(parsed.at("weights_files").get<Texts>());
  spec.resume = parsed.value("resume", std::uint64_t{0});
  spec.programs = parsed.value("programs", "");
  spec.in_batches = parsed.value("in_batches", false);
  for (const Json& measure : parsed.value("measures", Json::array()))
    spec.measures.push_back(read<OwnMeasure>(measure, measure_fields));
  return spec;
}

// A worker is given many units of one game, so it keeps the last few games with their weights.
std::shared_ptr<const Game> game_for(const PlaySpec& spec,
                                     const std::vector<std::string>& weights) {
  constexpr std::size_t most_kept = 8;
  static std::mutex mutex;
  static std::list<std::pair<std::string, std::shared_ptr<const Game>>> kept;
  const std::string key = key_of(spec.game_key(), spec.kernels, weights);
  std::unique_lock lock(mutex);
  for (const auto& [known, game] : kept) {
    if (known == key) return game;
  }
  lock.unlock();
  auto game = std::make_shared<const Game>(spec.load());
  for (std::size_t i = 0; i < weights.size(); ++i)
    game->weights().supply(spec.trainings().at(i), weights[i], "the unit of work");
  lock.lock();
  kept.emplace_front(key, game);
  if (kept.size() > most_kept) kept.pop_back();
  return game;
}

template <class Read>
auto parsing(const std::string& text, const char* what, const Read& read) {
  try {
    return read(Json::parse(text));
  } catch (const Json::exception& fault) {
    throw Error(fmt::format("{} is damaged: {}", what, printable(fault.what())));
  }
}

}  // namespace

std::string observations_json(const Observations& observations) {
  return observations_as_json(observations).dump();
}

Observations observations_from(const std::string& json) {
  return parsing(json, "a stored result", observations_in);
}

void clear_lacking(Observations& seen) {
  // Lengths mean nothing without knowing which of them were cut short.
  if (seen.lacking.contains("stopped_plies")) seen.lacking.insert("play_plies");
  observation_fields(seen, [&](const char* key, auto& member) {
    if (seen.lacking.contains(key)) member = std::remove_reference_t<decltype(member)>();
  });
}

bool has_all_for(const PlaySpec& spec, const std::string& observations) {
  const auto has = [&](const std::string& text) { return observations.find(text) != text.npos; };
  return (!spec.in_batches || has(R"("batches":[[)")) && std::ranges::all_of(spec.inputs(), has);
}

std::string with_inputs(const PlaySpec& spec, const std::string& observations) {
  Observations seen = observations_from(observations);
  if (seen.lacking.erase("inputs") == 0) return observations;
  if (!spec.programs.empty()) seen.inputs.insert(spec.programs);
  for (const OwnMeasure& measure : spec.measures) {
    if (seen.own.contains(measure.id())) seen.inputs.insert(measure.key);
  }
  return observations_json(seen);
}

std::uint64_t seed_in(const std::string& spec_json) {
  return parsing(spec_json, "a stored cell",
                 [](const Json& parsed) { return parsed.at("seed").get<std::uint64_t>(); });
}

std::string spec_json(const PlaySpec& spec) { return written(spec, spec_fields).dump(); }

std::string request_json(const Study& study, const Unit& unit) {
  const PlaySpec& spec = study.cells[unit.cell].spec;
  Json request{{"release", version()},
               {"texts", *spec.texts},
               {"recipe", written(spec, spec_fields)},
               {"span", written(unit.span, span_fields)}};
  const EngineChoice kernels = kernels_for(study, unit);
  if (kernels == EngineChoice::compiled) request["kernels"] = "compiled";
  if (kernels == EngineChoice::bytecode) request["kernels"] = "bytecode";
  if (spec.resume > 0) request["resume"] = spec.resume;
  if (!spec.programs.empty()) request["programs"] = spec.programs;
  if (spec.in_batches) request["in_batches"] = true;
  for (const OwnMeasure& measure : spec.measures)
    request["measures"].push_back(written(measure, measure_fields));
  if (spec.starts) {
    request["openings_digest"] = spec.starts->digest;
    for (const Opening& opening : spec.starts->openings)
      request["openings"].push_back({{"position", opening.position}, {"moves", opening.moves}});
  }
  if (spec.weights_files) request["weights_files"] = *spec.weights_files;
  return request.dump();
}

std::string train_for_request(const std::string& request, std::size_t place,
                              const Interruption& interruption) {
  return parsing(request, "the unit of work", [&](const Json& parsed) {
    const PlaySpec spec = spec_in(parsed);
    return trained_weights(spec.load(), spec.trainings().at(place), interruption);
  });
}

std::string play_request(const std::string& request, const std::vector<std::string>& weights,
                         OutsideCommands commands, const Interruption& interruption) {
  return parsing(request, "the unit of work", [&](const Json& parsed) {
    const PlaySpec spec = spec_in(parsed);
    const auto span = read<Span>(parsed.at("span"), span_fields);
    if (commands == OutsideCommands::refused && spec.starts_commands()) {
      throw Error("an agent of this unit of work starts another program, which was not allowed");
    }
    if (spec.agents.empty() || spec.agents.size() > 2 || spec.max_plies == 0 ||
        spec.max_plies > largest_max_plies || spec.kernels == EngineChoice::interpreter ||
        (span.skill && !AgentSpec(spec.agents[0]).stronger())) {
      throw Error("the unit of work is damaged: its agents or its ply limit cannot be played");
    }
    const Observations seen = observe(*game_for(spec, weights), spec, span, interruption);
    return Json{{"cell", spec.key()},
                {"span", written(span, span_fields)},
                {"observations", observations_as_json(seen)}}
        .dump();
  });
}

UnitResult result_from(const std::string& json) {
  return parsing(json, "the result", [](const Json& parsed) {
    return UnitResult{parsed.at("cell").get<std::string>(),
                      read<Span>(parsed.at("span"), span_fields),
                      observations_in(parsed.at("observations"))};
  });
}

}  // namespace abax::study
