// Who plays a table's rules, and for how many games.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "abax/study/plan/study.hpp"
#include "abax/study/read/document.hpp"

namespace abax::study {

// An agent or a pairing, with the files that it and one game need.
struct Seating {
  const Entry* entry = nullptr;
  Condition cell;
  std::shared_ptr<const Description> description;
  std::string digest = {};  // of the variant in hand, with this seating's evaluations
};

class Seater {
 public:
  Seater(const Study& study, const Entry& top, OutsideCommands commands);

  // For a `[[rules]]` table. Those that confirm a search's choices come last.
  std::vector<Seating> seatings(const Entry& rules) const;

 private:
  // The first of the tables that has a key gives its value.
  using Tables = std::vector<const Entry*>;

  std::uint64_t shortened(std::uint64_t games) const;
  std::string checked_agent(const Entry& entry) const;
  Seating seating(const Entry& entry, std::size_t seats, Tables tables) const;

  const Study& study_;
  const Entry& top_;
  OutsideCommands commands_;
  std::map<std::string, std::string> names_;
  std::set<std::string> replaced_;  // the names that a quick run gives to other agents
  std::vector<Entry> usual_confirmers_;
};

// Makes every output of a quick run say that it is one, and name any agent that stood in.
void mark_quick_run(Study& study);

}  // namespace abax::study
