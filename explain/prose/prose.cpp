#include "abax/explain/prose/prose.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <functional>

#include "abax/explain/prose/english.hpp"
#include "abax/explain/prose/equipment.hpp"
#include "abax/explain/prose/writer.hpp"
#include "abax/grammar/load/amendments.hpp"
#include "abax/grammar/notation.hpp"

namespace abax {
namespace {

using namespace inflection;

// Each as a sentence. Bans hold together; other effects follow one another.
std::string in_turn(const std::vector<std::string>& clauses, bool after_another = false) {
  std::string text;
  for (const std::string& clause : clauses) {
    const bool then =
        after_another && !clause.starts_with("the move is ") && clause != capitalised(clause);
    text.append(" ").append(
        sentence(!then ? clause : (clause.starts_with("if ") ? "then, " : "then ") + clause));
    after_another = true;
  }
  return text;
}

}  // namespace

class Prose::Writer {
 public:
  explicit Writer(const Rules& rules)
      : vocabulary(rules),
        rules_(rules),
        game_(*rules.description),
        phraser_(rules, vocabulary),
        deeds_(rules, vocabulary, phraser_) {}

  const Vocabulary vocabulary;

  std::string of(std::size_t index) {
    index = rules_.clauses[index].move.value_or(index);
    if (const auto known = known_.find(index); known != known_.end()) return known->second;
    const Clause& clause = rules_.clauses[index];
    std::string text = passage(!clause.active, [&] {
      const auto own = authored(index);
      return own ? sentence(*own) : composed(index);
    });
    if (!clause.active) {
      text = text.empty() ? "This rule does not apply under these options."
                          : "Not under these options: " + text;
    } else if (text.empty() && clause.listed) {
      text = "This keeps a record of the move, for other rules to read.";
    }
    return known_[index] = text;
  }

  std::string of(const Option& option) {
    return passage(false, [&] {
      return sentence(phraser_.wording(option).value_or(option_sentence(option)));
    });
  }

  std::string wins(Player winner) const {
    return winner == Player::nobody ? "The game is drawn"
                                    : capitalised(vocabulary.side(winner)) + " wins";
  }

  std::string ending(std::size_t index, Player winner, Player mover) {
    const Syntax& line = *rules_.clauses[index].statement;
    const std::string general = of(index);
    return passage(false, [&] {
      const bool a_side = line.find(Tag::a_side) != nullptr;
      const Setting setting = phraser_.of_side(!a_side                 ? mover
                                               : line.find(Tag::loses) ? other(winner)
                                                                       : winner);
      const bool plain =
          a_side || line.find(Tag::draw) ||
          phraser_.core().is_constant(phraser_.phrase(line.operand(0), setting).value.expr);
      const auto reason = plain && !authored(index) ? deeds_.proviso(line, setting) : std::nullopt;
      if (reason) return fmt::format("{}, because {}.", wins(winner), reason->text);
      phraser_.begin(false);
      const std::string lead = vocabulary.finished(wins(winner));
      return general.starts_with(lead) ? general : fmt::format("{}. {}", lead, general);
    });
  }

  std::vector<Error> faults() {
    std::vector<Error> found;
    const auto check = [&](const Syntax* says, const std::function<Setting()>& setting) {
      if (says == nullptr || says->at.file != game_.at.file) return;
      try {
        phraser_.begin(true);
        phraser_.check_holes(*says, setting());
      } catch (const Error& fault) {
        const auto same = [&](const Error& old) {
          return old.location().offset == fault.location().offset;
        };
        if (std::ranges::none_of(found, same)) found.push_back(fault);
      }
    };
    const auto anywhere = [&] { return phraser_.of_mover(); };
    for (const Option& option : rules_.options) check(option.says, anywhere);
    for (const Syntax* state : game_.states) check(state->find(Tag::says), anywhere);
    for (std::size_t i = 0; i < rules_.clauses.size(); ++i) {
      const Clause& clause = rules_.clauses[i];
      const Syntax* says = clause.statement->find(Tag::says);
      check(says, [&] { return setting_of(i); });
      const Syntax* parameter = says ? unspoken_parameter(*clause.statement, *says) : nullptr;
      if (parameter != nullptr && says->at.file == game_.at.file) {
        found.emplace_back(says->at,
                           fmt::format("this would read alike for any `{0}`; put `{{{0}}}` in it",
                                       (*parameter)[0].text));
      }
      for (const Syntax* anew : game_.files.front().all(Tag::reworded)) {
        if ((*anew)[0].text != "option" && (*anew)[1].text == clause.name && !clause.move) {
          check(anew->find(Tag::says), [&] { return setting_of(i); });
        }
      }
    }
    return found;
  }

