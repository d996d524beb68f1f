// Runs the grammar over a file: builds its tree, words its faults, and reads on past them.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tao/pegtl.hpp>
#include <tao/pegtl/contrib/analyze.hpp>

#include "abax/base/text.hpp"
#include "abax/grammar/syntax/grammar.hpp"

namespace abax {
namespace {

class TreeBuilder {
 public:
  TreeBuilder(std::shared_ptr<const SourceFile> file, std::vector<Error>* faults)
      : file_(std::move(file)), faults_(faults) {}

  Location locate(const char* place) const {
    return {file_, static_cast<std::size_t>(place - file_->text.data())};
  }
  std::size_t size() const { return done_.size(); }
  void forget_after(std::size_t kept) { done_.resize(kept); }

  // Makes a node of everything finished since there were `kept`.
  void gather(Tag tag, std::size_t kept, const char* start, const char* end) {
    const bool only_wraps = tag == Tag::chain || tag == Tag::comparison || tag == Tag::choice ||
                            tag == Tag::list || tag == Tag::call;
    if (only_wraps && done_.size() == kept + 1) return;
    Syntax node{tag, "", locate(start), static_cast<std::size_t>(end - start), {}};
    if (tag <= Tag::symbol) node.text.assign(start, end);
    if (tag != Tag::text) node.text = lowercase(node.text);
    static const std::map<std::string, std::string> signs{{"≠", "!="}, {"≤", "<="}, {"≥", ">="}};
    if (tag == Tag::symbol && signs.contains(node.text)) node.text = signs.at(node.text);
    std::move(done_.begin() + static_cast<std::ptrdiff_t>(kept), done_.end(),
              std::back_inserter(node.parts));
    forget_after(kept);
    done_.push_back(std::move(node));
  }

  // Whether reading can go on without the statement that was begun when there were `kept`.
  bool recover(const Error& fault, std::size_t kept) {
    if (faults_ == nullptr || faults_->size() + 1 == most_faults) return false;
    if (done_.size() == kept || !done_[kept].can_be_spared()) return false;
    faults_->push_back(fault);
    forget_after(kept + 1);
    done_[kept].length = fault.location().offset + 1 - done_[kept].at.offset;
    nesting = 0;
    return true;
  }

  Syntax finished() { return {Tag::file, "", {file_, 0}, file_->text.size(), std::move(done_)}; }

  int nesting = 0;
  std::set<std::string>* tried_at_end = nullptr;  // keywords, and "" for any name

 private:
  std::shared_ptr<const SourceFile> file_;
  std::vector<Error>* faults_;
  std::vector<Syntax> done_;
};

// The usual reasons for finding this word in the wrong place.
std::string advice_on(const std::string& word, std::string_view before, bool outside_phases) {
  if (word == "=") return "; equality is a single `=`";
  if (word == "&&" || word == "||" || word.starts_with('!')) return "; write `and`, `or` and `not`";
  if (word.starts_with('-') && !before.empty() &&
      std::isalpha(static_cast<unsigned char>(before.back())) != 0) {
    return "; join the words of a name with `_`";
  }
  if (word.starts_with("//") || (word == "/" && before.ends_with('/')))
    return "; a comment starts with `#`";
  const Keywords& known = keywords();
  if (outside_phases && known.lines.contains(word)) {
    return "; this belongs inside a phase, or in a variant after `replace` or `after NAME add`";
  }
  if (known.statements.contains(word) || known.lines.contains(word)) return "";
  const std::set<std::string>& fitting = outside_phases ? known.statements : known.lines;
  return suggestion(word, {fitting.begin(), fitting.end()});
}

// What stands at a fault, with any advice.
std::string remark_on(const Location& at, bool at_line_end, bool outside_phases) {
  const std::string_view text = at.file->text, rest = text.substr(at.offset);
  const std::string_view word = rest.substr(0, rest.find_first_of(" \t\n"));
  std::string found = fmt::format("`{}`", printable(word, 40));
  if (word.empty()) found = rest.empty() ? "the end of the file" : "the end of the line";
  return fmt::format(" (found {}){}", found,
                     at_line_end && lowercase(word) == "if"
                         ? "; a rule's condition starts with `when`"
                         : advice_on(lowercase(word), text.substr(0, at.offset), outside_phases));
}

// Each keyword of the grammar enters this list as the program starts.
std::set<std::string>& all_keywords() {
  static std::set<std::string> all;
  return all;
}
template <class Rule>
const bool enrolled = all_keywords().insert(Rule::keyword).second;

template <class Rule>
struct Control : peg::normal<Rule> {
  static constexpr bool nests =
      std::is_same_v<Rule, peg::expression> || std::is_same_v<Rule, peg::unary> ||
      std::is_same_v<Rule, peg::negation> || std::is_same_v<Rule, peg::hole>;

