#include "abax/grammar/evidence/changes.hpp"

#include <algorithm>
#include <set>

#include "abax/grammar/load/declarations.hpp"

namespace abax {
namespace {

using Lines = Description::Lines;

bool has_twin(const Lines& lines, const Syntax& line) {
  return std::ranges::any_of(lines, [&](const Syntax* other) { return other->same_as(line); });
}

// The lines of play that set a piece of state, and the actions through which they do.
class Setters {
 public:
  Setters(const Description& game, const Description::Generation& generation, const Syntax& state)
      : game_(game), generation_(generation), state_(state) {
    for (const Description::Stage& stage : generation.stages) {
      for (const Syntax* line : stage.lines) {
        if (sets(*line)) found.push_back(line);
      }
    }
  }

  Lines found;

 private:
  const Syntax* meaning(const Syntax& name) const {
    const Scope* scope = game_.scope_of.at(name.at.file.get());
    return (scope == &game_.scopes.front() ? generation_.scope : *scope).find(name.text);
  }

  bool sets(const Syntax& line) {
    if (line.tag != Tag::set && line.tag != Tag::perform) return false;
    const Syntax* named = meaning(line.operand(0).head());
    if (named == nullptr || line.tag == Tag::set) return named != nullptr && named->same_as(state_);
    if (const auto [known, fresh] = actions_.emplace(named, false); !fresh) return known->second;
    bool any = false;
    for (const Syntax& part : named->parts) any = sets(part) || any;
    if (any) found.push_back(named);
    return actions_[named] = any;
  }

  const Description& game_;
  const Description::Generation& generation_;
  const Syntax& state_;
  std::map<const Syntax*, bool> actions_;
};

const Syntax* piles_in(const Scope& scope) {
  for (const auto& [name, statement] : scope.names) {
    if (statement->tag == Tag::piece && statement->find(Tag::piled) != nullptr)
      return statement->find(Tag::piled);
  }
  return nullptr;
}

// Whether a move or an effect, or one in this action, handles pieces.
bool handles_pieces(const Syntax& line) {
  return (line.tag >= Tag::move && line.tag <= Tag::choose) ||
         (line.tag >= Tag::put && line.tag <= Tag::turn) ||
         (line.tag == Tag::action && std::ranges::any_of(line.parts, handles_pieces));
}

class Search {
 public:
  Search(const Rules& rules, const Inquiry& inquiry)
      : rules_(rules),
        game_(*rules.description),
        inquiry_(inquiry),
        then_(game_.generations[inquiry.since]) {}

  void add(const std::string& name, Evidence evidence) {
    if (std::ranges::count(found_, name, &Change::name) == 0) {
      found_.push_back({name, std::move(evidence)});
    }
  }

  void add(const std::string& name, const Syntax& statement) {
    add(name, testimony_for(game_, statement, name).evidence);
  }

  void visit(const Syntax& statement) {
    if (seen_.insert(&statement).second) pending_.push_back(&statement);
  }

  // A sentence about going on with the turn tells what the further move may be.
  void compare_followups(const Syntax& line) {
    if (line.tag != Tag::continue_with || !inquiry_.of_words) return;
    const std::string& name = line.operand(0).text;
    const auto moves = [&](const std::vector<Description::Stage>& stages) {
      Lines lines;
      for (const Description::Stage& stage : stages) {
        if ((*stage.heading)[0].text == name) lines = stage.lines;
      }
      return lines;
    };
    const auto same = [](const Syntax* a, const Syntax* b) { return a->same_as(*b); };
    if (!std::ranges::equal(moves(then_.stages), moves(game_.stages), same)) add(name, Evidence{});
  }

  std::vector<Change> run(bool laid_on_board) {
    laid_on_board_ = laid_on_board;
    for (std::size_t i = 0; i < pending_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
      if (handles_pieces(*pending_[i])) follow_piles();
      const auto read = rules_.readings->by_statement.find(pending_[i]);
      if (read == rules_.readings->by_statement.end()) continue;
      for (const auto& [place, reading] : read->second) {
        const bool excused = inquiry_.excused && inquiry_.excused(reading);
        if (!excused && (!reading.dead || inquiry_.switched_off_too)) follow(reading);
      }
    }
    return found_;
  }

 private:
  void follow(const Reading& reading) {
    const bool of_game = game_.scope_of.at(reading.file) == &game_.scopes.front();
    const Syntax *now = reading.declaration, *old = of_game ? then_.scope.find(reading.name) : now;
    const bool of_pieces = reading.kind == Reading::Kind::pieces;
    if (now == nullptr ? of_pieces : now->tag == Tag::piece) follow_piles();
    if (now == nullptr) {
      if (old != nullptr) add(reading.name, Evidence{});
      if (reading.kind != Reading::Kind::name && !of_pieces) follow_board(reading);
      return;
    }
    if (now->tag == Tag::option) {
      const auto option = std::ranges::find(rules_.options, reading.name, &Option::name);
      const auto before = std::ranges::find(then_.options, reading.name, &Option::name);
      if (before == then_.options.end() || before->chosen != option->chosen) {
        add(reading.name, option->evidence());
      }
      return;
    }
    // A variant that replaces a definition and tags it cannot vouch that tag away.
    if (!inquiry_.of_words && of_game && inquiry_.since > 0 &&
        now->find(Tag::evidence) != nullptr && game_.generation_of(*now) == inquiry_.since) {
      const Syntax* replaced = game_.generations[inquiry_.since - 1].scope.find(reading.name);
      if (replaced != nullptr) old = replaced;
    }
    if (old == nullptr || !same_meaning(*old, *now)) add(reading.name, *now);
    if (now->tag == Tag::state && !seen_.contains(now)) follow_setters(*now);
    visit(*now);
  }