 private:
  std::string passage(bool switched_off, const std::function<std::string()>& write) {
    phraser_.begin(switched_off);
    try {
      const std::string text = write();
      return vocabulary.finished(text + phraser_.glosses(text));
    } catch (const Error&) {
      return switched_off ? "" : "This rule is too intricate to put into words.";
    } catch (const TooLarge&) {
      return "This rule is too intricate to put into words.";
    }
  }

  // The stage that has this line, and the line that heads it, which for a move is itself.
  std::pair<const Description::Stage*, const Syntax* const*> place_of(const Syntax& line) const {
    for (const Description::Stage& stage : game_.stages) {
      const Syntax* const* head = nullptr;
      for (const Syntax* const& other : stage.lines) {
        if (heads_effects(*other)) head = &other;
        if (other == &line) return {&stage, head};
      }
    }
    return {};
  }

  // Whether the line's stage has no move but a choice of a cell, or a pass.
  bool only_chooses(const Syntax& line) const {
    const auto& lines = place_of(line).first->lines;
    return std::ranges::count(lines, Tag::choose, &Syntax::tag) != 0 &&
           std::ranges::none_of(lines, [](const Syntax* other) {
             return other->tag >= Tag::move && other->tag < Tag::choose;
           });
  }

  std::vector<Words> placeholders(const Syntax& definition) {
    std::vector<Words> arguments;
    for (const Syntax* parameter : definition.all(Tag::parameter))
      arguments.push_back(phraser_.placeholder(*parameter));
    return arguments;
  }

  Setting setting_of(std::size_t index) {
    const Clause& clause = rules_.clauses[index];
    const Syntax& line = *clause.statement;
    Setting setting = phraser_.of_mover();
    if (clause.kind == Clause::Kind::definition)
      return phraser_.entered(line, placeholders(line), setting);
    if (clause.kind == Clause::Kind::result || clause.kind == Clause::Kind::phase ||
        clause.kind == Clause::Kind::opener) {
      const bool a_side = line.find(Tag::a_side) != nullptr;
      setting.mover = a_side ? "that side" : "the player to move";
      setting.opponent = a_side ? "the other side" : "the other player";
    }
    if (clause.kind != Clause::Kind::move && clause.kind != Clause::Kind::effect) return setting;
    const Syntax* const* head = place_of(line).second;
    if ((*head)->tag != Tag::move)
      setting.to = (*head)->tag == Tag::remove ? "just cleared" : "played to";
    if ((*head)->tag == Tag::choose) setting.from = setting.to = "chosen";
    if (((*head)->tag == Tag::before_each || (*head)->tag == Tag::after_each) && only_chooses(line))
      setting.from = setting.to = "chosen";
    for (; *head != &line; ++head) {
      if ((*head)->tag == Tag::let) deeds_.bind(**head, setting);
    }
    return setting;
  }

  std::optional<std::string> authored(std::size_t index) {
    const Clause& clause = rules_.clauses[index];
    if (clause.kind == Clause::Kind::definition || clause.kind == Clause::Kind::region)
      return std::nullopt;
    const auto forms = phraser_.wording(*clause.statement, clause.name, setting_of(index), index);
    return forms && !forms->first.empty() ? std::optional(forms->first) : std::nullopt;
  }

