// Reads `[measures]`, and finds which of them each variant can give.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "abax/study/plan/study.hpp"
#include "abax/study/read/document.hpp"

namespace abax::study {

class MeasureTable {
 public:
  explicit MeasureTable(const Entry& top);

  void begin_game();
  // Those that have a meaning in that game with these options.
  std::vector<OwnMeasure> for_variant(const PlaySpec& game, const Settings& options);
  // Throws an `Error` for a measure that had none in any variant.
  void finish(Study& study) const;

 private:
  // A measure is a condition or a number, and may need the shipped evaluations.
  struct Form {
    OwnMeasure measure;
    std::shared_ptr<const Description> game = {};
  };
  struct Row {
    const Entry* entry = nullptr;
    std::array<Form, 4> forms;  // the one that last served is first
    std::optional<OwnMeasure> sound = {};
    std::string fault = {};  // the first
  };

  static std::optional<OwnMeasure> measure_of(Row& row, const PlaySpec& game,
                                              const Settings& options);

  std::vector<Row> rows_;
};

}  // namespace abax::study
