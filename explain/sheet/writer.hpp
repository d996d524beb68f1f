// A rule sheet being written, and the parts that it is written in.
#pragma once

#include <string>
#include <vector>

#include "abax/explain/prose/prose.hpp"
#include "abax/explain/sheet/sheet.hpp"

namespace abax::sheet {

class Draft {
 public:
  explicit Draft(const Rules& game);

  void section(const std::string& heading, int level = 1);
  void paragraph(const std::string& text);
  // A clause's sentence under its name, and then `more`.
  void rule(std::size_t clause, int depth = 0, const std::string& more = "");
  template <class Block>
  void add(Block block) {
    sheet.sections.back().blocks.emplace_back(std::move(block));
  }

  // The clauses of a kind that are in force.
  std::vector<std::size_t> clauses_of(Clause::Kind kind) const;
  // Nothing for a rule that its author left without a name.
  std::string label_of(std::size_t clause) const;
  // Whether an expression depends on where the pieces stand.
  bool reads_pieces(Expr expression) const;
  // Whether a turn can have more than one move.
  bool has_further_moves() const;
  // The phases that play can reach. Options may end the first before it begins.
  std::vector<std::size_t> phases() const;
  // the “opening” phase
  std::string phase_name(std::size_t phase) const;

  const Rules& rules;
  const Prose prose;
  const Position start;
  Sheet sheet;
  std::vector<std::size_t> told;  // the clauses so far, for the evidence table
};

void write_aim(Draft& draft);
void write_equipment(Draft& draft);
void write_tracks(Draft& draft);
void write_throw(Draft& draft, const Stage& phase);
void write_setup(Draft& draft);
void write_turns_and_captures(Draft& draft);
void write_endings(Draft& draft);
void write_notation(Draft& draft);
void write_examples(Draft& draft);
// The evidence for all that has been told, and the sources that it cites.
void write_evidence(Draft& draft);

}  // namespace abax::sheet