  std::string composed(std::size_t index) {
    const Clause& clause = rules_.clauses[index];
    const Syntax& line = *clause.statement;
    if (clause.kind == Clause::Kind::board) return board_sentence(rules_.board, vocabulary);
    if (clause.kind == Clause::Kind::piece) return piece_sentence(rules_, line, vocabulary);
    if (clause.kind == Clause::Kind::region)
      return region_sentence(*std::ranges::find(rules_.regions, clause.name, &Region::name),
                             vocabulary);
    if (clause.kind == Clause::Kind::setup) return setup(line);
    if (clause.kind == Clause::Kind::endless) return endless_sentence(rules_);
    if (clause.kind == Clause::Kind::followup) {
      return fmt::format(
          "The further move called {} is made only when a rule calls for it, and is skipped if it "
          "offers nothing but a pass.",
          in_quotes(clause.name));
    }
    Setting setting = setting_of(index);
    if (clause.kind == Clause::Kind::definition) return definition(line);
    if (clause.kind == Clause::Kind::opener) return opener(line, setting);
    if (clause.kind == Clause::Kind::phase) return phase(line, setting);
    if (clause.kind == Clause::Kind::result) return result(line, setting);
    if (clause.kind == Clause::Kind::roll) return sentence(deeds_.roll(line, setting));
    if (clause.kind == Clause::Kind::move) return move(index, setting);
    std::vector<std::string> clauses = deeds_.rule(line, setting);
    const Tag head = (*place_of(line).second)->tag;
    if (!clauses.empty() && (head == Tag::before_each || head == Tag::after_each) &&
        line.tag != Tag::forbid && line.tag != Tag::require) {
      clauses[0].insert(0, head == Tag::before_each ? "before each move, " : "after each move, ");
    }
    return in_turn(clauses);
  }

  std::string setup(const Syntax& line) {
    std::vector<std::string> clauses;
    if (line.tag == Tag::diagram) {
      Rules whole;
      whole.board = rules_.board;
      whole.board.cells |= whole.board.left_out;
      whole.kinds = rules_.kinds;
      whole.pile_room = rules_.pile_room;
      const std::vector<Piece> pieces = read_board(whole, line.operand(0).text);
      std::map<std::pair<Player, std::size_t>, CellSet> places;
      std::map<Player, std::map<int, CellSet>> piles;
      for (const Cell cell : rules_.board.cells) {
        const Piece piece = pieces[index_of(cell)];
        if (piece.present() && !piece.is_pile()) places[{piece.owner, piece.kind}].insert(cell);
        for (const Player side : {Player::first, Player::second, Player::nobody}) {
          if (piece.is_pile() && piece.count_of(side) > 0)
            piles[side][piece.count_of(side)].insert(cell);
        }
      }
      for (const auto& [side, sizes] : piles)
        clauses.push_back(deeds_.starting_piles(vocabulary.declaration_of(0), side, sizes));
      for (const auto& [piece, cells] : places) {
        clauses.push_back(
            deeds_.starting(vocabulary.declaration_of(piece.second), piece.first, cells));
      }
    }
    for (const Player side : {Player::first, Player::second}) {
      for (const std::string& clause :
           line.tag == Tag::diagram ? std::vector<std::string>{} : deeds_.setup(line, side)) {
        if (std::ranges::count(clauses, clause) == 0) clauses.push_back(clause);
      }
    }
    std::string text;
    for (const std::string& clause : clauses) text.append(" ").append(sentence(clause));
    return text.empty() ? "This sets out no pieces." : text;
  }

  std::string definition(const Syntax& line) {
    const std::vector<Words> arguments = placeholders(line);
    const Setting setting = phraser_.of_mover();
    const std::string name = in_quotes(line[0].text);
    if (line.tag == Tag::action) {
      const std::vector<std::string> clauses = deeds_.action(line, arguments, setting);
      return clauses.empty() ? ""
                             : fmt::format("Where a rule calls for {}, {}.", name,
                                           fmt::join(clauses, "; then "));
    }
    const Words words = phraser_.defined(line, arguments, setting);
    if (words.value.type != Type::truth)
      return fmt::format("In these rules {} means {}{}.", name, names_way(words) ? "going " : "",
                         words.text);
    return fmt::format("The {} condition {}.", name,
                       words.fixed ? words.text + " holds" : "holds when " + words.text);
  }

  std::string opener(const Syntax& statement, const Setting& setting) {
    const Words who = phraser_.phrase((*statement.find(Tag::opener))[0], setting);
    const Syntax* phase = statement.tag == Tag::opens ? statement.find(Tag::name) : nullptr;
    const std::string what = statement.tag == Tag::phase ? "it"
                             : phase != nullptr
                                 ? fmt::format("the {} phase", in_quotes(phase->text))
                                 : "the game";
    return who.shape == Words::Shape::closed
               ? sentence(fmt::format("{} begins {}", who.text, what))
               : fmt::format("The one who begins {} is {}.", what, who.text);
  }

