#include "abax/explain/prose/second_person.hpp"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <optional>

#include "abax/explain/prose/english.hpp"

namespace abax {
namespace {

using Words = std::vector<std::string>;

// `list` has a space at each end, and between its words.
bool is_among(const std::string& word, std::string_view list) {
  return list.find(" " + boost::trim_right_copy_if(word, boost::is_any_of(",.;:")) + " ") !=
         list.npos;
}

constexpr std::string_view unchanging = " must may can cannot could would will did had took made ";
constexpr std::string_view adverbs = " then also first now still instead always never ";
constexpr std::string_view openers =
    " and as but if If once Once or so that then Then unless Unless until when When where while ";
constexpr std::string_view new_subjects =
    " that which who whose whom if when where while unless until as he it they so because ";
// What players do. After "and", any other word in -s may as well be a noun.
constexpr std::string_view deeds =
    " adds asks bears does lays captures chooses counts drops empties enters has is keeps leaves "
    "lifts "
    "loses "
    "makes "
    "moves passes places plays puts removes scores sows takes throws turns wins goes gains ";

// The verb as it goes with "you", if it is one that goes with "he".
std::optional<std::string> for_you(const std::string& word) {
  const std::size_t end = std::min(word.find_first_of(",.;:"), word.size());
  const std::string verb = word.substr(0, end), stop = word.substr(end);
  if (is_among(verb, unchanging)) return word;
  for (const auto& [he, you] : {std::pair("has", "have"), {"is", "are"}, {"was", "were"}}) {
    if (verb == he) return you + stop;
  }
  if (!verb.ends_with('s') || verb.ends_with("ss") || verb.ends_with("'s")) return std::nullopt;
  if (verb.ends_with("ies")) return verb.substr(0, end - 3) + "y" + stop;
  const bool has_e = verb.ends_with("sses") || verb.ends_with("ches") || verb.ends_with("shes") ||
                     verb.ends_with("oes");
  return verb.substr(0, end - (has_e ? 2 : 1)) + stop;
}

class Sentence {
 public:
  explicit Sentence(const std::string& text) { boost::split(words_, text, boost::is_space()); }

  std::string addressed() {
    turn_relative_clause();
    for (at_ = 0; at_ < words_.size(); ++at_) {
      if (take_subject()) continue;
      const std::string& word = words_[at_];
      const std::size_t start = at_ > 0 && words_[at_ - 1] == "so" ? at_ - 1 : at_;
      const bool joined = start > 0 && is_among(words_[start - 1], " and or then but ");
      const bool after_comma = start > 1 && words_[start - 2].ends_with(',');
      if (met_ && joined && (own_clause_ || after_comma) && is_among(word, deeds))
        words_[at_] = for_you(word).value_or(word);
      else if (is_among(word, new_subjects))
        own_clause_ = false;
    }
    for (at_ = 0; at_ < words_.size(); ++at_) take_possessive();
    return capitalised(boost::join(words_, " "));
  }

 private:
  std::string word(std::size_t ahead) const {
    return at_ + ahead < words_.size() ? words_[at_ + ahead] : "";
  }
  void replace(std::size_t count, const std::string& by) {
    words_.erase(words_.begin() + at_ + 1, words_.begin() + at_ + count);
    words_[at_] = by;
  }

  // "A player who has no move loses" is "If the player has no move, the player loses".
  void turn_relative_clause() {
    const auto is_pronoun = [](const std::string& it) { return is_among(it, " he him his they "); };
    if (word(0) != "A" || !is_among(word(1), " player side ") || !is_among(word(2), " who that ") ||
        !for_you(word(3)) || std::ranges::any_of(words_, is_pronoun))
      return;
    const auto verb = std::find_if(words_.begin() + 4, words_.end(), [](const std::string& it) {
      return is_among(it, " loses wins passes must may ");
    });
    if (verb == words_.end()) return;
    if (!verb[-1].ends_with(',')) verb[-1] += ',';
    std::string clause = boost::join(Words(words_.begin() + 3, verb), " ");
    boost::replace_all(clause, " or who ", " or the player ");
    *this = Sentence("If the player " + clause + " the player " +
                     boost::join(Words(verb, words_.end()), " "));
  }

  bool take_subject() {
    const bool is_side = at_ == 0 && word(0) == "A" && word(1) == "side";
    const bool is_it =
        of_side_ && word(0) == "it" && is_among(words_[at_ - 1], " when if once as ");
    const bool is_player = is_among(word(0), at_ == 0 ? " A The " : " the ") && word(1) == "player";
    if (!is_side && !is_it && !is_player) return false;
    if (at_ > 0 && !words_[at_ - 1].ends_with(',') && !is_among(words_[at_ - 1], openers))
      return false;
    const std::size_t length = is_it ? 1 : 2;
    const std::size_t verb = at_ + length + (is_among(word(length), adverbs) ? 1 : 0);
    const auto turned = for_you(word(verb - at_));
    if (!turned) return false;
    words_[verb] = *turned;
    replace(length, "you");
    of_side_ |= is_side;
    return met_ = own_clause_ = true;
  }

  void take_possessive() {
    const bool the = is_among(word(0), " The the ");
    // After other words, "their" is as often the pieces'.
    const bool their = word(0) == "their" &&
                       (is_among(word(1), " own turn ") ||
                        (at_ > 0 && is_among(words_[at_ - 1], " all behind from move of only ")));
    if ((the && word(1) == "player's") || (of_side_ && word(0) == "that" && word(1) == "side's"))
      replace(2, "your");
    else if (the && is_among(word(1), " player's "))
      replace(2, "yours" + word(1).substr(word(1).size() - 1));
    else if ((met_ && (their || (the && is_among(word(1), " opponent opponent's ")))) ||
             (of_side_ && word(0) == "its"))
      replace(1, "your");
  }

  Words words_;
  std::size_t at_ = 0;
  // Whether "you" has come at all, in this clause, and for "a side".
  bool met_ = false, own_clause_ = false, of_side_ = false;
};

}  // namespace

std::vector<std::string> sentences_in(const std::string& text) {
  std::vector<std::string> sentences;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t stop = std::min(text.find(". ", start), text.size() - 1);
    sentences.push_back(text.substr(start, stop + 1 - start));
    start = stop + 2;
  }
  return sentences;
}

std::string addressed(const std::string& text) {
  std::vector<std::string> sentences = sentences_in(text);
  for (std::string& one : sentences) one = Sentence(one).addressed();
  return boost::join(sentences, " ");
}

}  // namespace abax
