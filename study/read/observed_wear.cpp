#include "abax/study/read/observed_wear.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "abax/grammar/notation.hpp"

namespace abax::study {

ObservedWear::ObservedWear(const Entry& top) {
  const Entry* wear = top.find("wear");
  if (wear == nullptr) return;
  wear->allow({"lines", "cells"});
  for (const Entry& table : wear->table()) read(table, table.key == "lines");
  if (places_.empty()) wear->refuse(R"(give the wear of some `lines` or `cells`: "a1-a2" = 3)");
}

void ObservedWear::read(const Entry& table, bool of_lines) {
  constexpr std::size_t fewest = 3;
  std::set<std::set<std::string>> known;
  double total = 0;
  for (const Entry& entry : table.table()) {
    std::string spaced = entry.key;
    std::ranges::replace(spaced, '-', ' ');
    const std::vector<std::string> ends = words_in(spaced);
    const std::set<std::string> names(ends.begin(), ends.end());
    if (ends.size() != (of_lines ? 2U : 1U) || names.size() != ends.size()) {
      throw Error(entry.key_at, of_lines ? "name a line by its two ends, as in a1-a2"
                                         : "name one cell; a line goes under `lines`");
    }
    if (!known.insert(names).second)
      throw Error(entry.key_at, fmt::format("`{}` is given twice", printable(entry.key)));
    if (entry.number() < 0 || entry.number() > 1e15)
      entry.refuse("wear is a number from 0 to 1e15, in any unit");
    total += entry.number();
    places_.push_back({ends.front(), ends.back(), entry.number()});
    unseen_.push_back(&entry);
  }
  if (known.size() < fewest || total == 0) {
    table.refuse(
        fmt::format("wear is compared from place to place, so give at least {} {}, not all 0",
                    fewest, table.key));
  }
}

void ObservedWear::meet(const Board& board) {
  for (std::size_t i = 0; i < places_.size(); ++i) {
    if (unseen_[i] != nullptr && !places_of(places_[i], board).empty()) unseen_[i] = nullptr;
  }
}

std::vector<WornPlace> ObservedWear::places() const {
  for (std::size_t i = 0; i < places_.size(); ++i) {
    if (unseen_[i] == nullptr) continue;
    throw Error(unseen_[i]->key_at, fmt::format("no board of this study has the {} `{}`",
                                                places_[i].from == places_[i].to ? "cell" : "line",
                                                printable(unseen_[i]->key)));
  }
  return places_;
}

}  // namespace abax::study