  // A piece's letters and plural are no part of any rule.
  static bool same_meaning(const Syntax& old, const Syntax& now) {
    if (old.tag != Tag::piece || now.tag != Tag::piece) return old.same_as(now);
    const Syntax *a = old.find(Tag::owner), *b = now.find(Tag::owner);
    return old[0].text == now[0].text && (a && b ? a->same_as(*b) : a == b);
  }

  // Piles change what it is to move, capture or count. Their room matters only where it can run
  // out, and the piece's own sentence tells of that.
  void follow_piles() {
    const Syntax *old = piles_in(then_.scope), *now = piles_in(game_.scopes.front());
    const bool same = old != nullptr && now != nullptr
                          ? inquiry_.of_words || !rules_.piles_can_fill || old->same_as(*now)
                          : old == now;
    if (!same && !laid_on_board_) add((*game_.pieces[0])[0].text, *game_.pieces[0]);
  }

  void follow_board(const Reading& reading) {
    const Syntax &now = *game_.board, *old = then_.board;
    const bool reshaped = old == nullptr || old->tag != now.tag ||
                          (old->find(Tag::hexes) == nullptr) != (now.find(Tag::hexes) == nullptr);
    const bool read_in_full = reading.kind == Reading::Kind::extent ||
                              (reading.kind == Reading::Kind::lines && now.tag == Tag::drawn);
    const bool generic = inquiry_.of_words && !laid_on_board_ &&
                         (reading.file->shipped_library || reading.kind == Reading::Kind::lines);
    if (!reshaped && (!read_in_full || generic)) return;
    if (reshaped || !old->same_as(now)) add("board", now);
    visit(now);
  }

  void follow_setters(const Syntax& state) {
    const Lines now = Setters(game_, game_.generations.back(), state).found;
    const Lines old = Setters(game_, then_, state).found;
    std::size_t fresh = 0;
    for (const Syntax* setter : now) {
      if (setter->tag != Tag::action) visit(*setter);
      if (has_twin(old, *setter)) continue;
      ++fresh;
      const std::string name = setter->tag == Tag::action ? (*setter)[0].text : setter->label();
      add(name.empty() ? state[0].text : name, *setter);
    }
    if (fresh == 0 && now.size() != old.size()) add(state[0].text, Evidence{});
  }

  const Rules& rules_;
  const Description& game_;
  const Inquiry& inquiry_;
  const Description::Generation& then_;
  bool laid_on_board_ = false;
  std::set<const Syntax*> seen_;
  Lines pending_;
  std::vector<Change> found_;
};

}  // namespace

Testimony testimony_for(const Description& game, const Syntax& statement, const std::string& name) {
  Testimony testimony{evidence_of(statement), game.generation_of(statement)};
  const bool of_setup = std::ranges::any_of(
      game.setups, [&](const Syntax* setup) { return &setup->parts.back() == &statement; });
  for (std::size_t i = testimony.generation; i < game.generations.size(); ++i) {
    // A file's own tag is more particular than its voucher, which may be for a namesake.
    if (i == testimony.generation && testimony.evidence.stated) continue;
    for (const Syntax* voucher : game.generations[i].file->all(Tag::vouch)) {
      const bool plural = statement.tag == Tag::piece && voucher->mentions(statement[1].text);
      if (voucher->mentions(name) || plural || (of_setup && voucher->mentions("setup"))) {
        testimony = {evidence_of(*voucher), i};
      }
    }
  }
  const Description::Generation& witness = game.generations[testimony.generation];
  for (std::string& key : testimony.evidence.sources) {
    if (witness.source_keys.contains(key)) key = witness.source_keys.at(key);
  }
  if (&witness != &game.generations.back()) testimony.evidence.borrowed_from = witness.name;
  return testimony;
}

std::vector<Change> changes_beneath(const Rules& rules, const Syntax& statement,
                                    const Inquiry& inquiry) {
  if (!rules.readings) return {};
  Search search(rules, inquiry);
  search.visit(statement);
  return search.run(false);
}

std::vector<Change> changes_beneath(const Rules& rules, std::size_t clause,
                                    const Inquiry& inquiry) {
  if (!rules.readings) return {};
  const Description& game = *rules.description;
  const Clause& whole = rules.clauses[clause];
  Search search(rules, inquiry);
  search.visit(*whole.statement);
  search.compare_followups(*whole.statement);
  const auto add_part = [&](const Syntax& part, const std::string& name) {
    if (game.generation_of(part) > inquiry.since) search.add(name, part);
    search.visit(part);
    search.compare_followups(part);
  };
  for (std::size_t i = clause + 1; whole.kind == Clause::Kind::move && i < rules.clauses.size();
       ++i) {
    if (rules.clauses[i].move == clause) add_part(*rules.clauses[i].statement, whole.name);
  }
  // An effect rests on each earlier `let` of its move that it reads, however indirectly.
  std::vector<const Syntax*> readers{whole.statement};
  for (std::size_t i = clause; whole.kind == Clause::Kind::effect && i > 0; --i) {
    if (rules.clauses[i - 1].kind != Clause::Kind::effect) break;
    const Syntax& line = *rules.clauses[i - 1].statement;
    const auto reads = [&](const Syntax* reader) { return reader->mentions(line[0].text); };
    if (line.tag != Tag::let || std::ranges::none_of(readers, reads)) continue;
    search.visit(line);
    readers.push_back(&line);
  }
  if (const Syntax* opener =
          whole.kind == Clause::Kind::phase ? game.opener_of(*whole.statement) : nullptr) {
    add_part(*opener, "opener");
  }
  return search.run(whole.kind == Clause::Kind::setup || whole.kind == Clause::Kind::region);
}

}  // namespace abax
