#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>

#include "abax/explain/sheet/sheet.hpp"

namespace abax::sheet {
namespace {

// Text that no dialect of Markdown takes for markup, mathematics or a bare link.
std::string plain(std::string_view written) {
  const std::string text = printable(written, written.size());
  const std::size_t start = text.find_first_not_of(' ');
  const std::size_t after_digits = text.find_first_not_of("0123456789", start);
  std::string safe;
  for (std::size_t i = start; i < text.size(); ++i) {
    const std::string_view rest = std::string_view(text).substr(i);
    const auto among = [&](std::string_view signs) { return signs.find(text[i]) != signs.npos; };
    const bool numbers_item =
        i == after_digits && i > start && among(".)") && (rest.size() == 1 || rest[1] == ' ');
    if (among("\\`*_[]<>|#&!~$^@{}") || (i == start && among("-+=:")) || numbers_item ||
        rest.starts_with("://")) {
      safe += '\\';
    }
    safe += text[i];
  }
  return safe;
}

std::string markdown_of(const Paragraph& paragraph) {
  return fmt::format("{}{}{}\n",
                     paragraph.depth == 0   ? ""
                     : paragraph.depth == 1 ? "- "
                                            : "  - ",
                     paragraph.label.empty() ? "" : fmt::format("**{}.** ", plain(paragraph.label)),
                     plain(paragraph.text));
}

// A diagram's lines start with a rank's number or a margin, so no piece can close the fence.
std::string markdown_of(const Pictures& row) {
  std::vector<std::string> lines;
  std::size_t left = 0;
  for (const auto& [caption, position, notes] : row.pictures) {
    CellSet marked = notes.taken;
    for (const Move move : notes.moves) {
      if (move.kind() == MoveKind::move) marked.insert(move.from());
      if (move.kind() != MoveKind::pass) marked.insert(move.to());
    }
    std::vector<std::string> own;
    boost::split(own, diagram_text(*row.rules, position, marked), boost::is_any_of("\n"));
    own.pop_back();
    if (!caption.empty()) own.insert(own.begin(), "    " + caption);
    lines.resize(std::max(lines.size(), own.size()));
    for (std::size_t i = 0; i < own.size(); ++i) {
      lines[i].resize(left, ' ');
      lines[i] += own[i];
    }
    left = std::ranges::max(lines, {}, &std::string::size).size() + 5;
  }
  const std::string key = row.pictures[0].notes.key ? diagram_text_key(*row.rules) : "";
  return fmt::format("```text\n{}\n{}```\n", fmt::join(lines, "\n"),
                     key.empty() ? "" : fmt::format("\n    {}\n", key));
}

std::string markdown_of(const Table& table) {
  std::string text;
  for (const auto& row : table) {
    for (const std::string& cell : row) text += fmt::format("| {} ", plain(cell));
    text += "|\n";
    if (&row != table.data()) continue;
    for (std::size_t i = 0; i < row.size(); ++i) text += "|---";
    text += "|\n";
  }
  return text;
}

}  // namespace

std::string markdown(const Sheet& sheet) {
  std::string text = fmt::format("# {}\n", plain(sheet.title));
  if (!sheet.about.empty()) text += fmt::format("\n{}\n", plain(sheet.about));
  for (const Section& section : sheet.sections) {
    text += fmt::format("\n{:#>{}} {}\n", "", section.level + 1, plain(section.heading));
    bool in_list = false;
    for (const auto& block : section.blocks) {
      const auto* paragraph = std::get_if<Paragraph>(&block);
      const bool item = paragraph != nullptr && paragraph->depth > 0;
      if (!item || !in_list) text += '\n';
      in_list = item;
      text += std::visit([](const auto& part) { return markdown_of(part); }, block);
    }
  }
  return text;
}

}  // namespace abax::sheet
