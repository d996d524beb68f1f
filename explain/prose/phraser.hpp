// Puts written expressions into words. The elaborator, run beside it on a copy of the rules, knows
// each phrase's type and whether the options fix it.
// The work is split by subject: phraser.cpp, terms.cpp, wordings.cpp, connectives.cpp,
// core_words.cpp and race_words.cpp.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "abax/explain/prose/phrase.hpp"
#include "abax/explain/prose/vocabulary.hpp"
#include "abax/grammar/evidence/changes.hpp"
#include "abax/grammar/rules/tracks.hpp"

namespace abax {

// A parameter that a phrase leaves out, and whose every argument would thus read alike; or null.
const Syntax* unspoken_parameter(const Syntax& definition, const Syntax& says);

class Phraser {
 public:
  Phraser(const Rules& rules, const Vocabulary& vocabulary);

  // Starts a new passage. One about a rule that is off may speak of pieces that are not in the
  // game.
  void begin(bool switched_off);
  // The sentences that explain the names which a passage has had to coin.
  std::string glosses(const std::string& passage);

  Setting of_mover();
  Setting of_side(Player side);
  const Expressions& core() const { return scratch_.expressions; }
  Elaborator& elaborator() { return *elaborator_; }

  Words phrase(const Syntax& written, const Setting& setting);
  // Words that can stand inside others: themselves, or a name for them.
  Words tight(const Words& words);
  // A name for them, which `glosses` explains unless the caller has.
  Words term(const Words& words, const std::string& name, const std::string& remark = "");
  void explained(const Words& term);
  Words as_path(Words words) const;
  // "an empty square", "a square that holds a man"
  std::string place(const Words& cells) const;
  Words condition(const std::vector<Words>& parts, bool all);
  Words state(const Syntax& declaration, const Setting& setting);
  // Inside a definition or an action. A list given for a direction is run through.
  Setting entered(const Syntax& definition, const std::vector<Words>& arguments,
                  const Setting& setting);
  // Words for a parameter, whatever its argument.
  Words placeholder(const Syntax& parameter);
  Words defined(const Syntax& definition, const std::vector<Words>& arguments,
                const Setting& setting);

  // wordings.cpp
  // What an author says of a statement, with its holes filled, unless a change has overtaken it.
  // The second form is empty if none is given.
  std::optional<std::pair<std::string, std::string>> wording(
      const Syntax& statement, const std::string& name, const Setting& setting,
      std::optional<std::size_t> clause = {});
  std::optional<std::string> wording(const Option& option);
  // Throws at a hole that cannot be filled, in any branch.
  void check_holes(const Syntax& says, const Setting& setting);

 private:
  struct Term {
    std::string meaning;
    Words words;
    std::string gloss;
  };
  // The names that a sentence has put into words, and those by which it has chosen its words.
  struct Holes {
    std::set<std::string> shown, tested;
  };

  void restart();
  std::optional<Words> folded(const Value& value);
  Words composed(const Syntax& written, const Value& value, const Setting& setting);
  Words named(const Syntax& name, const Syntax& call, const Setting& setting);
  Words kind_of_piece(const Syntax& declaration) const;
  Words region(const Syntax& declaration, const Setting& setting);
  void describe_cells(Words& words, const Setting& setting) const;
  Words listing(const CellSet& cells) const;
  Words worded(const std::pair<std::string, std::string>& forms, const Value& value,
               bool open) const;

  // wordings.cpp
  const Syntax* says_of(const Syntax& statement, const std::string& name) const;
  std::optional<std::pair<std::string, std::string>> filled(const Syntax& says,
                                                            const Setting& setting, Holes& holes);
  std::string filled_sentence(const Syntax& sentence, const Setting& setting, Holes& holes);
  std::string filled_hole(const Syntax& hole, bool last, const Setting& setting, Holes& holes);
  bool accounts_for(const Holes& holes, const Reading& reading, std::size_t generation) const;
  bool reads_only_options(const Syntax& phrase) const;
  void add_switches(const Syntax& condition, std::vector<const Syntax*>& found) const;

  // connectives.cpp
  Words chain(const Syntax& written, const Setting& setting);
  Words possession(const Syntax& written, std::size_t last, const Setting& setting);
  Words comparison(const Syntax& written, const Setting& setting);
  Words membership(const Words& part, const Words& whole);
  Words either(std::vector<Words> parts);
  Words both(Words a, Words b);
  Words less(const Words& a, const Words& b);
  Words way(const Words& a, const std::string& symbol, const Words& b);
  Words arithmetic(const Words& a, const std::string& symbol, const Words& b);
  Words prefixed(const Syntax& written, const Value& value, const Setting& setting);
  Words choice(const Syntax& written, const Setting& setting);

  // core_words.cpp
  Words core_phrase(const Builtin& word, const std::vector<std::string>& arguments,
                    const Setting& setting) const;
  Words core_name(const std::string& name, const Setting& setting) const;
  Words core_call(const std::string& name, const Syntax& call, const Setting& setting);
  Words any_of(const Words& cells);
  Words occurrences(const Syntax& call, const Setting& setting);
  Words offset(std::int64_t files, std::int64_t ranks) const;
  Words reversed(const Words& way, const Value& value) const;
  Words binder(const Syntax& written, const Value& value, const Setting& setting);

  // race_words.cpp
  std::optional<Words> own_track(const Value& value, const Setting& setting) const;
  Words track(const Syntax& call, const Setting& setting);
  Words pile_reading(const std::string& name, const std::vector<Words>& given);

  const Rules& rules_;
  const Description& game_;
  const Vocabulary& vocabulary_;
  const std::vector<Track> courses_ = tracks_of(rules_);
  Rules scratch_;
  std::optional<Elaborator> elaborator_;
  bool switched_off_ = false;
  std::size_t work_ = 0, unnamed_ = 0;
  std::vector<Term> terms_;
  std::vector<const Syntax*> saying_;
};

}  // namespace abax
