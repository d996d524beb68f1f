// What authors say of their rules, and whether it still stands.
#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "abax/explain/prose/english.hpp"
#include "abax/explain/prose/phraser.hpp"

namespace abax {
namespace {

void add_names(const Syntax& phrase, std::set<std::string>& names) {
  if (phrase.tag == Tag::name) names.insert(phrase.text);
  for (const Syntax& part : phrase.parts) add_names(part, names);
}

bool is_declaration(const Syntax& statement) {
  return statement.tag >= Tag::grid && statement.tag <= Tag::followup;
}

}  // namespace

const Syntax* unspoken_parameter(const Syntax& definition, const Syntax& says) {
  for (const Syntax* parameter : definition.all(Tag::parameter)) {
    if (!says.mentions((*parameter)[0].text) && !says[0].parts.empty()) return parameter;
  }
  return nullptr;
}

// A later file's word comes first. `rule NAME says` means a rule before anything else of that name.
const Syntax* Phraser::says_of(const Syntax& statement, const std::string& name) const {
  const Syntax* says = statement.find(Tag::says);
  if (game_.scope_of.at(statement.at.file.get()) != &game_.scopes.front()) return says;
  const auto is_rule = [&](const Clause& clause) { return clause.named && clause.name == name; };
  if (is_declaration(statement) && std::ranges::any_of(rules_.clauses, is_rule)) return says;
  for (std::size_t i = game_.generation_of(statement); i < game_.generations.size(); ++i) {
    for (const Syntax* anew : game_.generations[i].file->all(Tag::reworded)) {
      const std::string& kind = (*anew)[0].text;
      if ((*anew)[1].text == name &&
          (kind == "rule" || (kind == "result" && statement.tag == Tag::result))) {
        says = anew->find(Tag::says);
      }
    }
  }
  return says;
}

std::string Phraser::filled_hole(const Syntax& hole, bool last, const Setting& setting,
                                 Holes& holes) {
  const Syntax& written = hole.operand(0);
  const auto branches = hole.all(Tag::sentence);
  if (!branches.empty()) {
    const Words test = phrase(written, setting);
    if (test.value.type != Type::truth || !test.fixed) {
      throw Error(written.at, "words can vary only by a condition that the options fix");
    }
    add_names(written, holes.tested);
    if (written.tag == Tag::name) holes.shown.insert(written.text);
    const std::size_t chosen = *test.fixed ? 0 : 1;
    return chosen < branches.size()
               ? boost::trim_copy(filled_sentence(*branches[chosen], setting, holes))
               : "";
  }
  const bool noun = written.tag == Tag::name &&
                    (written.text == "cell" || written.text == "cells") &&
                    !setting.locals.contains(written.text) && !elaborator_->declaration_of(written);
  if (noun) return vocabulary_.cell(written.text == "cells");
  const Words words = last ? phrase(written, setting) : tight(phrase(written, setting));
  add_names(written, holes.shown);
  if (words.value.type == Type::truth && words.fixed) return *words.fixed ? "yes" : "no";
  if (hole.find(Tag::one_of) == nullptr) return words.text;
  if (!names_cells(words)) throw Error(written.at, "`one of` takes cells or pieces");
  return words.other;
}

std::string Phraser::filled_sentence(const Syntax& sentence, const Setting& setting, Holes& holes) {
  std::string text;
  for (std::size_t i = 0; i < sentence.parts.size(); ++i) {
    // Before a full stop, even loose words cannot be misread.
    const bool last = i + 1 < sentence.parts.size() && sentence[i + 1].text.starts_with('.');
    const std::string part = sentence[i].tag == Tag::text
                                 ? sentence[i].text
                                 : filled_hole(sentence[i], last, setting, holes);
    // "any of the king"
    if (part.ends_with(inflection::single_mark) && text.ends_with("any of "))
      text.resize(text.size() - 7);
    text += part;
  }
  return text;
}

// Nothing, if a hole names what a variant has dropped, or leads back to this wording.
std::optional<std::pair<std::string, std::string>> Phraser::filled(const Syntax& says,
                                                                   const Setting& setting,
                                                                   Holes& holes) {
  if (std::ranges::count(saying_, &says) != 0) return std::nullopt;
  const std::size_t depth = saying_.size();
  saying_.push_back(&says);
  std::optional<std::pair<std::string, std::string>> forms(std::in_place);
  try {
    std::string* form = &forms->first;
    for (const Syntax& part : says.parts) {
      if (part.tag == Tag::symbol) {
        form = &forms->second;
      } else {
        *form =
            boost::trim_copy(fmt::format("{} {}", *form, filled_sentence(part, setting, holes)));
      }
    }
  } catch (const Error&) {
    restart();
    forms.reset();
  }
  saying_.resize(depth);
  return forms;
}

void Phraser::check_holes(const Syntax& says, const Setting& setting) {
  for (const Syntax& part : says.parts) {
    Holes unused;
    const auto branches = part.all(Tag::sentence);
    if (part.tag == Tag::hole && branches.empty()) filled_hole(part, true, setting, unused);
    if (part.tag == Tag::hole && !branches.empty()) {
      const Expr test = elaborator_->as(Type::truth, part.operand(0), setting.context).expr;
      if (!core().is_constant(test)) filled_hole(part, true, setting, unused);
    }
    if (part.tag == Tag::hole || part.tag == Tag::sentence) check_holes(part, setting);
  }
}

// Words that vary by an option cannot have allowed for a value that it did not yet have.
bool Phraser::accounts_for(const Holes& holes, const Reading& reading,
                           std::size_t generation) const {
  const bool is_option = reading.declaration != nullptr && reading.declaration->tag == Tag::option;
  if (!is_option || !holes.tested.contains(reading.name)) return holes.shown.contains(reading.name);
  const std::vector<Option>& options = game_.generations[generation].options;
  const auto then = std::ranges::find(options, reading.name, &Option::name);
  const auto now = std::ranges::find(rules_.options, reading.name, &Option::name);
  return then != options.end() && then->kind == now->kind &&
         (then->kind != Option::Kind::word || then->find(now->chosen) != nullptr);
}

bool Phraser::reads_only_options(const Syntax& phrase) const {
  const auto option = [&](const Syntax& name) {
    return std::ranges::find(rules_.options, name.text, &Option::name);
  };
  if (phrase.tag == Tag::name) return option(phrase) != rules_.options.end();
  if (phrase.tag == Tag::call) return false;
  const bool tests_word = phrase.tag == Tag::chain && phrase.parts.size() == 3 &&
                          phrase[0].tag == Tag::name && reads_only_options(phrase[0]) &&
                          option(phrase[0])->kind == Option::Kind::word;
  static const std::set<std::string> tests{"=", "!=", "≠", "in"};
  return (tests_word && tests.contains(phrase[1].text)) ||
         std::ranges::all_of(phrase.parts,
                             [&](const Syntax& part) { return reads_only_options(part); });
}

// The parts of a rule's condition that only switch it on or off.
void Phraser::add_switches(const Syntax& condition, std::vector<const Syntax*>& found) const {
  if (condition.tag == Tag::chain && condition[1].text == "and") {
    for (std::size_t i = 0; i < condition.parts.size(); i += 2) add_switches(condition[i], found);
  } else if (reads_only_options(condition)) {
    found.push_back(&condition);
  }
}

std::optional<std::pair<std::string, std::string>> Phraser::wording(
    const Syntax& statement, const std::string& name, const Setting& setting,
    std::optional<std::size_t> clause) {
  const Syntax* says = says_of(statement, name);
  if (says != nullptr && unspoken_parameter(statement, *says) != nullptr) return std::nullopt;
  Holes holes;
  auto forms = says != nullptr ? filled(*says, setting, holes) : std::nullopt;
  if (!forms || !rules_.readings) return forms;

  std::vector<const Syntax*> switches;
  if (const Syntax* when = statement.find(Tag::when)) add_switches((*when)[0], switches);
  // How high a pile can grow changes no rule.
  for (const Syntax* piece : game_.pieces) {
    if (const Syntax* room = piece->find(Tag::piled)) switches.push_back(room);
  }
  const std::size_t generation = game_.generation_of(*says);
  const Inquiry inquiry{generation, switched_off_, true, [&](const Reading& reading) {
                          return accounts_for(holes, reading, generation) ||
                                 std::ranges::any_of(switches, [&](const Syntax* part) {
                                   return part->at.file.get() == reading.file &&
                                          reading.offset - part->at.offset < part->length;
                                 });
                        }};
  const bool stands = (clause ? changes_beneath(rules_, *clause, inquiry)
                              : changes_beneath(rules_, statement, inquiry))
                          .empty();
  return stands ? forms : std::nullopt;
}

std::optional<std::string> Phraser::wording(const Option& option) {
  Holes holes;
  const auto forms =
      option.says != nullptr ? filled(*option.says, of_mover(), holes) : std::nullopt;
  if (!forms) return std::nullopt;
  const std::size_t generation = game_.generation_of(*option.says);
  const auto then =
      std::ranges::find(game_.generations[generation].options, option.name, &Option::name);
  const Reading itself{Reading::Kind::name, option.name, game_.scopes.front().find(option.name)};
  if (then->chosen != option.chosen && !accounts_for(holes, itself, generation))
    return std::nullopt;
  if (option.kind == Option::Kind::number) return forms->first;

  // A switch is described by what it does, which a variant may have changed.
  const Inquiry inquiry{generation, true, true, [](const Reading& reading) {
                          return reading.declaration == nullptr ||
                                 reading.declaration->tag == Tag::option;
                        }};
  for (const Clause& clause : rules_.clauses) {
    if (!clause.statement->mentions(option.name)) continue;
    if (game_.generation_of(*clause.statement) > generation ||
        !changes_beneath(rules_, *clause.statement, inquiry).empty()) {
      return std::nullopt;
    }
  }
  return forms->first;
}

}  // namespace abax
