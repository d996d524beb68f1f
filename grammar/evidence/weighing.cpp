#include <algorithm>

#include "abax/grammar/evidence/changes.hpp"

namespace abax {
namespace {

void add_sources(Evidence& evidence, const Evidence& more) {
  for (std::size_t i = 0; i < more.sources.size(); ++i) {
    if (std::ranges::count(evidence.sources, more.sources[i]) != 0) continue;
    evidence.sources.push_back(more.sources[i]);
    evidence.places.push_back(more.places[i]);
  }
}

// The weakest links speak for the rule, with their own sources.
Evidence weakest(const Evidence& own, const std::vector<Change>& changes) {
  Evidence evidence = own;
  for (const Change& change : changes) {
    if (change.evidence.rank() < evidence.rank()) {
      evidence = change.evidence;
    } else if (change.evidence.rank() == evidence.rank()) {
      add_sources(evidence, change.evidence);
      // What this game has itself decided is borrowed from nobody.
      if (evidence.rank() == 0 && change.evidence.borrowed_from.empty())
        evidence.borrowed_from.clear();
    }
  }
  evidence.stated = own.stated;
  for (const Change& change : changes) evidence.changed.push_back(change.name);
  return evidence;
}

}  // namespace

void weigh_evidence(Rules& rules) {
  for (std::size_t i = 0; i < rules.clauses.size(); ++i) {
    Clause& clause = rules.clauses[i];
    if (clause.move) {
      clause.evidence = rules.clauses[*clause.move].evidence;
      continue;
    }
    const Testimony testimony = testimony_for(*rules.description, *clause.statement, clause.name);
    clause.evidence = testimony.evidence;
    clause.listed = clause.listed || clause.evidence.stated;
    if (clause.kind == Clause::Kind::definition && !clause.listed) continue;
    clause.evidence =
        weakest(clause.evidence, changes_beneath(rules, i, {testimony.generation, !clause.active}));
  }
}

}  // namespace abax
