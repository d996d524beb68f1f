#include "abax/records/file_kinds.hpp"

#include <set>
#include <string_view>

#include "abax/lab/json.hpp"

namespace abax {
namespace {

bool is_record_as_written(std::string_view line) {
  static const std::set<std::string> last_fields{"rules_digest", "number", "reason", "second",
                                                 "warning"};
  const auto shallow = [](int depth, Json::parse_event_t, Json&) { return depth < 8; };
  const Json json = Json::parse(line, shallow, false);
  if (!json.is_object() || !json.contains("result") || json.begin().key() != "game") return false;
  const std::string& last = std::prev(json.end()).key();
  return (last.starts_with("game_") || last_fields.contains(last)) && line_of(json) == line;
}

}  // namespace

FileKind diagram_file() {
  return {"a diagram that Abax drew",
          [](std::istream& file) { return head_of(file).starts_with("<svg"); },
          [](std::istream& file) { return is_markup_as_written(rest_of(file)); }};
}

FileKind kernel_file() {
  return {"a kernel's source",
          [](std::istream& file) {
            const std::string head = head_of(file);
            return head.starts_with("//") &&
                   head.find("namespace abax::kernel") != std::string::npos;
          },
          [](std::istream& file) { return rest_of(file).ends_with(" = exported<Game>();\n"); }};
}

bool are_records_as_written(std::istream& file) {
  for (std::string line; std::getline(file, line);) {
    if (!is_record_as_written(line)) return false;
  }
  return true;
}

bool is_markup_as_written(const std::string& text) {
  const bool is_diagram = text.starts_with(R"(<svg xmlns="http://www.w3.org/2000/svg" width=")");
  return text.ends_with(is_diagram ? "</svg>\n" : "</body>\n</html>\n") &&
         text.find("<!--") == std::string::npos;
}

}  // namespace abax
