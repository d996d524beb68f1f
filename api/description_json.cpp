#include "abax/api/description_json.hpp"

#include "abax/explain/prose/prose.hpp"
#include "abax/explain/sheet/rule_sheet.hpp"
#include "abax/grammar/elaborate/notation_builder.hpp"
#include "abax/grammar/load/description.hpp"

namespace abax {
namespace {

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json source_json(const Source& source) {
  return {{"key", source.key},
          {"citation", source.citation},
          {"kind", text_or_null(source.kind)},
          {"year", text_or_null(source.year)},
          {"quotation", text_or_null(source.quotation)},
          {"first_hand", source.first_hand ? Json(*source.first_hand) : Json()},
          {"doi", text_or_null(source.doi)},
          {"address", text_or_null(source.address)},
          {"findspot", text_or_null(source.findspot)},
          {"inventory", text_or_null(source.inventory)}};
}

void add_evidence(Json& json, const Rules& rules, const Evidence& evidence) {
  json["evidence"] = evidence.strength;
  json["sources"] = citations_of(rules, evidence);
  json["source_keys"] = evidence.sources;
  json["source_places"] = evidence.places;
  json["source_kinds"] = source_kinds_of(rules, evidence);
  json["borrowed_from"] = text_or_null(evidence.borrowed_from);
  json["changed"] = evidence.changed;
}

Json option_json(const Rules& rules, const Option& option) {
  Json json{{"name", option.name},
            {"value", option_value_json(option.chosen)},
            {"default", option_value_json(option.values[0].text)}};
  add_evidence(json, rules, option.evidence());
  if (option.any_in_range) json["range"] = {option.low, option.high};
  for (const Option::Value& value : option.values) {
    Json entry{{"value", option_value_json(value.text)}};
    add_evidence(entry, rules, value.evidence);
    json["values"].push_back(entry);
  }
  return json;
}

}  // namespace

Json reasons_json(const Rules& rules, const std::vector<Reason>& reasons) {
  Json all = Json::array();
  for (const Reason& reason : reasons) {
    all.push_back({{"text", reason.text}, {"prose", reason.prose}, {"borrowed_from", nullptr}});
    for (const Cell cell : reason.cells) all.back()["cells"].push_back(rules.board.name_of(cell));
    if (!reason.clause) continue;
    const Clause& clause = rules.clauses[*reason.clause];
    all.back().update({{"rule", clause.name}, {"says", clause.wording}});
    if (clause.at.file)
      all.back().update({{"file", clause.at.file->path}, {"line", clause.at.line()}});
    add_evidence(all.back(), rules, clause.evidence);
  }
  return all;
}

Json instructions_json(const std::vector<Instructions>& parts) {
  Json all = Json::array();
  for (const auto& [heading, paragraphs] : parts)
    all.push_back({{"heading", heading}, {"paragraphs", paragraphs}});
  return all;
}

Json entry_json(const Description& game) {
  const auto& [family, dates, dated_by, places, checked_against] = game.entry;
  return {{"name", game.name},
          {"title", game.title},
          {"about", game.about},
          {"aliases", aliases_of(game)},
          {"family", text_or_null(family)},
          {"dates", dates ? Json(dates->text) : Json()},
          {"from_year", dates ? Json(dates->from) : Json()},
          {"to_year", dates && dates->to ? Json(*dates->to) : Json()},
          {"places", places},
          {"checked_against", text_or_null(checked_against)}};
}

Json description_json(const Rules& rules) {
  const Description& description = *rules.description;
  Json json = entry_json(description);
  json.update({{"name", rules.name},
               {"extends", text_or_null(description.parent)},
               {"sides", rules.sides},
               {"options", Json::array()},
               {"rules", Json::array()},
               {"sources", Json::object()},
               {"bibliography", Json::array()}});
  json["players"] = rules.players();
  add_evidence(json["dating"], rules, description.entry.dated_by);
  const Prose prose(rules);
  for (const Option& option : rules.options) {
    json["options"].push_back(option_json(rules, option));
    json["options"].back()["prose"] = prose.of(option);
  }
  for (std::size_t i = 0; i < rules.clauses.size(); ++i) {
    const Clause& clause = rules.clauses[i];
    if (!clause.listed) continue;
    Json entry{{"name", clause.name},
               {"kind", name_of(clause.kind)},
               {"text", clause.wording},
               {"prose", prose.of(i)},
               {"active", clause.active}};
    add_evidence(entry, rules, clause.evidence);
    entry["file"] = clause.at.file->path;
    entry["line"] = clause.at.line();
    json["rules"].push_back(entry);
  }
  for (const Source& source : cited_sources(rules, Cited::anywhere)) {
    json["sources"][source.key] = source.citation;
    json["bibliography"].push_back(source_json(source));
  }
  json["notations"] = Json::array();
  for (const Notation& notation : notations_of(rules)) json["notations"].push_back(notation.name);
  const HowToPlay guide = how_to_play(rules);
  json["how_to_play"] = Json::array();
  for (const Instructions& part : guide.whole) {
    for (const std::string& paragraph : part.paragraphs) json["how_to_play"].push_back(paragraph);
  }
  json["in_short"] = instructions_json(guide.in_short);
  return json;
}

}  // namespace abax
