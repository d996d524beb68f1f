// One thing that is said of a move, with the rule behind it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "abax/explain/prose/prose.hpp"

namespace abax {

constexpr std::size_t longest_passage = 4000;

struct Reason {
  enum class Kind : std::uint8_t { legality, change, turn, ending };

  std::string text;                        // what happens here, without a full stop
  std::optional<std::size_t> clause = {};  // in `Rules::clauses`
  std::string prose = {};                  // that rule in English, or else `text` as a sentence
  Kind kind = Kind::legality;
  std::string cause = {};  // of a refusal, as it stands in a message of one line
  CellSet cells = {};      // of the pieces that brought it about
};

inline Reason reason(const Prose& prose, std::string text, std::optional<std::size_t> clause = {},
                     Reason::Kind kind = Reason::Kind::legality) {
  std::string rule = clause ? prose.of(*clause) : "";
  if (rule.empty()) rule = text + ".";
  return {std::move(text), clause, std::move(rule), kind};
}

}  // namespace abax
