#include <fmt/format.h>

#include "abax/base/escaping.hpp"
#include "abax/explain/sheet/sheet.hpp"

namespace abax::sheet {
namespace {

constexpr const char* style = R"(
@page { margin: 18mm 20mm; }
body { font: 11.5pt/1.45 Georgia, "Times New Roman", serif; color: #111; background: #fff;
       max-width: 44em; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word; }
h1 { font-size: 2.2em; font-weight: normal; line-height: 1.15; margin: 0; }
h2 { font-size: 1.25em; margin: 1.4em 0 .5em; border-bottom: 1px solid #888; }
h3 { font-size: 1.05em; font-style: italic; margin: 1.1em 0 .3em; }
h2, h3, p:has(+ ul) { break-after: avoid; }
p, ul { margin: .5em 0; }
ul { padding-left: 1.4em; }
li { margin: .3em 0; }
li, tr, .pictures, section.part:has(.pictures) { break-inside: avoid; }
.about { font-size: 1.15em; font-style: italic; }
.pictures { display: flex; justify-content: center; gap: 1.5em; margin: .6em 0; }
figure { margin: 0; min-width: 0; text-align: center; }
figcaption { font-size: .9em; }
svg { max-width: 100%; max-height: 24em; height: auto; }
section.part svg { max-height: 17em; width: auto; }
table { border-collapse: collapse; width: 100%; font-size: .88em; margin: .8em 0; }
th, td { text-align: left; vertical-align: top; padding: .25em .8em .25em 0;
         border-bottom: 1px solid #ccc; }
th { border-bottom-color: #111; }
@media print { body { font-size: 10.5pt; max-width: none; margin: 0; padding: 0; } }
)";

std::string inner_text(const Paragraph& paragraph) {
  if (paragraph.label.empty()) return markup_text(paragraph.text);
  return fmt::format("<b>{}.</b> {}", markup_text(paragraph.label), markup_text(paragraph.text));
}

std::string written(const Paragraph& paragraph) {
  return paragraph.depth == 0 ? fmt::format("<p>{}</p>\n", inner_text(paragraph))
                              : "<li>" + inner_text(paragraph);
}

std::string written(const Pictures& row) {
  std::string text = "<div class=\"pictures\">\n";
  for (const auto& [caption, position, notes] : row.pictures) {
    text += fmt::format(
        "<figure>{}{}</figure>\n", diagram_svg(*row.rules, position, notes),
        caption.empty() ? "" : fmt::format("<figcaption>{}</figcaption>", markup_text(caption)));
  }
  return text + "</div>\n";
}

std::string written(const Table& table) {
  std::string text = "<table>\n";
  for (const auto& row : table) {
    const bool heading = &row == table.data();
    text += heading ? "<thead><tr>" : "<tr>";
    for (const std::string& cell : row)
      text += fmt::format("<{0}>{1}</{0}>", heading ? "th" : "td", markup_text(cell));
    text += heading ? "</tr></thead>\n" : "</tr>\n";
  }
  return text + "</table>\n";
}

// The tags that lead from an item at one depth to the next block, at another.
std::string list_tags(int from, int to) {
  std::string tags;
  for (int depth = from; depth > to; --depth) tags += "</li>\n</ul>\n";
  if (to > 0) tags += to > from ? "<ul>\n" : "</li>\n";
  return tags;
}

}  // namespace

std::string html(const Sheet& sheet) {
  std::string text = fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
      "<title>{0}</title>\n<style>{1}</style>\n</head>\n<body>\n<h1>{0}</h1>\n",
      markup_text(sheet.title), style);
  if (!sheet.about.empty())
    text += fmt::format("<p class=\"about\">{}</p>\n", markup_text(sheet.about));
  for (const Section& section : sheet.sections) {
    text +=
        fmt::format("<section{0}>\n<h{1}>{2}</h{1}>\n", section.level > 1 ? " class=\"part\"" : "",
                    section.level + 1, markup_text(section.heading));
    int depth = 0;
    for (const auto& block : section.blocks) {
      const auto* paragraph = std::get_if<Paragraph>(&block);
      const int next = paragraph != nullptr ? paragraph->depth : 0;
      text += list_tags(depth, next);
      depth = next;
      text += std::visit([](const auto& part) { return written(part); }, block);
    }
    text += list_tags(depth, 0);
    text += "</section>\n";
  }
  return text + "</body>\n</html>\n";
}

}  // namespace abax::sheet
