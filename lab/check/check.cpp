// Several errors in one run: set the faulty statement aside, and read the file again.
#include "abax/lab/check/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <functional>

#include "abax/base/text.hpp"
#include "abax/grammar/elaborate/notation_builder.hpp"
#include "abax/grammar/load/catalogue.hpp"
#include "abax/grammar/notation.hpp"
#include "abax/grammar/prose/prose.hpp"

namespace abax {
namespace {

constexpr std::size_t most_attempts = 12;

std::vector<std::string> words_of_line(const std::string& line) {
  return words_in(lowercase(line.substr(0, line.find('#'))));
}

class Draft {
 public:
  explicit Draft(SourceFile file) : original_(std::make_shared<const SourceFile>(std::move(file))) {
    boost::split(lines_, original_->text, boost::is_any_of("\n"));
  }

  SourceFile file() const { return {original_->path, boost::join(lines_, "\n"), false}; }
  bool holds(const Location& at) const { return at.file && at.file->path == original_->path; }

  // The same place in the file as it was written.
  Location in_original(const Location& at) const {
    std::size_t start = 0;
    for (std::size_t line = at.line(); line > 1; --line)
      start = original_->text.find('\n', start) + 1;
    const std::size_t in_line =
        at.offset - (at.offset == 0 ? 0 : at.file->text.rfind('\n', at.offset - 1) + 1);
    return {original_, std::min(start + in_line, original_->text.size())};
  }

  // A shipped game is sound, so a fault there comes from what this file changed.
  Finding blame(const Error& fault) const {
    const Location& at = fault.location();
    const std::filesystem::path path = at.file ? at.file->path : "";
    const auto line = std::ranges::find_if(
        lines_, [](const std::string& text) { return lowercase(text).starts_with("extends"); });
    const bool shipped =
        path == shipped_game(path.stem()) || path == stored_name(shipped_game(path.stem()), {});
    if (line == lines_.end() || !shipped) return {true, at, fault.cause()};
    return {true,
            {original_, original_->text.find(*line)},
            fmt::format("{} line {} does not fit this variant: {}", path.filename().string(),
                        at.line(), fault.cause())};
  }

  // Whether an error may be no more than an echo of a statement that was set aside.
  bool explains(const Error& fault) const {
    std::vector<std::string> parts;
    boost::split(parts, fault.cause(), boost::is_any_of("`"));
    return changed_.contains(fault.location().line() - 1) ||
           (parts.size() > 1 && lost_names_.contains(parts[1]));
  }

  // False where the rest of the file cannot be read without this statement.
  bool set_aside(std::size_t line_number) {
    std::size_t first = line_number - 1, last = first;
    // Its stand-in is at fault too, as a throw is in a follow-up.
    if (changed_.contains(first) && lines_[first].starts_with("throw")) {
      lines_[first].clear();
      return true;
    }
    while (first > 0 && continues(first)) --first;
    while (last + 1 < lines_.size() && continues(last + 1)) ++last;
    std::vector<std::string> words;
    boost::split(words, boost::trim_copy(lowercase(lines_[first])), boost::is_any_of(" \t:(,="),
                 boost::token_compress_on);
    static const std::set<std::string> dispensable{
        "about",   "source",  "option", "define",    "region",  "state",    "setup",
        "require", "example", "rule",   "result",    "replace", "drop",     "move",
        "place",   "remove",  "pass",   "otherwise", "put",     "clear",    "capture",
        "convert", "turn",    "set",    "let",       "again",   "continue", "forbid",
        "vouch",   "opened",  "bear",   "choose",    "throw",   "alias",    "default"};
    const bool adds = words.size() > 2 && words[2] == "add";
    const bool ends_phase = words[0] == "phase" && std::ranges::count(words, "until") != 0;
    const bool can_go = dispensable.contains(words[0]) || adds || ends_phase || is_call(first);
    if (!can_go || !changed_.insert(first).second) return false;
    words.resize(std::max<std::size_t>(words.size(), 3));
    lost_names_.insert(words[1]);
    for (std::size_t i = first; i <= last; ++i) lines_[i].clear();
    // A move that offers nothing still heads its effects.
    static const std::set<std::string> moves{"move",      "place", "remove", "pass",
                                             "otherwise", "bear",  "choose"};
    const std::string& verb = words[words[0] == "rule" ? 2 : 0];
    if (moves.contains(verb)) lines_[first] = "move none along anywhere";
    if (verb == "throw") lines_[first] = "throw 1 of (1, 2)";  // so that `die` keeps its meaning
    if (ends_phase) lines_[first] = fmt::format("phase {} until false", words[1]);
    return true;
  }

 private:
  // Of an action: a name, perhaps with arguments, a condition or a tag.
  bool is_call(std::size_t line) const {
    const auto words = words_of_line(lines_[line]);
    return !words.empty() && words[0] != "end" &&
           (words.size() == 1 || words[0].find('(') != std::string::npos || words[1] == "when" ||
            words[1][0] == '[');
  }