  std::string phase(const Syntax& heading, const Setting& setting) {
    const Syntax* until = heading.find(Tag::until);
    const Words end =
        until != nullptr ? phraser_.phrase((*until)[0], setting) : Words{.fixed = false};
    std::string text = fmt::format("The {} phase {}.", in_quotes(heading[0].text),
                                   !end.fixed   ? "lasts until, between turns, " + end.text
                                   : *end.fixed ? "is skipped"
                                                : "lasts to the end of the game");
    if (const Syntax* statement = game_.opener_of(heading))
      text += " " + opener(*statement, setting);
    return text;
  }

  std::string result(const Syntax& line, Setting setting) {
    const char* verb = line.find(Tag::loses) != nullptr ? "lose" : "win";
    std::string lead = "the game is drawn", tail;
    if (line.find(Tag::a_side) != nullptr) {
      lead = fmt::format("a side {}s", verb);
    } else if (line.find(Tag::draw) == nullptr) {
      const Words who = phraser_.phrase(line.operand(0), setting);
      const Node node = phraser_.core()[who.value.expr];
      if (node.op == Op::mover) setting.mover = "that player";
      if (node.high > 1 && node.low <= 1) {
        lead = "the game ends";
        tail = fmt::format(" The {} is {}. If that is neither side, the game is drawn.",
                           *verb == 'l' ? "loser" : "winner", who.text);
      } else if (who.shape != Words::Shape::closed) {
        lead = "the game ends";
        tail = fmt::format(" The {} is {}.", *verb == 'l' ? "loser" : "winner", who.text);
      } else if (node.low <= 1) {
        lead = fmt::format("{} {}s", who.text, verb);
      }
    }
    const auto when = deeds_.proviso(line, setting);
    if (when) {
      const std::string text = fmt::format("{} when {}", lead, when->text);
      return sentence(boost::replace_first_copy(text, " when that side ", " when it ")) + tail;
    }
    return phraser_.phrase((*line.find(Tag::when))[0], setting).fixed == true
               ? sentence(lead + " at once") + tail
               : "";
  }

  std::string move(std::size_t index, Setting& setting) {
    const Syntax& line = *rules_.clauses[index].statement;
    const Stage& stage =
        *std::ranges::find(rules_.stages, (*place_of(line).first->heading)[0].text, &Stage::name);
    const auto rule = std::ranges::find(stage.moves, index, &MoveRule::clause);
    std::string text =
        sentence(deeds_.move(line, stage, rule != stage.moves.end() ? &*rule : nullptr, setting));
    for (const Clause& part : rules_.clauses) {
      if (part.move == index &&
          (part.active || part.statement->tag == Tag::let || rule == stage.moves.end())) {
        text += in_turn(deeds_.effect(*part.statement, setting), true);
      }
    }
    return text;
  }

  const Rules& rules_;
  const Description& game_;
  Phraser phraser_;
  Deeds deeds_;
  std::map<std::size_t, std::string> known_;
};

Prose::Prose(const Rules& rules) : writer_(std::make_unique<Writer>(rules)) {}
Prose::Prose(Prose&&) noexcept = default;
Prose::~Prose() = default;

std::string Prose::of(std::size_t clause) const { return writer_->of(clause); }
std::string Prose::of(const Option& option) const { return writer_->of(option); }
std::vector<Error> Prose::faults() const { return writer_->faults(); }

std::string Prose::ending(std::size_t clause, Player winner, Player mover) const {
  return writer_->ending(clause, winner, mover);
}

std::string Prose::side(Player player) const {
  return writer_->vocabulary.finished(writer_->vocabulary.side(player));
}

std::string Prose::wins(Player winner) const {
  return writer_->vocabulary.finished(writer_->wins(winner));
}

std::string Prose::piece(std::size_t kind, bool plural) const {
  return writer_->vocabulary.piece(writer_->vocabulary.declaration_of(kind), plural);
}

std::string Prose::route(const std::vector<Cell>& cells) const {
  return writer_->vocabulary.route(cells);
}

std::string Prose::cell(bool plural) const { return writer_->vocabulary.cell(plural); }

}  // namespace abax
