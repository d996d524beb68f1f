#include "abax/study/report/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "abax/base/escaping.hpp"
#include "abax/base/text.hpp"
#include "abax/lab/result_columns.hpp"
#include "abax/study/analyse/answer.hpp"
#include "abax/study/analyse/citation.hpp"
#include "abax/study/analyse/explanation.hpp"
#include "abax/study/figures/figures.hpp"
#include "abax/study/report/game_files.hpp"
#include "abax/study/report/tables.hpp"

namespace abax::study {
namespace {

constexpr const char* style = R"css(
body { font: 17px/1.5 Georgia, serif; color: #222; background: #fff; max-width: 920px; margin: 2.5em auto; padding: 0 16px; overflow-wrap: break-word }
h1 { font-size: 1.9em; line-height: 1.2; margin-bottom: .3em }
h2 { margin-top: 2em; border-bottom: 1px solid #ccc }
h3 { font-size: 1.05em; margin: 0 0 .3em }
a { color: #005a8c }
nav, table, summary, figcaption, .aside, .verdict { font-family: Helvetica, Arial, sans-serif }
nav a { margin-right: 1em; font-size: 15px }
.aside, figcaption { font-size: 14px; color: #555 }
.warning { background: #fff7e0; border-left: 4px solid #e69f00; padding: .4em .8em; font-size: 15px }
.claim { border-top: 1px solid #e4e4e4; padding: .9em 0 } .claim p { margin: .3em 0; font-size: 15px }
h2 + .claim { border: 0 }
.finding { font-size: 1.1em }
.verdict { font-size: 13px; color: #fff; background: #666; padding: 2px 8px; border-radius: 3px; margin-right: .5em; white-space: nowrap }
.supported { background: #00694d } .refuted { background: #a83c00 } .agent-dependent, .skill-dependent { background: #005a8c }
figure { margin: 2em 0 } svg { max-width: 100%; height: auto }
summary { cursor: pointer; font-size: 15px; margin: .5em 0 }
.scroll { overflow-x: auto }
table { border-collapse: collapse; font-size: 13px; line-height: 1.3; width: 100% }
th, td { padding: 4px 7px; text-align: left; vertical-align: top; border-bottom: 1px solid #e4e4e4 }
th { vertical-align: bottom; border-bottom: 1px solid #222 }
.n { text-align: right; font-variant-numeric: tabular-nums } td.n { white-space: nowrap }
small { display: block; color: #666; font-weight: normal }
pre { background: #f5f5f3; padding: 1em; overflow-x: auto; font-size: 13px }
@media print { nav { display: none } figure, .claim, tr { break-inside: avoid } }
)css";

constexpr std::size_t most_rows_shown = 400, most_rows_open = 30;

std::string paragraphs(const std::string& text) {
  std::string html;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find("\n\n", start), text.size());
    html += "<p>" + markup_text(text.substr(start, end - start)) + "</p>\n";
    start = end + 2;
  }
  return html;
}

class Report {
 public:
  Report(const Study& study, const Findings& findings, const CellReader& read)
      : study_(study), findings_(findings), read_(read) {}

  ReportFiles files() {
    save("results.csv", marked(results_table(study_, findings_)).csv());
    const std::string answer = answer_section();
    add_claims();
    add_ranking();
    add_wear();
    add_stalls();
    add_figures();
    add_measures();
    add_methods();
    add_citation();
    std::string head = fmt::format("<h1>{}</h1>\n{}{}", markup_text(study_.title),
                                   paragraphs(listed(study_.credits.authors, "and")), answer);
    for (const std::string& warning : findings_.warnings)
      head += "<p class=\"warning\">" + markup_text(warning) + "</p>\n";
    head += fmt::format(
        "<h2 id=\"about\">The study</h2>\n<p class=\"aside\">{} in {}, played by Abax "
        "{}</p>\n{}<nav>{}</nav>\n",
        counted(findings_.games, "game"), counted(findings_.cells.size(), "cell"),
        markup_text(releases_text(findings_)), paragraphs(study_.about), contents_);
    save(
        "report.html",
        fmt::format("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                    "style-src 'unsafe-inline'\">\n"
                    "<title>{}</title>\n<style>{}</style>\n</head>\n<body>\n{}{}</body>\n</html>\n",
                    markup_text(study_.title), style, head, body_));
    return std::move(files_);
  }

  // Of those that have anything to show.
  std::pair<std::string, Figure> next_figure() {
    while (next_plan_ < study_.figures.size()) {
      const FigurePlan& plan = study_.figures[next_plan_++];
      if (Figure figure = drawn(narrowed(plan)); !figure.svg.empty()) return {plan.name, figure};
    }
    return {};
  }

 private:
  void save(const std::string& name, const std::string& text) { files_.emplace_back(name, text); }

  // A spreadsheet has no title to say that its run was a quick one.
  TextTable marked(TextTable table) const {
    if (!study_.source.quick) return table;
    table.heading.emplace_back("run");
    for (TextTable::Row& row : table.rows) row.emplace_back("quick");
    return table;
  }

  void section(const char* id, const char* title) {
    contents_ += fmt::format("<a href=\"#{}\">{}</a> ", id, title);
    body_ += fmt::format("<h2 id=\"{}\">{}</h2>\n", id, title);
  }

  void save_table(const std::string& name, const std::string& title, const TextTable& table) {
    save("tables/" + name + ".csv", marked(table).spreadsheet());
    save("tables/" + name + ".tex", table.latex(study_.title + ": " + title));
  }

  void add_table(const std::string& name, const std::string& title, TextTable table,
                 std::size_t most_open = most_rows_open) {
    if (table.rows.empty()) return;
    save_table(name, title, table);
    const std::size_t rows = table.rows.size();
    table.rows.resize(std::min(rows, most_rows_shown));
    body_ += fmt::format(
        "<details{}><summary>{} ({})</summary>\n{}<p class=\"aside\">{} tables/{}.csv and "
        ".tex.</p></details>\n",
        rows <= most_open ? " open" : "", markup_text(title), counted(rows, "row"), table.html(),
        rows > most_rows_shown ? "The rest are in" : "Also in", name);
  }

  std::string answer_section() {
    const Answer answer = answer_of(study_, findings_);
    for (const std::string& finding : answer.findings)
      body_ += "<p class=\"finding\">" + markup_text(finding) + "</p>\n";
    body_ += paragraphs(fmt::to_string(fmt::join(answer.basis, " ")));
    add_next_figure();
    return "<section id=\"answer\">\n" + std::exchange(body_, "") + "</section>\n";
  }

  void add_claims() {
    if (study_.claims.empty()) return;
    section("claims", "Claims");
    save_table("claims", "Claims", claims_table(study_, findings_));
    for (std::size_t i = 0; i < study_.claims.size(); ++i) {
      const Claim& claim = study_.claims[i];
      const Judgement& judgement = findings_.judgements[i];
      body_ += fmt::format(
          "<section class=\"claim\"><h3><span class=\"verdict {0}\">{0}</span> "
          "{1}</h3>\n<p>{2}</p>\n<p class=\"aside\">{3}. {4}</p>\n",
          name_of(judgement.verdict), markup_text(claim.text),
          markup_text(explanation(study_, claim, judgement)), markup_text(test_text(claim)),
          claim.source.empty() ? "" : "Source: " + markup_text(claim.source));
      add_table(fmt::format("claim-{}", i + 1), fmt::format("Comparisons for claim {}", i + 1),
                comparisons_table(study_, claim, judgement), 0);
      body_ += "</section>\n";
    }
  }

  // A long table is folded, so its head is shown as well.
  void add_ranked(const char* name, const char* title, const TextTable& table) {
    if (table.rows.size() > most_rows_open) {
      body_ +=
          TextTable{
              table.heading, {table.rows.begin(), table.rows.begin() + 10}, table.text_columns}
              .html();
    }
    add_table(name, title, table);
  }

  void add_ranking() {
    if (findings_.ranking.empty()) return;
    section("ranking", study_.search ? "The search" : "Playability");
    body_ += paragraphs(ranking_text(study_, findings_));
    body_ += paragraphs(
        "A criterion holds if its 95% interval lies in the stated range, however the unfinished "
        "games might end, and fails if it lies outside. Variants are ranked by fewest failures, "
        "then fewest left open, then the least total shortfall, then fewest unattested options. "
        "Where agents are taken together, each figure is the worst under any of them.");
    if (study_.search) {
      body_ += paragraphs(
          "Those that were played afresh come first, with the figures of those games alone. The "
          "others are ranked without regard to what is open.");
      for (auto& [name, text] : reading_files(study_, findings_)) save("readings/" + name, text);
    }
    add_table("ranking-by-agent", "The variants under each agent alone",
              agents_rankings_table(study_, findings_));
    add_ranked("ranking", "All variants by playability", ranking_table(study_, findings_));
  }

  void add_wear() {
    if (findings_.wear.empty()) return;
    section("wear", "Wear");
    body_ += paragraphs(wear_text(study_, findings_));
    body_ += paragraphs(
        "Misfit is Hellinger’s distance between each place’s share of the wear and its share of "
        "the traffic: 0 if they are the same, and at most 1. Each variant is shown under the agent "
        "that fits best. The 95% intervals allow for chance in the games, and for as much noise in "
        "the "
        "wear as the best fit leaves unexplained. The best of these variants need not be the game "
        "that made the wear.");
    add_ranked("wear", "All variants by their fit to the wear", wear_table(findings_));
    add_figure(wear_figure_name, wear_figure(study_, findings_, read_));
  }

  void add_stalls() {
    const TextTable stalls = stalls_table(study_, findings_),
                    sought = sought_table(study_, findings_);
    if (stalls.rows.empty() && sought.rows.empty()) return;
    section("trying", "Cannot be won, or not tried?");
    if (!stalls.rows.empty()) {
      body_ += paragraphs(
          "A game may stand still because nobody can win it, or because these agents do not try. "
          "Repeated boards are a loop, which repeats=avoid lets an agent leave. If a stronger "
          "agent beats a weaker one, the rules allow a win. The most direct test is to resume the "
          "stalled games with more search for the leader, which `resume = 8` does. Play can show "
          "only that "
          "a game can be won; that it cannot needs the solver.");
    }
    add_table("unfinished", "Cells in which over 5% of games were unfinished", stalls);
    add_table("sought", "Endings that an agent was paid to seek", sought);
  }

  // A figure of a whole large sweep shows its best variants, not its first.
  FigurePlan narrowed(FigurePlan plan) const {
    constexpr std::size_t best = 8;
    if (findings_.ranking.size() <= most_rows_open || plan.kind == FigurePlan::Kind::effects ||
        plan.cells.size() < findings_.cells.size()) {
      return plan;
    }
    plan.title += fmt::format(", for the {} variants that rank highest", best);
    plan.cells.clear();
    for (std::size_t rank = 0; rank < best; ++rank) {
      const CellNumbers& cells = findings_.ranking[rank].cells;
      plan.cells.insert(plan.cells.end(), cells.begin(), cells.end());
    }
    return plan;
  }

  Figure drawn(FigurePlan plan) const {
    for (Measure& measure : plan.measures) {
      if (measure.is_in_turns() && !findings_.has_turns())
        measure =
            find_measure(measure.kind == Measure::Kind::mean_turns ? "mean_plies" : "median_plies")
                .value();
    }
    switch (plan.kind) {
      case FigurePlan::Kind::curve: return curve_figure(study_, findings_, plan);
      case FigurePlan::Kind::survival: return survival_figure(study_, read_, plan);
      case FigurePlan::Kind::intervals: return intervals_figure(study_, findings_, plan);
      case FigurePlan::Kind::effects: return effects_figure(study_, findings_, plan);
      default: return board_figure(study_, read_, plan);
    }
  }

  void add_figure(const std::string& name, const Figure& figure) {
    if (figure.svg.empty()) return;
    save("figures/" + name + ".svg", figure.svg);
    body_ += fmt::format(
        "<figure>\n{}<figcaption><b>Figure {}.</b> {} (figures/{}.svg)</figcaption></figure>\n",
        figure.svg, ++figures_, markup_text(figure.caption), name);
  }

  void add_next_figure() {
    const auto [name, figure] = next_figure();
    add_figure(name, figure);
  }

  void add_figures() {
    section("figures", "Figures");
    while (next_plan_ < study_.figures.size()) add_next_figure();
  }

  void add_measures() {
    section("measures", "Measures");
    body_ += paragraphs(
        "95% intervals are in brackets. These figures are of the games as far as they were played. "
        "One that is marked ≥ was cut off, and has no upper end. results.csv has them all, a row "
        "for each cell.");
    const auto add = [&](const char* name, const char* title,
                         const std::vector<std::string>& measures) {
      add_table(name, title, measures_table(study_, findings_, measures));
    };
    std::vector<std::string> outcomes(count_columns.begin(), count_columns.end());
    outcomes.insert(outcomes.end(), {"first_of_decided", "agent_of_decided"});
    add("outcomes", "Outcomes", outcomes);
    add("length", "Length and captures",
        {"median_turns", "median_minutes", "mean_turns", "mean_plies", "median_plies",
         "median_play_plies", "mean_captures", "longest_quiet"});
    add("play", "Character of play",
        {"branching", "lead_changes", "board_use", "opening_variety", "distinct_games", "skill"});
    std::vector<std::string> further;
    for (const Measure& measure : findings_.measures) {
      const auto is_its = [&](const char* family) { return measure.name.starts_with(family); };
      if (std::ranges::none_of(reason_families, is_its) &&
          measure.kind != Measure::Kind::median_minutes &&
          std::ranges::count(plain_measures(), measure.name, &Measure::name) == 0)
        further.push_back(measure.name);
    }
    if (!further.empty()) add("further", "Further measures", further);
    add_table("trainings", "Each training by itself", trainings_table(study_, findings_, read_), 0);
    add_table("endings", "Endings", endings_table(findings_));
    const TextTable traffic = traffic_table(study_, findings_, read_);
    if (traffic.rows.empty()) return;
    save("tables/traffic.csv", marked(traffic).spreadsheet());
    body_ += paragraphs(fmt::format(
        "tables/traffic.csv has the moves on each cell and line of the board{}. `abax study "
        "records` writes out the typical and extreme games of any row of results.csv.",
        traffic.rows.size() >= most_traffic_rows ? ", for as many rows of results.csv as fit"
                                                 : ""));
  }

  void add_methods() {
    section("methods", "Methods");
    const std::string methods = methods_text(study_, findings_);
    body_ += paragraphs(methods);
    save("tables/methods.tex", latex_text(methods) + "\n");
    body_ += "<details><summary>The study file</summary><pre>";
    std::istringstream lines(study_.source.file.text);
    for (std::string line; std::getline(lines, line);) body_ += markup_text(line) + "\n";
    body_ += "</pre></details>\n";
    section("evidence", "Evidence");
    body_ += paragraphs(
        "Each rule and option value that was played is attested by a source, inferred from one, or "
        "a matter of design. A borrowed rule comes from a cousin: its evidence is about that game, "
        "and is none for this one.");
    add_table("evidence", "Rules and their evidence", evidence_table(study_), 2 * most_rows_open);
    add_table("sources", "Sources", sources_table(study_));
  }

  void add_citation() {
    section("cite", "How to cite");
    save("tables/citation.bib", citation_bibtex(study_, findings_));
    body_ += paragraphs(citation_text(study_, findings_));
    body_ += "<p class=\"aside\">Also in tables/citation.bib.</p>\n";
  }

  const Study& study_;
  const Findings& findings_;
  const CellReader& read_;
  std::string contents_, body_;
  ReportFiles files_;
  int figures_ = 0;
  std::size_t next_plan_ = 0;
};

}  // namespace

ReportFiles report_files(const Study& study, const Findings& findings, const CellReader& read) {
  return Report(study, findings, read).files();
}

Figure first_figure(const Study& study, const Findings& findings, const CellReader& read) {
  return Report(study, findings, read).next_figure().second;
}

std::vector<std::string> possible_files(const Study& study) {
  std::vector<std::string> tables{"outcomes", "length",  "play",       "endings", "evidence",
                                  "sources",  "further", "unfinished", "sought",  "trainings"};
  if (!study.wear.empty()) tables.emplace_back("wear");
  if (!study.criteria.empty()) tables.insert(tables.end(), {"ranking", "ranking-by-agent"});
  if (!study.claims.empty()) tables.emplace_back("claims");
  for (std::size_t i = 1; i <= study.claims.size(); ++i)
    tables.push_back(fmt::format("claim-{}", i));
  std::vector<std::string> names{"results.csv", "report.html", "tables/methods.tex",
                                 "tables/traffic.csv", "tables/citation.bib"};
  if (!study.wear.empty()) names.push_back(fmt::format("figures/{}.svg", wear_figure_name));
  for (std::size_t i = 1; study.search && i <= study.search->keep; ++i)
    names.push_back(fmt::format("readings/reading-{}.game", i));
  for (const std::string& table : tables) {
    for (const char* type : {"csv", "tex"})
      names.push_back(fmt::format("tables/{}.{}", table, type));
  }
  for (const FigurePlan& figure : study.figures)
    names.push_back(fmt::format("figures/{}.svg", figure.name));
  return names;
}

}  // namespace abax::study
