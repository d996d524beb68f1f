#include "abax/lab/text_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "abax/base/escaping.hpp"

namespace abax {
namespace {

template <class Write>
std::string joined_fields(const TextTable::Row& row, const char* between, const Write& write) {
  std::string line;
  for (std::size_t i = 0; i < row.size(); ++i) line += (i > 0 ? between : "") + write(row[i]);
  return line;
}

}  // namespace

std::string plain_number(double value) {
  if (!std::isfinite(value)) return "";
  std::string text = fmt::format("{:.6f}", value);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

void TextTable::add(Fields row) {
  Row& texts = rows.emplace_back();
  for (Field& field : row) {
    if (rows.size() == 1) heading.push_back(std::move(field.column));
    if (field.estimate) estimates[{rows.size() - 1, texts.size()}] = *field.estimate;
    texts.push_back(std::move(field.text));
  }
}

std::string TextTable::html() const {
  const auto line = [&](const Row& row, const char* tag) {
    std::string text = "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
      // An interval goes under its value, in smaller type.
      const std::size_t split = i < text_columns ? std::string::npos : row[i].find(" (");
      text += fmt::format("<{0}{1}>{2}{3}</{0}>", tag, i < text_columns ? "" : " class=\"n\"",
                          markup_text(row[i].substr(0, split)),
                          split == std::string::npos
                              ? ""
                              : "<small>" + markup_text(row[i].substr(split)) + "</small>");
    }
    return text + "</tr>\n";
  };
  std::string text =
      "<div class=\"scroll\"><table>\n<thead>" + line(heading, "th") + "</thead>\n<tbody>\n";
  for (const Row& row : rows) text += line(row, "td");
  return text + "</tbody></table></div>\n";
}

std::string TextTable::csv() const {
  std::string text = joined_fields(heading, ",", csv_field) + "\n";
  for (const Row& row : rows) text += joined_fields(row, ",", csv_field) + "\n";
  return text;
}

std::string TextTable::spreadsheet() const {
  std::set<std::size_t> wide;
  for (const auto& [place, estimate] : estimates) wide.insert(place.second);
  TextTable table{{}, std::vector<Row>(rows.size())};
  for (std::size_t column = 0; column < heading.size(); ++column) {
    const std::string& name = heading[column];
    table.heading.push_back(name);
    if (wide.contains(column))
      table.heading.insert(table.heading.end(), {name + ", low", name + ", high"});
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (!wide.contains(column)) {
        table.rows[row].push_back(rows[row][column]);
        continue;
      }
      const auto [value, low, high] = estimates.at({row, column});
      for (const double number : {value, low, high})
        table.rows[row].push_back(std::isnan(value) ? "" : plain_number(number));
    }
  }
  return "\ufeff" + table.csv();
}

std::string TextTable::latex(const std::string& caption) const {
  std::string columns;
  for (std::size_t i = 0; i < heading.size(); ++i) {
    const bool is_prose =
        std::ranges::any_of(rows, [&](const Row& row) { return row[i].size() > 40; });
    columns += i >= text_columns ? "r" : is_prose ? "p{0.3\\linewidth}" : "l";
  }
  std::string text = fmt::format(
      "% Needs "
      "\\usepackage{{booktabs,longtable}}\n\\begin{{longtable}}{{{}}}\n\\caption{{{}}}"
      "\\\\\n\\toprule\n{} \\\\\n\\midrule\n\\endhead\n",
      columns, latex_text(caption), joined_fields(heading, " & ", latex_text));
  for (const Row& row : rows) text += joined_fields(row, " & ", latex_text) + " \\\\\n";
  return text + "\\bottomrule\n\\end{longtable}\n";
}

}  // namespace abax
