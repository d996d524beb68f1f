// A study file, checked and expanded into its cells and the questions asked of them.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "abax/lab/design.hpp"
#include "abax/study/plan/measure.hpp"

namespace abax::study {

// Of study files and stores.
constexpr int format_version = 1;

// What stands for the agent in a row of recorded games, and for the one that runs beside a ladder.
constexpr const char* people_name = "people";
constexpr const char* control_name = "control";

// One game with its options fixed.
struct Variant {
  struct Part {
    std::string axis, value, shown;
    friend bool operator==(const Part&, const Part&) = default;
  };

  std::string game, label;  // as written; the label is the game's name unless one is given
  std::string ending;       // the extra one, in words
  Settings options;         // those that the study sets
  // What a selection can name: `game`, `rules`, `grid`, `board`, every axis and every option.
  std::map<std::string, std::string> traits;
  std::map<std::string, std::string> axis_of;  // for the traits that change together
  std::vector<Part> parts;                     // what tells it from other variants
  std::vector<std::string> reasons;
  std::string start = {};  // in words, unless it is the usual one
  std::string rules = {};  // a digest, equal for variants that play the same
  // How many of its options have a value that is not attested, and how many of those no source.
  std::size_t unattested = 0, invented = 0;
  std::size_t space = 0;  // which game of which table it is, counted through the study
  std::vector<std::size_t> point = {};  // its step on each of that table's axes
};

// One variant under one agent, or one pairing.
struct Condition {
  std::size_t variant = 0;
  std::vector<std::string> agents;  // as written
  PlaySpec spec;
  std::string key;          // of its games, which stays when the rules are only reworded
  std::uint64_t games = 0;  // none in a cell that a quick run leaves out
  std::uint64_t skill_games = 0;
  std::string learnt_rules = {};  // their `training_key`, if an agent is trained on them
  std::uint64_t first_look = 0;   // unless it is 0, `games` is a cap and this many are played first
  bool confirms = false;          // it tests a search's choice afresh
  Design design = {};
  std::uint64_t full_games = 0;      // `games`, but for a quick run
  std::vector<bool> stand_ins = {};  // by agent: a quick run plays another in its place
  int rung = 0;                      // of its first agent, if that is on a ladder
  std::string ladder = {};           // equal for players that differ only in their rung
  double pace = 0;                   // the seconds that a turn is taken to last

  // "greedy", or "greedy vs random"
  std::string players() const;
  bool has_stand_in() const;
  bool is_people() const { return spec.people != nullptr; }
  // How many its games go round. None if its agents learn nothing.
  std::size_t trainings() const;
  bool gives(const Measure& measure) const;
  // From that of its variant.
  void set_design(const Design& shared);
};

using CellNumbers = std::vector<std::size_t>;

struct Claim {
  struct Comparison {
    std::size_t cell = 0;
    std::optional<std::size_t> against;
  };

  std::string text, source;
  Measure measure;
  Range range;  // of the measure, or of its difference from the other cell's
  std::vector<Comparison> comparisons;
};

struct Criterion {
  Measure measure;
  Range range;
};

struct FigurePlan {
  enum class Kind : std::uint8_t { curve, survival, intervals, heat, effects, traffic };

  Kind kind = Kind::survival;
  std::string name, title;
  CellNumbers cells;
  std::vector<Measure> measures;
  std::string curves;     // the trait that has a curve for each of its values
  std::string highlight;  // the curve to draw heavier
  bool after_opening = false;
  std::uint64_t mark = 0;      // a ply to rule a line at
  std::string along = "rung";  // the trait that a `curve` runs along
  Range claimed = {};          // whose ends it rules lines at
};

// How worn a cell is, or the line between two.
struct WornPlace {
  std::string from, to;  // the same for a cell
  double wear = 0;
  Location at = {};
};

// A search for the variants that meet the criteria.
struct SearchPlan {
  struct Axis {
    std::size_t steps = 0;
    bool ordered = false;  // it is a range of numbers
  };
  using Point =
      std::pair<std::size_t, std::vector<std::size_t>>;  // a variant's `space` and `point`

  std::size_t candidates = 0, generations = 0, keep = 0;
  std::vector<std::vector<Axis>> spaces = {};  // by `Variant::space`
  // How far it has come: the generations after the first, which is drawn from the seed, and those
  // chosen for confirmation, which ends it.
  std::vector<std::vector<Point>> tried = {};
  std::set<Point> chosen = {};
};

// Those two are kept as JSON among a study's texts, so that a store can plan it again.
constexpr const char* search_text = "<search>";

constexpr const char* wear_figure_name = "wear-fit";

// Whether the name is safe as part of a file's.
bool is_figure_name(const std::string& name);

// What a study is made from. A store keeps it, so that its folder alone can run the study again.
struct StudySource {
  SourceFile file;
  Texts texts;
  // Where rule files are read from. Without it, they must be in `texts`.
  std::optional<std::filesystem::path> folder;
  bool quick = false, interpreted = false;
  EngineChoice kernels = EngineChoice::fastest;  // how they are run, unless it is interpreted

  // A file's place among the texts. Throws an `Error` if it has none, and cannot be read.
  std::string& kept(const std::string& prefix, const std::string& name);
};

// What a citation of the study says, besides its title.
struct Credits {
  std::vector<std::string> authors = {};
  std::string year = {}, url = {};
};

struct Study {
  StudySource source;  // with every rule file that was read
  std::string title, about;
  std::uint64_t seed = 1;
  std::vector<Variant> variants;
  std::vector<Condition> cells;
  std::vector<Claim> claims;
  std::vector<Criterion> criteria;
  std::vector<FigurePlan> figures;  // the first opens the report
  std::vector<std::string> notes;   // on what a sweep covered
  bool until_decided = false;
  std::vector<OwnMeasure> measures = {};
  std::vector<WornPlace> wear = {};
  std::optional<SearchPlan> search = {};
  Credits credits = {};

  // Whether it is a search that has yet to choose what to confirm.
  bool has_next_stage() const { return search && search->chosen.empty(); }
  // Equal for runs whose shards may be merged.
  std::string key() const;
  const Variant& variant_of(std::size_t cell) const { return variants[cells[cell].variant]; }
  // A title, which for a quick run says so.
  std::string titled(const std::string& words) const;
  CellNumbers all_cells() const;
  // Those that have games.
  CellNumbers played() const;
  // Whether any variant has a start other than the usual one.
  bool has_starts() const;
  // Those that any of these cells is played at.
  std::set<int> rungs_among(const CellNumbers& among) const;
  // How many teams, or players without partners, each of these cells has. 0 if they differ.
  std::size_t teams_among(const CellNumbers& among) const;
  // A trait of the cell's variant, or its `agent` or `rung`. Empty if it has none of that name.
  std::string trait(std::size_t cell, const std::string& name) const;
  // Names each cell's variant, leaving out the `ignored` axes and what all of them share. An option
  // is `movement=step`, or in words `step movement`.
  std::map<std::size_t, std::string> labels(const CellNumbers& among,
                                            const std::vector<std::string>& ignored = {},
                                            bool in_words = false) const;
};

enum class OutsideCommands : bool { refused, allowed };

// `reference` is a study file or the name of a shipped study.
StudySource read_study_source(const std::string& reference);
// Checks everything, so that no mistake waits for games to be played. Throws an `Error`.
Study plan_study(StudySource source, OutsideCommands commands = OutsideCommands::refused);

}  // namespace abax::study
