// What a study found, in sentences.
#pragma once

#include <string>
#include <vector>

#include "abax/study/analyse/findings.hpp"

namespace abax::study {

// The agents on whom a verdict rests: those who hold or fail, or if none does, all who played.
struct Backing {
  std::vector<std::string> agents;
  bool searches = false;  // one of them does
};

Backing backing_of(const Study& study, const Claim& claim, const Judgement& judgement);

// Each is empty if the study did not ask.
std::string ranking_text(const Study& study, const Findings& findings);
std::string wear_text(const Study& study, const Findings& findings);

}  // namespace abax::study
