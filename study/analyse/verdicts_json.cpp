#include "abax/study/analyse/verdicts_json.hpp"

#include "abax/study/analyse/explanation.hpp"

namespace abax::study {

Json verdicts_json(const Study& study, const Findings& findings) {
  Json json{{"claims", Json::array()},
            {"warnings", findings.warnings},
            {"conclusions", Json::array()},
            {"quick", study.source.quick}};
  for (const std::string& text : {ranking_text(study, findings), wear_text(study, findings)}) {
    if (!text.empty()) json["conclusions"].push_back(text);
  }
  for (std::size_t i = 0; i < study.claims.size(); ++i) {
    const Judgement& judgement = findings.judgements[i];
    const Backing backing = backing_of(study, study.claims[i], judgement);
    json["claims"].push_back(
        {{"text", study.claims[i].text},
         {"verdict", name_of(judgement.verdict)},
         {"why", explanation(study, study.claims[i], judgement)},
         {"agents", backing.agents},
         {"searches", backing.searches},
         {"more_games", judgement.more_games ? Json(*judgement.more_games) : Json()}});
  }
  return json;
}

}  // namespace abax::study