  template <peg::apply_mode A, peg::rewind_mode M, template <class...> class Action,
            template <class...> class Self, class Input>
  static bool match(Input& input, TreeBuilder& tree) {
    const char* start = input.current();
    const std::size_t kept = tree.size();
    if constexpr (A == peg::apply_mode::action && requires { Rule::keyword; }) {
      static_cast<void>(&enrolled<Rule>);
      if (tree.tried_at_end != nullptr && input.empty()) tree.tried_at_end->insert(Rule::keyword);
    }
    // A pair of brackets passes through all three of the rules that nest.
    if (nests && ++tree.nesting > 3 * (deepest_nesting + 1)) {
      throw Error(tree.locate(start), fmt::format("this nests deeper than the limit of {}; give "
                                                  "the inner part a name with `define`",
                                                  deepest_nesting));
    }
    bool matched = false;
    try {
      matched = peg::normal<Rule>::template match<A, peg::rewind_mode::required, Action, Self>(
          input, tree);
    } catch (const Error& fault) {
      if constexpr (requires { Rule::tag; }) tree.gather(Rule::tag, kept, start, start);
      if constexpr (requires { typename Rule::recovers; }) {
        if (tree.recover(fault, kept))
          return peg::parse<peg::passed_over, peg::nothing, Self>(input, tree);
      }
      throw;
    }
    if (nests) --tree.nesting;
    if (!matched || A == peg::apply_mode::nothing) {
      tree.forget_after(kept);
    } else if constexpr (requires { Rule::tag; }) {
      tree.gather(Rule::tag, kept, start, input.current());
    }
    return matched;
  }

  template <class Input>
  [[noreturn]] static void raise(const Input& input, TreeBuilder& tree) {
    std::string cause = "expected an expression";
    if constexpr (requires { Rule::what; }) cause = std::string("expected ") + Rule::what;
    if constexpr (requires { Rule::why; }) cause = Rule::why;
    const Location at = tree.locate(input.current());
    if (tree.tried_at_end != nullptr) throw Error(cause);
    throw Error(at, cause + remark_on(at, std::is_same_v<Rule, peg::line_end>,
                                      std::is_same_v<Rule, peg::statement>));
  }
};

template <class Rule>
void read(const SourceFile& file, TreeBuilder& tree) {
  peg::memory_input<peg::tracking_mode::lazy> input(file.text, file.path);
  peg::parse<Rule, peg::nothing, Control>(input, tree);
}

// What could come next in a rule that begins with `text`.
template <class Rule>
std::set<std::string> could_follow(const std::string& text) {
  const auto file = std::make_shared<const SourceFile>(SourceFile{"", text});
  std::set<std::string> tried;
  TreeBuilder tree(file, nullptr);
  tree.tried_at_end = &tried;
  try {
    read<Rule>(*file, tree);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the rest is missing, as expected
  }
  return tried;
}

}  // namespace

const Keywords& keywords() {
  static const Keywords known = [] {
    Keywords found{all_keywords(), could_follow<peg::statement>(""),
                   could_follow<peg::phase_line>("")};
    for (auto* words : {&found.all, &found.statements, &found.lines}) words->erase("");
    for (const std::string& word : found.statements) {
      if (could_follow<peg::statement>(word + " ") == std::set<std::string>{""})
        found.naming.insert(word);
    }
    return found;
  }();
  return known;
}

Syntax parse(const std::shared_ptr<const SourceFile>& file, std::vector<Error>* faults) {
  // The version comes first, since a later language need not parse as this one.
  TreeBuilder heading(file, nullptr);
  read<peg::seq<peg::gap, peg::breaks, peg::must<peg::version>>>(*file, heading);
  const Syntax version = heading.finished()[0][0];
  if (version.integer() != language_version) {
    throw Error(version.at, fmt::format("this file is in version {} of the language, and this Abax "
                                        "reads version {}",
                                        version.text, language_version));
  }
  TreeBuilder tree(file, faults);
  read<peg::file>(*file, tree);
  return tree.finished();
}

std::size_t endless_grammar_rules() { return peg::analyze<peg::file>(); }

}  // namespace abax