  bool continues(std::size_t line) const {
    static const std::set<std::string> leading{"and", "or",   "except", "then",   "onto", "via",
                                               "if",  "else", "when",   "along",  "on",   "|",
                                               "+",   "-",    "from",   "expect", "says", "quote"};
    const auto words = words_of_line(lines_[line]), before = words_of_line(lines_[line - 1]);
    if (words.empty() || before.empty()) return false;
    const bool plays = words[0] == "play" && words.size() > 1 && words[1] != "may";
    return leading.contains(words[0]) || words[0][0] == '[' || words[0][0] == '"' || plays ||
           before.back() == "=" || before.back() == "else" || before.back().ends_with(',');
  }

  std::shared_ptr<const SourceFile> original_;
  std::vector<std::string> lines_;
  std::set<std::size_t> changed_;
  std::set<std::string> lost_names_;
};

// An option's word may name a definition, which only choosing that word puts to the test.
void try_every_word(const Rules& rules, const Settings& settings) {
  std::size_t tried = 0;
  for (const Option& option : rules.options) {
    for (const Option::Value& value : option.values) {
      if (!rules.words_used_as_names.contains(option.name) || value.text == option.chosen ||
          ++tried > 16)
        continue;
      Settings other = settings;
      other[option.name] = value.text;
      try {
        build_rules(rules.description, other);
      } catch (const Error& fault) {
        if (fault.cause().find("cannot work") != std::string::npos) continue;
        throw Error(fault.location(),
                    fmt::format("with `{}` = {}: {}", option.name, value.text, fault.cause()));
      }
    }
  }
}

// Whether Abax's own words have this, apart from what they quote of the file.
bool says(const Error& fault, std::string_view words) {
  std::vector<std::string> parts;
  boost::split(parts, fault.cause(), boost::is_any_of("`"));
  for (std::size_t i = 0; i < parts.size(); i += 2) {
    if (parts[i].find(words) != std::string::npos) return true;
  }
  return false;
}

void add_misfit_corrections(std::vector<Finding>& findings, const Rules& rules,
                            const Settings& settings) {
  for (const auto& [name, value] : uncorrected(rules.options, settings)) {
    const auto option = std::ranges::find(rules.options, name, &Option::name);
    if (settings.contains(name) || option->chosen == option->values[0].text) continue;
    findings.push_back(
        {false, rules.description->at,
         fmt::format("this variant does not fit its parent's corrected rule, so it plays with "
                     "{0}={1}; `--set {0}={2}` shows why, and `option {0} = {1}` says that it is "
                     "meant",
                     name, value, option->values[0].text)});
  }
}

using Describer = std::function<std::shared_ptr<const Description>(SourceFile)>;

std::vector<Finding> findings_in(SourceFile file, const Settings& settings, const Describer& read) {
  const bool large = file.text.size() > largest_source / 8;
  Draft draft(std::move(file));
  std::vector<Finding> errors;
  for (std::size_t attempt = 0; attempt < most_attempts; ++attempt) {
    try {
      const Rules rules = build_rules(read(draft.file()), settings);
      try_every_word(rules, settings);
      if (!errors.empty()) break;
      notations_of(rules);
      file_tags_of(rules);
      for (const Error& fault : Prose(rules).faults())
        errors.push_back({true, fault.location(), fault.cause()});
      if (!errors.empty()) break;
      std::vector<Finding> gaps = lint(rules);
      add_misfit_corrections(gaps, rules, settings);
      return gaps;
    } catch (const Error& fault) {
      const bool here = draft.holds(fault.location());
      if (attempt == 0 || (here && !draft.explains(fault))) {
        errors.push_back(here ? Finding{true, draft.in_original(fault.location()), fault.cause()}
                              : draft.blame(fault));
      }
      // Input past a limit is refused quickly, so it is read only once.
      const bool costly = large || says(fault, " the limit of ");
      const bool unended = fault.cause().find("the `end` of") != std::string::npos;
      if (!here || costly || unended || !draft.set_aside(fault.location().line())) break;
    }
  }
  std::ranges::stable_sort(errors, {}, [](const Finding& finding) { return finding.at.offset; });
  return errors;
}

}  // namespace

std::vector<Finding> check_file(SourceFile file, const Settings& settings, Paths paths) {
  return findings_in(std::move(file), settings,
                     [&](SourceFile draft) { return describe(std::move(draft), paths); });
}

std::vector<Finding> check_file(const Texts& texts, const std::string& name,
                                const Settings& settings) {
  Texts now = texts;
  return findings_in({name, texts.at(name), false}, settings, [&](SourceFile draft) {
    now[name] = std::move(draft.text);
    return describe(now, name);
  });
}

}  // namespace abax
