#include "abax/web/server/authoring.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "abax/base/text.hpp"
#include "abax/explain/check/check.hpp"
#include "abax/explain/check/examples.hpp"
#include "abax/explain/sheet/rule_sheet.hpp"
#include "abax/explain/sheet/variant_template.hpp"
#include "abax/grammar/elaborate/elaborator.hpp"
#include "abax/grammar/load/catalogue.hpp"
#include "abax/web/server/new_defaults.hpp"
#include "abax/web/server/scene.hpp"

namespace abax::web {
namespace {

Finding finding_of(const Error& fault) { return {true, fault.location(), fault.cause()}; }

std::vector<Finding> faults_in(const GameFiles& files, const Settings& settings) {
  if (!files.others) return check_file(files.game, settings, Paths::refused);
  const Texts texts = files.all();
  return check_file(files.game, settings, Paths::followed, &texts);
}

// The board plays without an option that its text does not allow, so that must be said.
void add_ignored(std::vector<Finding>& findings, const Description& game, const Settings& wanted) {
  for (const auto& setting : wanted) {
    try {
      std::vector<Option> options = game.options;
      choose(options, {setting}, {});
    } catch (const Error& fault) {
      findings.push_back({false, {}, fault.cause() + "; the board ignores this choice"});
    }
  }
}

// As `abax check` does. Returns how many examples there are.
std::size_t add_trials(std::vector<Finding>& findings, const Rules& rules) {
  const ExampleReport report = run_examples(rules.description, {EngineChoice::interpreter});
  for (const Error& failure : report.failures) findings.push_back(finding_of(failure));
  for (Finding& finding : smoke_test(Game(rules, {EngineChoice::interpreter})))
    findings.push_back(std::move(finding));
  return report.examples;
}

// What stands between the quotes of a `says`.
std::string sentence_of(const Syntax& statement) {
  const Syntax* says = statement.find(Tag::says);
  if (says == nullptr) return "";
  std::vector<std::string> lines;
  for (const Syntax& line : says->parts) {
    if (line.tag != Tag::sentence) break;
    lines.push_back(line.at.file->text.substr(line.at.offset, line.length));
  }
  return fmt::to_string(fmt::join(lines, " "));
}

// The comment on the lines just above.
std::string comment_on(const Syntax& statement) {
  std::string_view above = std::string_view(statement.at.file->text).substr(0, statement.at.offset);
  std::string comment;
  while (above.ends_with('\n')) {
    above.remove_suffix(1);
    const std::string_view line = above.substr(above.rfind('\n') + 1);
    if (!line.starts_with("# ")) break;
    comment.insert(0, fmt::format("{}{}", line.substr(2), comment.empty() ? "" : " "));
    above.remove_suffix(line.size());
  }
  return comment;
}

void add_words(Json& words, const Syntax& file, const std::string& library) {
  for (const Syntax& statement : file.parts) {
    std::vector<const Syntax*> names = declared_names(statement);
    if (statement.tag == Tag::option || statement.tag == Tag::source) names = {&statement[0]};
    for (const Syntax* name : names) {
      const std::string wording = statement.wording();
      words.push_back(
          {{"name", name->text},
           {"library", library.empty() ? Json() : Json(library)},
           {"written",
            statement.tag == Tag::action ? wording.substr(0, wording.find(')') + 1) : wording},
           {"sentence", sentence_of(statement)},
           {"comment", comment_on(statement)}});
    }
  }
}

}  // namespace

Json answer_review(const Request& request, GameCache& games) {
  std::shared_ptr<CachedGame> cached;
  try {
    cached = games.of(request);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
    // The review finds this fault again, and any after it.
  }
  std::vector<Finding> findings =
      faults_in(request.files(), cached ? cached->settings() : Settings{});
  Json json{{"findings", Json::array()}};
  if (cached) add_ignored(findings, *cached->rules().description, request.options());
  if (cached && request.truth("examples") && std::ranges::none_of(findings, &Finding::is_error)) {
    try {
      json["examples"] = add_trials(findings, cached->rules());
    } catch (const Error& fault) {
      findings.push_back(finding_of(fault));
    }
  }
  for (const Finding& finding : findings) {
    json["findings"].push_back({{"severity", finding.is_error ? "error" : "warning"},
                                {"message", finding.message},
                                {"at", location_json(finding.at)}});
  }
  return json;
}

Json answer_words(const Request& request, GameCache& games) {
  static const Json shipped = [] {
    Json words = Json::array();
    for (const std::string& library : shipped_libraries()) {
      add_words(words, parse(std::make_shared<SourceFile>(read_source(shipped_library(library)))),
                library);
    }
    for (const Builtin& word : Elaborator::builtins()) {
      words.push_back({{"name", word.name()},
                       {"library", nullptr},
                       {"written", word.signature},
                       {"sentence", ""},
                       {"comment", word.help}});
    }
    return words;
  }();
  Json words = Json::array();
  if (request.has("game")) {
    const auto cached = games.of(request);
    for (const Syntax& file : cached->rules().description->files) {
      if (!file.at.file->shipped_library) add_words(words, file, "");
    }
  }
  words.insert(words.end(), shipped.begin(), shipped.end());
  return {{"words", words}, {"libraries", shipped_libraries()}};
}

Json answer_file(const Request& request, GameCache& games) {
  const auto cached = games.of(request);
  return {{"text", with_new_defaults(cached->rules())}};
}

Json answer_variant(const Request& request, GameCache& games) {
  const auto cached = games.of(request);
  const Rules& rules = cached->rules();
  const std::string parent =
      request.has("text") ? fmt::format("\"{}\"", request.files().game.path) : rules.name;
  return {{"text", variant_template(rules, parent, "A variant of " + rules.title)}};
}

Json answer_sheet(const Request& request, GameCache& games) {
  const auto cached = games.of(request);
  return {{"html", rule_sheet_html(cached->rules())}, {"markdown", rule_sheet(cached->rules())}};
}

}  // namespace abax::web
