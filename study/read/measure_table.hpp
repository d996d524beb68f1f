// Reads `[measures]`, and finds which of them each variant can give.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "abax/study/plan/own_measures.hpp"
#include "abax/study/plan/study.hpp"
#include "abax/study/read/document.hpp"

namespace abax::study {

class MeasureTable {
 public:
  explicit MeasureTable(const Entry& top);

  void begin_game(const PlaySpec& spec);
  // Those that have a meaning in that game with these options.
  std::vector<OwnMeasure> for_variant(const Settings& options);
  // The values that each of those can have, by name.
  const std::map<std::string, Extent>& extents() const { return extents_; }
  // Throws an `Error` for a measure that had none in any variant.
  void finish(Study& study) const;

 private:
  // A measure is a condition or a number, and may need the shipped evaluations.
  struct Form {
    OwnMeasure measure;
    std::optional<MeasuredGame> game = {};
  };
  struct Row {
    const Entry* entry = nullptr;
    std::array<Form, 4> forms;  // the one that last served is first
    std::optional<OwnMeasure> sound = {};
    std::string fault = {};  // the first
  };

  std::optional<OwnMeasure> measure_of(Row& row, const Settings& options);

  std::vector<Row> rows_;
  PlaySpec spec_;
  std::map<std::string, Extent> extents_;
};

}  // namespace abax::study
