// Releases up to 0.2.0 kept no digest of what they wrote in a study's folder, so an edit to such a
// file is told by its signs.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "abax/study/store.hpp"

namespace abax::study {

class EarlierReport {
 public:
  // The store is null if the folder has none.
  EarlierReport(std::filesystem::path folder, const Store* store);

  // Its files, by their paths within the folder.
  const std::set<std::string>& listed() const { return listed_; }
  bool seems_untouched(const std::string& name, const std::string& text) const;

 private:
  bool is_copy_of_rules(const std::string& name, const std::string& text) const;

  std::filesystem::path folder_;
  const Store* store_;
  std::set<std::string> listed_, unlisted_;
  std::filesystem::file_time_type written_at_;
  mutable std::optional<Study> study_;
};

bool is_rule_file(const std::string& name);
// Whether this seems to be what `abax study records` wrote.
bool are_untouched_examples(const std::string& text);

}  // namespace abax::study
