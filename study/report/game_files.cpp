#include "abax/study/report/game_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "abax/base/key.hpp"

namespace abax::study {
namespace {

namespace fs = std::filesystem;

bool is_shipped(const std::string& name) { return name.starts_with("<shipped>/"); }

// It keeps its own name if that is plain, and cannot be another's.
std::string flat_name(const std::string& name, const std::string& text) {
  const fs::path path = name;
  const std::string stem = path.stem(), type = path.extension() == ".game" ? ".game" : ".rules";
  if (is_figure_name(stem) && name == stem + type && !stem.starts_with("reading-")) return name;
  const std::string mark = digest_of(name, text).substr(0, 8);
  return fmt::format("{}-{}{}", is_figure_name(stem + mark + "-") ? stem : "rules", mark, type);
}

std::string add_file(const Texts& texts, const std::string& name, Texts& files) {
  if (is_shipped(name)) return fs::path(name).stem();
  const std::string& text = texts.at(name);
  std::string flat = flat_name(name, text), copy;
  if (!files.emplace(flat, "").second) return flat;
  // Any text in quotes that names another of the files is made to name its copy.
  std::size_t copied = 0;
  for (std::size_t open = text.find('"'); open != text.npos;) {
    const std::size_t close = text.find_first_of("\"\n", open + 1);
    if (close == text.npos) break;
    const std::string other =
        stored_name(fs::path(name).parent_path() / text.substr(open + 1, close - open - 1), {});
    if (text[close] == '"' && other != name && texts.contains(other)) {
      const char* quote = is_shipped(other) ? "" : "\"";
      copy += fmt::format("{0}{1}{2}{1}", text.substr(copied, open - copied), quote,
                          add_file(texts, other, files));
      copied = close + 1;
    }
    open = text.find('"', close + 1);
  }
  files[flat] = copy + text.substr(copied);
  return flat;
}

std::string without_quotes(const std::string& text) {
  std::string plain = printable(text, 1000);
  std::ranges::replace(plain, '"', '\'');
  return plain;
}

}  // namespace

std::string add_game_files(const PlaySpec& spec, Texts& files) {
  return add_file(*spec.texts, spec.game, files);
}

void add_reading(const Study& study, const PlaySpec& spec, std::size_t rank, std::size_t met,
                 Texts& files) {
  const Rules rules = spec.rules();
  const std::string parent = add_game_files(spec, files);
  std::string text = fmt::format(
      "abax 1\ngame \"{0}, reading {1}\"\nabout \"Ranked {1} by the search in {2}. Played "
      "afresh, it was shown to meet {3} of {4} criteria.\"\nextends {5}{6}{5}\n\n",
      without_quotes(rules.title), rank,
      without_quotes(fs::path(study.source.file.path).filename()), met, study.criteria.size(),
      is_shipped(spec.game) ? "" : "\"", parent);
  for (const auto& [option, value] : changed_options(rules))
    text += fmt::format("option {} = {}\n", option, value);
  files[fmt::format("reading-{}.game", rank)] = text;
}

Texts reading_files(const Study& study, const Findings& findings) {
  Texts files;
  for (std::size_t rank = 0; rank < findings.ranking.size(); ++rank) {
    const RankedVariant& ranked = findings.ranking[rank];
    if (!ranked.confirmed) break;
    add_reading(study, study.cells[ranked.cells[0]].spec, rank + 1, ranked.count(Standing::holds),
                files);
  }
  return files;
}

}  // namespace abax::study
